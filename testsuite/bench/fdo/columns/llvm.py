"""--llvm from a trace of the plain build.  It needs --compiler=clang-19."""

from pathlib import Path

from workbench import Workbench

TITLE = "`--llvm`"


def build(bench: Workbench) -> Path:
    return bench.build(["-g", "-fprofile-sample-use=app.prof"],
                       {"app.prof": bench.convert(bench.plain(), "--llvm=-")})
