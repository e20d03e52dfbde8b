"""Building, tracing and measuring one program with one compiler.

A build is a folder of the cache that holds the static executable "app", its
objects and whatever else the compiler wrote.  All builds of a program compile
the same relative paths, so a .gcda of one suits the others.
"""

import functools
import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cache import BUILD_DIR, CACHE, HERE, Failure, cached, digest, run
from inputs import include_folder, inputs_folder
from programs import Program
from sources import source_package

MISS_COST = 15

GCC_VERSIONS = Path(os.environ.get("ETM2GCDA_GCC_VERSIONS", BUILD_DIR / "gcc-versions"))
CONDA_15 = GCC_VERSIONS.resolve() / "aarch64-gcc-15/bin/aarch64-conda-linux-gnu"
CLANG_FLAGS = ["--target=aarch64-linux-gnu", "-fdebug-info-for-profiling",
               "-funique-internal-linkage-names"]
# The commands for C and for C++.
COMPILERS = {
    "gcc-12": (["aarch64-linux-gnu-gcc"], ["aarch64-linux-gnu-g++"]),
    "gcc-15": ([f"{CONDA_15}-gcc", "-std=gnu17"], [f"{CONDA_15}-g++"]),
    "clang-19": (["clang-19", *CLANG_FLAGS], ["clang++-19", *CLANG_FLAGS]),
}

# An input section of code in GNU ld's map: its size and its file.
MAPPED_CODE = re.compile(r"^ \.text\S*\s+0x\w+\s+0x(\w+) (\S+)$", re.MULTILINE)


@dataclass(frozen=True)
class Measurement:
    instructions: int
    taken_branches: int
    misses: int
    text: int  # The bytes of the program's own code, without its libraries.
    output: str  # A hash of what it printed.

    @property
    def cost(self) -> int:
        return self.instructions + self.taken_branches + MISS_COST * self.misses


@functools.cache
def compiler_version(command: str) -> bytes:
    return run([command, "--version"], Path("/"))


def expand(words: str) -> list[str]:
    """Split WORDS, with each "{NAME}" made a path from any build or run."""

    def folder(match: re.Match[str]) -> str:
        path = inputs_folder() if match[1] == "inputs" else source_package(match[1])
        return f"../../{path.relative_to(CACHE)}"

    return re.sub(r"\{(.*?)\}", folder, words).split()


def own_code_size(link_map: str) -> int:
    placed = link_map.partition("Linker script and memory map")[2]
    return sum(int(size, 16) for size, file in MAPPED_CODE.findall(placed)
               if "/" not in file or ".ltrans" in file)


def file_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


