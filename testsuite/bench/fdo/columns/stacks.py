"""--afdo from branch stacks of the plain build."""

from pathlib import Path

from columns.afdo import build_from
from sampling import STACKS, convert
from workbench import Workbench

TITLE = "Branch stacks"


def build(bench: Workbench) -> Path:
    return build_from(bench, convert(bench, bench.plain(), STACKS, "--afdo=-"))
