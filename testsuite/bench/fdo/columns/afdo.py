"""--afdo from a trace of the plain build, with the flags that etm2gcda advises."""

from pathlib import Path

from workbench import Workbench

TITLE = "`--afdo`"

# The test etm2gcda.fdo/quality.sh holds the summary to the same flags.
ADVISED = {"gcc-12": ["-fno-unroll-loops", "-fno-tree-loop-if-convert"],
           "gcc-15": ["-fno-unroll-loops"]}


def build_from(bench: Workbench, profile: bytes) -> Path:
    return bench.build(["-g", "-fauto-profile=app.afdo", *ADVISED[bench.compiler]],
                       {"app.afdo": profile})


def build(bench: Workbench) -> Path:
    return build_from(bench, bench.convert(bench.plain(), "--afdo=-"))
