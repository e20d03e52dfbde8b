"""--afdo with -fauto-profile alone, without the advised flags."""

from pathlib import Path

from workbench import Workbench

TITLE = "No advised flags"


def build(bench: Workbench) -> Path:
    return bench.build(["-g", "-fauto-profile=app.afdo"],
                       {"app.afdo": bench.convert(bench.plain(), "--afdo=-")})
