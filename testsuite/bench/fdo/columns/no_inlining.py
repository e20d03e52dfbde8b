"""--afdo without the inlining that the traced binary does not have."""

from pathlib import Path

from columns.afdo import build_from
from workbench import Workbench

TITLE = "`--afdo-inline=0`"


def build(bench: Workbench) -> Path:
    return build_from(bench, bench.convert(bench.plain(), "--afdo=-", "--afdo-inline=0"))
