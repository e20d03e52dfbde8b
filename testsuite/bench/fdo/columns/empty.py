"""A control: -fauto-profile with no function in the file, since the flag alone changes code."""

from pathlib import Path

from afdo_versions import empty_profile
from columns.afdo import build_from
from workbench import Workbench

TITLE = "Empty profile"


def build(bench: Workbench) -> Path:
    return build_from(bench, empty_profile())
