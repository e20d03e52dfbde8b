"""--afdo from plain samples of the plain build."""

from pathlib import Path

from columns.afdo import build_from
from sampling import PCS, convert
from workbench import Workbench

TITLE = "Plain samples"


def build(bench: Workbench) -> Path:
    return build_from(bench, convert(bench, bench.plain(), PCS, "--afdo=-"))
