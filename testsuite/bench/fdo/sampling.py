"""Samples of a program's training run, as "perf record" would write them."""

import os
from dataclasses import dataclass
from pathlib import Path

from cache import BUILD_DIR, CACHE, HERE, cached, digest, run
from workbench import Workbench


@dataclass(frozen=True)
class Method:
    suffix: str  # That of the emulator's file of samples.
    option: str  # The emulator's option that draws them.
    period: int  # In taken branches for branch stacks, and else in instructions.


def method(suffix: str, option: str, period: int) -> Method:
    """Return a method, with the period in $FDO_PERIOD_SUFFIX if that is set."""
    return Method(suffix, option, int(os.environ.get(f"FDO_PERIOD_{suffix.upper()}", period)))


# A training run lasts some 10 ms, so these are as short as hardware is used at.
STACKS = method("stacks", "branch-stacks", 2003)
SPE = method("spe", "spe", 1024)
PCS = method("pcs", "pc-samples", 10007)


def record(bench: Workbench, build: Path, how: Method) -> Path:
    """Return a perf.data with the samples that HOW draws from BUILD's training run."""
    prefix = bench.trace(build, "count-only",
                         *(f"{each.option}={each.period}" for each in (STACKS, SPE, PCS)))
    # The stacks have no hardware index, which create_gcov cannot read.
    settings = [f"period={how.period}", "branch-type=8"]

    def replay(folder: Path) -> None:
        script = 'BUILD_DIR=$1; . "$2/testsuite/lib/perfgen.sh"; perf_replay "${@:3}"'
        run(["bash", "-c", script, "bash", BUILD_DIR, HERE.parents[2], prefix, how.suffix,
             "perf.data", *settings], folder)

    key = digest(prefix.parent.name, how.suffix, settings)
    return cached(f"traces/{build.name}-{key}", replay) / "perf.data"


def convert(bench: Workbench, build: Path, how: Method, *options: str,
            cwd: Path = CACHE) -> bytes:
    """Run etm2gcda with OPTIONS on the samples of BUILD, and return its standard output."""
    tool = os.environ.get("FDO_ETM2GCDA", BUILD_DIR / "bin/etm2gcda")
    return run([tool, "-q", "-j1", f"--elf={build}/app", *options, record(bench, build, how)], cwd)