class Workbench:
    """What a column needs to make its build of PROGRAM."""

    def __init__(self, program: Program, compiler: str, flags: Sequence[str]) -> None:
        self.program = program
        self.compiler = compiler
        self.flags = ["-O2", "-w", *flags]
        # The files that are copied into each build, by name.
        self.files = {name: text.encode() for name, text in program.headers.items()}
        self.files["driver.h"] = (HERE / "programs/driver.h").read_bytes()
        # The source of each object, by the object's name.
        self.objects: dict[str, str] = {}
        for pattern in expand(program.sources):
            if "/" not in pattern:
                self.files[pattern] = (HERE / "programs" / pattern).read_bytes()
                self.objects["driver.o"] = pattern
                continue
            for path in sorted(CACHE.glob(pattern.removeprefix("../../"))):
                if path.name not in program.omit.split():
                    self.objects[f"{path.stem}.o"] = f"../../{path.relative_to(CACHE)}"
        is_cxx = any(not source.endswith(".c") for source in self.objects.values())
        self.driver = COMPILERS[compiler][is_cxx]

    def build(self, flags: Sequence[str], files: Mapping[str, bytes] | None = None) -> Path:
        """Return a build with FLAGS, in a folder that first gets FILES, such as profiles."""
        files = {**self.files, **(files or {})}
        flags = [*self.flags, *flags]
        include = ["-I.", f"-I../../{include_folder().name}", *expand(self.program.flags)]

        def compile_all(folder: Path) -> None:
            for name, contents in files.items():
                (folder / name).write_bytes(contents)
            for name, source in self.objects.items():
                run([*self.driver, *flags, *include, "-c", source, "-o", name], folder)
            self.link(folder, [*flags, "-Wl,-Map=app.map"])
            (folder / "text").write_text(str(own_code_size((folder / "app.map").read_text())))

        key = digest(compiler_version(self.driver[0]), self.driver[1:], flags, include,
                     self.objects, sorted(files.items()))
        return cached(f"builds/{self.program.name}-{key}", compile_all)

    def link(self, folder: Path, flags: Sequence[str]) -> None:
        """Link FOLDER's objects.  The program is static unless FLAGS have -no-pie."""
        static = [] if "-no-pie" in flags else ["-static"]
        run([*self.driver, *flags, *static, "-o", "app", *self.objects, "-lm"], folder)

    def relink(self, build: Path, flags: Sequence[str],
               files: Mapping[str, bytes] | None = None) -> Path:
        """Return a build of BUILD's objects, linked with FLAGS beside FILES."""
        written = sorted((files or {}).items())

        def link_again(folder: Path) -> None:
            for name, contents in written:
                (folder / name).write_bytes(contents)
            for name in [*self.objects, "text"]:
                os.link(build / name, folder / name)
            self.link(folder, [*self.flags, *flags])

        return cached(f"builds/{self.program.name}-{digest(build.name, flags, written)}",
                      link_again)

    def plain(self) -> Path:
        """Return the build without a profile, which the others are compared with."""
        return self.build(["-g"])

    def instrumented(self) -> Path:
        """Return the -fprofile-generate build, with a .gcno beside each object."""
        return self.build(["-fprofile-generate", "-ftest-coverage"])

    def true_counters(self) -> dict[str, bytes]:
        """Return each .gcda of the instrumented build's training run, by name."""
        build = self.instrumented()

        def train(folder: Path) -> None:
            self.emulate(build, folder, self.program.train,
                         ["-E", f"GCOV_PREFIX={folder}", "-E", "GCOV_PREFIX_STRIP=99"])

        folder = cached(f"runs/{build.name}-{digest(expand(self.program.train))}", train)
        return {path.name: path.read_bytes() for path in folder.glob("*.gcda")}

    def trace(self, build: Path, *options: str) -> Path:
        """Return the prefix of the files that emu_trace writes of BUILD's training run."""
        arguments = expand(self.program.train)

        def record(folder: Path) -> None:
            script = 'BUILD_DIR=$1 TOP_SRCDIR=$2; . "$2/testsuite/lib/emulate.sh"; ' \
                     'emu_trace a64 "${@:3}"'
            run(["bash", "-c", script, "bash", BUILD_DIR, HERE.parents[2], build / "app",
                 "train", *options, "--", *arguments], folder)

        key = digest(file_digest(build / "app"), options, arguments)
        return cached(f"traces/{build.name}-{key}", record) / "train"

    def convert(self, build: Path, *options: str, cwd: Path = CACHE) -> bytes:
        """Run etm2gcda with OPTIONS on the trace of BUILD, and return its standard output."""
        prefix = self.trace(build)
        described = prefix.with_suffix(".args").read_text().splitlines()
        tool = os.environ.get("FDO_ETM2GCDA", BUILD_DIR / "bin/etm2gcda")
        return run([tool, "-q", "-j1", *described, *options, prefix.with_suffix(".etm")], cwd)

    def emulate(self, build: Path, cwd: Path, arguments: str, options: Sequence[str]) -> bytes:
        """Run BUILD under QEMU with OPTIONS, the same way each time, and return its output."""
        qemu = shutil.which("qemu-aarch64") or "qemu-aarch64"
        return run(["env", "-i", qemu, "-cpu", "cortex-a53", "-seed", "1", "-0", "app",
                    "-L", "/usr/aarch64-linux-gnu", *options,
                    f"../../{build.relative_to(CACHE)}/app", *expand(arguments)], cwd)

    def measure(self, build: Path) -> Measurement:
        """Return the cost of BUILD on the input that it was not trained on."""

        def count(folder: Path) -> None:
            plugin = BUILD_DIR / "testsuite/bin/cost-plugin.so"
            output = self.emulate(build, folder, self.program.measure,
                                  ["-plugin", f"{plugin},out=totals"])
            if not output:
                raise Failure(f"{build}/app printed nothing")
            (folder / "output").write_text(digest(output))

        key = digest(file_digest(build / "app"), expand(self.program.measure),
                     file_digest(HERE / "cost-plugin.c"))
        folder = cached(f"runs/{self.program.name}-{key}", count)
        instructions, taken_branches, misses = map(int, (folder / "totals").read_text().split())
        return Measurement(instructions, taken_branches, misses, int((build / "text").read_text()),
                           (folder / "output").read_text())


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """Return a temporary folder from which the relative paths of a build are right."""
    return tempfile.TemporaryDirectory(prefix="scratch-", dir=CACHE / "builds")
