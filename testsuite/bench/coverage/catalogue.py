"""The programs of the benchmark.

Each is a driver in programs/ that runs the code of a Debian package.  Those
that are held out have never been used to tune the estimates: look at their
totals, and do not list their wrong lines in order to mend them.
"""

import dataclasses
import re
import shutil
import tarfile
from pathlib import Path
from typing import Callable, Optional

DRIVERS = Path(__file__).resolve().parent / "programs"
EMULATOR_PROGRAMS = DRIVERS.parents[2] / "emulator/programs"


@dataclasses.dataclass(frozen=True)
class Program:
    driver: Path
    package: Optional[str] = None
    # Puts the package's sources in the folder that it is given.
    unpack: Optional[Callable[[Path], None]] = None
    units: tuple[str, ...] = ()  # The files there that are compiled too.
    flags: tuple[str, ...] = ()
    is_held_out: bool = False
    targets: tuple[str, ...] = ("a64", "cortex-m4")

    @property
    def language(self) -> str:
        return "C++" if self.driver.suffix == ".cc" else "C"

    @property
    def group(self) -> str:
        """Return the name of the programs that this one is pooled with."""
        if not self.package:
            return "own"
        return f"{'held-out' if self.is_held_out else 'tuning'}-{self.language}"


def unpack_duktape(folder: Path) -> None:
    """Give Duktape's source one name for its lines, and a fixed seed."""
    text = Path("/usr/share/duktape/duktape.c").read_text()
    text = re.sub(r"(?m)^#line .*$", "", text)
    text = text.replace("hash_seed = (duk_uint32_t) (duk_uintptr_t) res", "hash_seed = 1")
    (folder / "duktape-engine.c").write_text(text)


def unpack_lzma(folder: Path) -> None:
    shutil.copytree("/usr/include/lzma", folder, dirs_exist_ok=True)


def unpack_regex(folder: Path) -> None:
    wanted = re.compile(r"/newlib/libc/(posix/\w+\.[ch]|include/(regex|fnmatch)\.h)$")
    archives = sorted(Path("/usr/src/newlib").iterdir())
    with tarfile.open(archives[-1], "r|*") as archive:
        for member in archive:
            if wanted.search(member.name) and (file := archive.extractfile(member)):
                (folder / Path(member.name).name).write_bytes(file.read())
    (folder / "_ansi.h").touch()
    (folder / "port.h").write_text("#include <sys/types.h>\nvoid *reallocf (void *, size_t);\n")


def unpack_xcrypt(folder: Path) -> None:
    shutil.copytree("/usr/src/libxcrypt/lib", folder, dirs_exist_ok=True)
    shutil.copy(DRIVERS / "xcrypt-port.h", folder / "crypt-port.h")


def unpack_tinyobj(folder: Path) -> None:
    (folder / "loader.cc").write_text(
        "#define TINYOBJLOADER_IMPLEMENTATION\n#include <tiny_obj_loader.h>\n"
    )


XCRYPT_UNITS = """alg-des alg-des-tables alg-hmac-sha1 alg-md4 alg-md5 alg-sha1
    alg-sha256 crypt-bcrypt crypt-des crypt-md5 crypt-nthash crypt-pbkdf1-sha1
    crypt-sha256 util-base64 util-gensalt-sha util-xstrcpy"""

PROGRAMS = {
    "torture": Program(DRIVERS / "torture.c"),
    "tasks": Program(EMULATOR_PROGRAMS / "tasks.c", targets=("cortex-m4",)),
    "enough": Program(DRIVERS / "enough.c", "zlib1g-dev"),
    "stb-text": Program(DRIVERS / "stb-text.c", "libstb-dev"),
    "stb-raster": Program(DRIVERS / "stb-raster.c", "libstb-dev"),
    "stb-image": Program(DRIVERS / "stb-image.c", "libstb-dev"),
    "duktape": Program(DRIVERS / "duktape.c", "duktape-dev", unpack_duktape),
    "json": Program(DRIVERS / "json.cc", "nlohmann-json3-dev"),
    "lzma": Program(
        DRIVERS / "lzma.c",
        "lzma-dev",
        unpack_lzma,
        ("LzFind.c", "LzmaDec.c", "LzmaEnc.c"),
        ("-D_7ZIP_ST",),
        is_held_out=True,
    ),
    "regex": Program(
        DRIVERS / "regex.c",
        "newlib-source",
        unpack_regex,
        ("regcomp.c", "regerror.c", "regexec.c", "regfree.c", "fnmatch.c"),
        ("-include", "port.h", "-D_POSIX2_RE_DUP_MAX=255", "-D__GNU_VISIBLE=1", "-D_GNU_SOURCE"),
        is_held_out=True,
    ),
    "xcrypt": Program(
        DRIVERS / "xcrypt.c",
        "libxcrypt-source",
        unpack_xcrypt,
        tuple(f"{name}.c" for name in XCRYPT_UNITS.split()),
        is_held_out=True,
    ),
    "rapidjson": Program(DRIVERS / "rapidjson.cc", "rapidjson-dev", is_held_out=True),
    "tinyobj": Program(
        DRIVERS / "tinyobj.cc",
        "libtinyobjloader-dev",
        unpack_tinyobj,
        ("loader.cc",),
        is_held_out=True,
    ),
    "rapidxml": Program(DRIVERS / "rapidxml.cc", "librapidxml-dev", is_held_out=True),
    "tclap": Program(DRIVERS / "tclap.cc", "libtclap-dev", is_held_out=True),
}
