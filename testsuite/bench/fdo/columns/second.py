"""--afdo from a trace of the --afdo build."""

from pathlib import Path

from columns import afdo
from workbench import Workbench

TITLE = "Second round"


def build(bench: Workbench) -> Path:
    return afdo.build_from(bench, bench.convert(afdo.build(bench), "--afdo=-"))
