"""The inputs that no package has as they are needed, and the headers of stb and RapidJSON."""

import functools
import shutil
from pathlib import Path

from cache import HERE, Failure, cached, digest, run
from programs import FONTS, ICONS, JSON, SOUNDS

PACKAGES = {"libstb-dev": "/usr/include/stb", "rapidjson-dev": "/usr/include/rapidjson",
            "adwaita-icon-theme": ICONS, "fonts-dejavu-core": FONTS,
            "sound-theme-freedesktop": SOUNDS, "iso-codes": JSON}
SCRIPTS = ["work.js", "work.lua"]


def link_headers(folder: Path) -> None:
    for package, path in PACKAGES.items():
        if not Path(path).exists():
            raise Failure(f"install the package {package}")
    for name in ("stb", "rapidjson"):
        (folder / name).symlink_to(f"/usr/include/{name}")


def include_folder() -> Path:
    """Return a folder of those headers.  A cross compiler must not see all of /usr/include."""
    return cached("include", link_headers)


def make_inputs(folder: Path) -> None:
    for tool in ("decode", "encode", "vorbis"):
        run(["cc", f"-I{include_folder()}", "-DJPEG", "-o", tool, HERE / f"programs/{tool}.c",
             "-lm"], folder)
    for icon in ("camera-web", "audio-headset"):
        (folder / f"{icon}.raw").write_bytes(run(["./decode", f"{ICONS}/{icon}.png"], folder))
        (folder / f"{icon}.jpg").write_bytes(run(["./encode", f"{icon}.raw"], folder))
    for sound in ("complete", "trash-empty"):
        (folder / f"{sound}.pcm").write_bytes(run(["./vorbis", f"{SOUNDS}/{sound}.oga"], folder))
    for script in SCRIPTS:
        shutil.copy(HERE / "programs" / script, folder)


@functools.cache
def inputs_folder() -> Path:
    scripts = [(HERE / "programs" / name).read_bytes() for name in SCRIPTS]
    return cached(f"inputs/{digest(scripts)}", make_inputs)
