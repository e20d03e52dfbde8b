"""A control: Debian's create_gcov on the same branch stacks as the column "stacks"."""

from pathlib import Path

from afdo_versions import join_version_2, split_version_1
from cache import Failure, run
from columns.afdo import build_from
from sampling import STACKS, record
from workbench import Workbench, scratch_folder

TITLE = "create_gcov, stacks"


def build(bench: Workbench) -> Path:
    sampled = bench.build(["-gdwarf-4"])
    with scratch_folder() as scratch:
        folder = Path(scratch)
        run(["create_gcov", f"--profile={record(bench, sampled, STACKS)}",
             f"--binary={sampled}/app", "--gcov=app.afdo", "--gcov_version=1",
             "--sample_threshold_frac=0"], folder)
        names, rest = split_version_1((folder / "app.afdo").read_bytes())
    if len(names) < 2:
        raise Failure("create_gcov wrote an empty profile")
    return build_from(bench, join_version_2(names, rest))
