"""--profile-use from SPE of the plain build."""

from pathlib import Path

from columns.stacks_profile_use import build_from
from sampling import SPE
from workbench import Workbench

TITLE = "`--profile-use`, SPE"


def build(bench: Workbench) -> Path:
    return build_from(bench, SPE)
