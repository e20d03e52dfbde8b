"""The control that the others aim at: -fprofile-generate, then -fprofile-use."""

from pathlib import Path

from workbench import Workbench

TITLE = "Instrumented"


def build(bench: Workbench) -> Path:
    return bench.build(["-fprofile-use"], bench.true_counters())
