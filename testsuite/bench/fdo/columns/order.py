"""The objects of a -ffunction-sections build, linked by GNU ld in the order of --order."""

from pathlib import Path

from workbench import Workbench, scratch_folder

TITLE = "`--order`"


def with_sections(bench: Workbench) -> Path:
    return bench.build(["-g", "-ffunction-sections"])


BASELINE = with_sections


def build(bench: Workbench) -> Path:
    traced = with_sections(bench)
    with scratch_folder() as scratch:
        bench.convert(traced, "--order=order.ld", cwd=Path(scratch))
        script = (Path(scratch) / "order.ld").read_bytes()
    return bench.relink(traced, ["-Wl,-T,order.ld"], {"order.ld": script})
