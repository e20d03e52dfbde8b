"""--profile-use from branch stacks of the plain build."""

from pathlib import Path

from columns.profile_use import SIDE_FLAGS
from sampling import STACKS, Method, convert
from workbench import Workbench, scratch_folder

TITLE = "`--profile-use`, stacks"


def build_from(bench: Workbench, how: Method) -> Path:
    side = bench.build(SIDE_FLAGS)
    with scratch_folder() as name:
        folder = Path(name)
        for path in [*side.glob("*.gcno"), *side.glob("*.profile")]:
            (folder / path.name).symlink_to(path)
        convert(bench, bench.plain(), how, f"--profile-use={folder}")
        counters = {path.name: path.read_bytes() for path in folder.glob("*.gcda")}
    return bench.build(["-fprofile-use"], counters)


def build(bench: Workbench) -> Path:
    return build_from(bench, STACKS)
