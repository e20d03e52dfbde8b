"""The plain build, rewritten by BOLT with the profile of --bolt.

The program is linked dynamically, as a static one does not start once BOLT 19 has
rewritten it.  The change of .text is not measured.
"""

import os
from pathlib import Path

from cache import cached, digest, run
from workbench import Workbench

TITLE = "`--bolt`"

LAYOUT = ["-reorder-blocks=ext-tsp", "-reorder-functions=cdsort", "-split-functions",
          "-split-all-cold"]
# Debian's perf2bolt-19 does not know itself by that name.
TOOLS = Path("/usr/lib/llvm-19/bin")


def with_relocations(bench: Workbench) -> Path:
    return bench.relink(bench.plain(), ["-no-pie", "-Wl,-q"])


BASELINE = with_relocations


def build(bench: Workbench) -> Path:
    traced = with_relocations(bench)
    profile = bench.convert(traced, "--image=app", "--bolt=-")

    def rewrite(folder: Path) -> None:
        (folder / "app.bolt").write_bytes(profile)
        run([TOOLS / "perf2bolt", "--pa", "-p", "app.bolt", "-o", "app.fdata", traced / "app"],
            folder)
        run([TOOLS / "llvm-bolt", traced / "app", "-data=app.fdata", "-o", "app", *LAYOUT], folder)
        os.link(traced / "text", folder / "text")

    return cached(f"builds/{bench.program.name}-{digest(traced.name, LAYOUT, profile)}", rewrite)
