"""--afdo from a trace of the plain build."""

from pathlib import Path

from workbench import Workbench

TITLE = "`--afdo`"


def build_from(bench: Workbench, profile: bytes) -> Path:
    return bench.build(["-g", "-fauto-profile=app.afdo"], {"app.afdo": profile})


def build(bench: Workbench) -> Path:
    return build_from(bench, bench.convert(bench.plain(), "--afdo=-"))
