"""--afdo from SPE of the plain build."""

from pathlib import Path

from columns.afdo import build_from
from sampling import SPE, convert
from workbench import Workbench

TITLE = "SPE"


def build(bench: Workbench) -> Path:
    return build_from(bench, convert(bench, bench.plain(), SPE, "--afdo=-"))
