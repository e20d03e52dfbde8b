"""A control: Debian's create_gcov at its best.

It gets exact counts and DWARF 4, writes the one version that it writes well,
and has no threshold, which would drop the head counts that cold callers supply.
"""

from pathlib import Path

from afdo_versions import join_version_2, split_version_1
from cache import Failure, run
from columns.afdo import build_from
from workbench import Workbench, scratch_folder

TITLE = "create_gcov"


def build(bench: Workbench) -> Path:
    traced = bench.build(["-gdwarf-4"])
    with scratch_folder() as scratch:
        folder = Path(scratch)
        bench.convert(traced, "--ranges=ranges.txt", cwd=folder)
        run(["create_gcov", "--profiler=text", "--profile=ranges.txt", f"--binary={traced}/app",
             "--gcov=app.afdo", "--gcov_version=1", "--sample_threshold_frac=0"], folder)
        names, rest = split_version_1((folder / "app.afdo").read_bytes())
    if len(names) < 2:
        raise Failure("create_gcov wrote an empty profile")
    return build_from(bench, join_version_2(names, rest))
