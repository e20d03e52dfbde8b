"""A cache of the builds, runs and traces of the benchmark's programs."""

import dataclasses
import fcntl
import hashlib
import os
import shutil
import subprocess
from pathlib import Path
from typing import Callable

from catalogue import DRIVERS, PROGRAMS

TOP = Path(__file__).resolve().parents[3]
# Every driver is compiled under this name.
UNIT = "benchmarked"


@dataclasses.dataclass(frozen=True)
class Target:
    triple: str
    cxx_packages: str
    is_board: bool  # Its libgcov cannot write files.

    @property
    def gcov(self) -> str:
        return f"{self.triple}-gcov"


# By the names that testsuite/lib/emulate.sh gives them.
TARGETS = {
    "a64": Target("aarch64-linux-gnu", "g++-aarch64-linux-gnu", False),
    "cortex-m4": Target("arm-none-eabi", "libstdc++-arm-none-eabi-newlib", True),
}


class Failure(Exception):
    pass


def clang_command(clang: str, target: str, language: str) -> str:
    """Return how CLANG compiles for TARGET with the headers that GCC uses."""
    triple = TARGETS[target].triple
    if not TARGETS[target].is_board:
        return f"{clang} --target={triple}"
    query = [f"{triple}-gcc", f"-mcpu={target}", "-E", "-v", "-x", language.lower(), "-"]
    said = subprocess.run(query, input="", capture_output=True, text=True, check=True).stderr
    folders = said.partition("<...> search starts here:")[2].partition("End of")[0].split()
    libraries = [f for f in map(os.path.realpath, folders) if "/lib/gcc/" not in f]
    includes = " ".join(f"-isystem {folder}" for folder in libraries)
    # A hosted Clang's <limits.h> would go on to the host's.
    return f"{clang} --target={triple} -fshort-enums -U__STDC_HOSTED__ {includes}"


class Cache:
    """The runs of one program on one target.  Processes may share a cache."""

    def __init__(self, build_dir: Path, root: Path, target: str, name: str):
        self.build_dir, self.target = build_dir, target
        self.name, self.program = name, PROGRAMS[name]
        digest = hashlib.sha256(self.program.driver.read_bytes()).hexdigest()[:8]
        self.root = root / f"{name}-{digest}"

    def oracle(self) -> Path:
        """Return the folder that has the .gcda files of the instrumented run."""
        return self._once(f"{self.target}-oracle", self._make_oracle)

    def traced(self, flags: str, clang: str = "", trace_options: str = "") -> Path:
        """Return a folder with program, program.etm, and any .gcno files."""

        def make(folder: Path) -> None:
            self._build(folder, flags.split(), [], clang)
            arguments = ["./program", "program", *trace_options.split()]
            output = self._emulate(folder, "emu_trace", *arguments)
            if output != (self.oracle() / "output").read_text():
                raise Failure(f"{folder}: the instrumented run printed something else")

        name = self.target + (clang and f"-{clang}") + flags + trace_options
        return self._once("".join(name.split()), make)

    def size(self, folder: Path) -> int:
        """Return the bytes of code and constants in the objects of FOLDER."""
        command = [f"{TARGETS[self.target].triple}-size", "-t", *map(str, folder.glob("*.o"))]
        return int(subprocess.check_output(command).splitlines()[-1].split()[0])

    def _once(self, name: str, make: Callable[[Path], None]) -> Path:
        folder = self.root / name
        self.root.mkdir(parents=True, exist_ok=True)
        with open(self.root / f"{name}.lock", "w", encoding="utf-8") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (folder / "done").exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                make(folder)
                (folder / "done").touch()
        return folder

    def _emulate(
        self, folder: Path, function: str, *arguments: str | Path, compiler: str = ""
    ) -> str:
        """Call a FUNCTION of emulate.sh in FOLDER, and return its output."""
        script = '. "$TOP_SRCDIR/testsuite/lib/emulate.sh" && "$@"'
        settings = {"BUILD_DIR": str(self.build_dir), "TOP_SRCDIR": str(TOP), "EMU_CC": compiler}
        result = subprocess.run(
            ["bash", "-c", script, "bash", function, self.target, *arguments],
            cwd=folder,
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if result.returncode:
            raise Failure(f"{function} failed in {folder}\n{result.stderr[-2000:]}")
        return result.stdout

    def _copy_sources(self, folder: Path) -> None:
        shutil.copy(self.program.driver, folder / (UNIT + self.program.driver.suffix))
        try:
            if self.program.unpack:
                self.program.unpack(folder)
        except FileNotFoundError as error:
            raise Failure(f"{error}; install {self.program.package}") from None

    def _build(self, folder: Path, flags: list[str], link: list[str], clang: str = "") -> None:
        program, target = self.program, TARGETS[self.target]
        sources = self._once("source", self._copy_sources)
        units = {"program.o": UNIT + program.driver.suffix}
        units |= {f"{Path(unit).stem}.o": unit for unit in program.units}
        link = link + [f for f in flags if f.startswith(("-Wl,", "-flto", "-O"))]
        # Fused multiplies would round differently, and so take other paths.
        flags = flags + ["-g", "-w", "-ffp-contract=off", "-idirafter", "/usr/include"]
        flags += [f"-I{sources}", *program.flags]
        compiler = clang and clang_command(clang, self.target, program.language)
        packages = [program.package]
        if program.language == "C++":
            packages.append(target.cxx_packages)
            # emu_build links with g++ when it is given a C++ source.
            (folder / "empty.cc").touch()
            link.append("empty.cc")
            if target.is_board:
                # libstdc++ refers to it, and newlib lacks it.
                link.append("-Wl,--defsym=getentropy=abort")
        try:
            for name, unit in units.items():
                arguments = [name, "-c", *flags, str(sources / unit)]
                self._emulate(folder, "emu_build", *arguments, compiler=compiler)
            self._emulate(folder, "emu_build", "program", *units, *link, "-g", "-lm")
        except Failure as failure:
            needed = " and ".join(filter(None, packages)) or "a cross compiler"
            raise Failure(f"{failure}(this program needs {needed})") from None

    def _make_oracle(self, folder: Path) -> None:
        flags, link = ["-O0", "--coverage"], ["-lgcov"]
        if TARGETS[self.target].is_board:
            flags.append("-fprofile-info-section=gcov_info")
            self._emulate(folder, "emu_build", "dumper.o", "-c", DRIVERS / "dump-counters.c")
            link.insert(0, "dumper.o")
        self._build(folder, flags, link)
        output, *dumps = self._emulate(folder, "emu_run", "./program").split("gcda:")
        for dump in dumps:
            path, _, digits = dump.partition("\n")
            (folder / Path(path).name).write_bytes(bytes.fromhex(digits))
        (folder / "output").write_text(output)
