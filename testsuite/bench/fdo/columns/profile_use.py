"""--profile-use from a trace of the plain build."""

from pathlib import Path

from workbench import Workbench, scratch_folder

TITLE = "`--profile-use`"

SIDE_FLAGS = ["-g", "-fprofile-generate", "-ftest-coverage",
              "-fdump-ipa-profile-lineno-blocks-details-uid"]


def counters(bench: Workbench) -> dict[str, bytes]:
    """Return each .gcda that etm2gcda writes for the side build, by name."""
    side = bench.build(SIDE_FLAGS)
    with scratch_folder() as name:
        folder = Path(name)
        for path in [*side.glob("*.gcno"), *side.glob("*.profile")]:
            (folder / path.name).symlink_to(path)
        bench.convert(bench.plain(), f"--profile-use={folder}")
        return {path.name: path.read_bytes() for path in folder.glob("*.gcda")}


def build(bench: Workbench) -> Path:
    return bench.build(["-fprofile-use"], counters(bench))
