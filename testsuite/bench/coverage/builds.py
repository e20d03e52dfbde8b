"""The benchmark's programs, and a cache of their builds, runs and traces."""

import dataclasses
import fcntl
import hashlib
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Callable

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[2]
# Every driver is compiled under this name, by which its unit is found.
UNIT = "benchmarked"
DUKTAPE = Path("/usr/share/duktape")

# A driver in programs/, and the Debian package whose code it runs.
PROGRAMS = {
    "torture": ("torture.c", None),
    "enough": ("enough.c", "zlib1g-dev"),
    "stb-text": ("stb-text.c", "libstb-dev"),
    "stb-raster": ("stb-raster.c", "libstb-dev"),
    "stb-image": ("stb-image.c", "libstb-dev"),
    "duktape": ("duktape.c", "duktape-dev"),
    "json": ("json.cc", "nlohmann-json3-dev"),
}


@dataclasses.dataclass(frozen=True)
class Target:
    gcov: str
    cxx_packages: str
    is_board: bool  # Its libgcov cannot write files.


# By the names that testsuite/lib/emulate.sh gives them.
TARGETS = {
    "a64": Target("aarch64-linux-gnu-gcov", "g++-aarch64-linux-gnu", False),
    "cortex-m4": Target("arm-none-eabi-gcov", "libstdc++-arm-none-eabi-newlib", True),
}


class Failure(Exception):
    pass


def is_cxx(program: str) -> bool:
    return PROGRAMS[program][0].endswith(".cc")


def duktape_engine() -> str:
    """Return Duktape's source, with one name for its lines and a fixed seed."""
    text = (DUKTAPE / "duktape.c").read_text()
    text = re.sub(r"(?m)^#line .*$", "", text)
    return text.replace("hash_seed = (duk_uint32_t) (duk_uintptr_t) res", "hash_seed = 1")


class Cache:
    """The runs of one program on one target.  Processes may share a cache."""

    def __init__(self, build_dir: Path, root: Path, target: str, program: str):
        self.build_dir, self.target, self.program = build_dir, target, program
        self.driver = HERE / "programs" / PROGRAMS[program][0]
        digest = hashlib.sha256(self.driver.read_bytes()).hexdigest()[:8]
        self.root = root / f"{program}-{digest}"

    def oracle(self) -> Path:
        """Return the .gcda of the instrumented run."""
        return self._once(f"{self.target}-oracle", self._make_oracle) / "program.gcda"

    def traced(self, flags: str) -> Path:
        """Return a folder with program, program.etm, and perhaps program.gcno."""

        def make(folder: Path) -> None:
            self._build(folder, flags.split(), [])
            output = self._emulate(folder, "emu_trace", "./program", "program")
            if output != (self.oracle().parent / "output").read_text():
                raise Failure(f"{folder}: the instrumented run printed something else")

        return self._once(self.target + flags.replace(" ", ""), make)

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

    def _emulate(self, folder: Path, function: str, *arguments: str | Path) -> str:
        """Call a FUNCTION of emulate.sh in FOLDER, and return its output."""
        script = '. "$TOP_SRCDIR/testsuite/lib/emulate.sh" && "$@"'
        result = subprocess.run(
            ["bash", "-c", script, "bash", function, self.target, *arguments],
            cwd=folder,
            env=os.environ | {"BUILD_DIR": str(self.build_dir), "TOP_SRCDIR": str(TOP)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        if result.returncode:
            raise Failure(f"{function} failed in {folder}\n{result.stderr[-2000:]}")
        return result.stdout

    def _copy_sources(self, folder: Path) -> None:
        shutil.copy(self.driver, folder / (UNIT + self.driver.suffix))
        if self.program == "duktape":
            if not DUKTAPE.exists():
                raise Failure("install the package duktape-dev")
            (folder / "duktape-engine.c").write_text(duktape_engine())

    def _build(self, folder: Path, flags: list[str], link: list[str]) -> None:
        source = self._once("source", self._copy_sources) / (UNIT + self.driver.suffix)
        # Fused multiplies would round differently, and so take other paths.
        flags = flags + ["-g", "-w", "-ffp-contract=off", "-idirafter", "/usr/include"]
        packages = [PROGRAMS[self.program][1]]
        if is_cxx(self.program):
            packages.append(TARGETS[self.target].cxx_packages)
            # emu_build links with g++ when it is given a C++ source.
            (folder / "empty.cc").touch()
            link = link + ["empty.cc"]
            if TARGETS[self.target].is_board:
                # libstdc++ refers to it, and newlib lacks it.
                link.append("-Wl,--defsym=getentropy=abort")
        try:
            self._emulate(folder, "emu_build", "program.o", "-c", *flags, source)
            self._emulate(folder, "emu_build", "program", "program.o", *link, "-lm")
        except Failure as failure:
            needed = " and ".join(filter(None, packages)) or "a cross compiler"
            raise Failure(f"{failure}(this program needs {needed})") from None

    def _make_oracle(self, folder: Path) -> None:
        flags, link = ["-O0", "--coverage"], ["-lgcov"]
        if TARGETS[self.target].is_board:
            flags.append("-fprofile-info-section=gcov_info")
            dumper = HERE / "programs/dump-counters.c"
            self._emulate(folder, "emu_build", "dumper.o", "-c", dumper)
            link.insert(0, "dumper.o")
        self._build(folder, flags, link)
        output, _, digits = self._emulate(folder, "emu_run", "./program").partition("gcda:")
        if digits:
            (folder / "program.gcda").write_bytes(bytes.fromhex(digits))
        (folder / "output").write_text(output)
