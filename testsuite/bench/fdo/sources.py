"""Debian's source packages, fetched with apt from the mirror that the system uses."""

import shutil
from pathlib import Path

from cache import Failure, cached, run

# The floors were measured on the upstream versions that this release has.
RELEASE = "bookworm"


def apt_get(state: Path) -> list[str]:
    """Return an apt-get command that keeps its state in STATE, and not in the system."""
    places = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "parts",
              "State::Lists": "lists", "Cache": "cache"}
    return ["apt-get", "-qq"] + [f"-oDir::{key}={state / name}" for key, name in places.items()]


def fetch_index(state: Path) -> None:
    # This reads the system's list of sources, and needs no "apt-get update" there.
    known = run(["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)",
                 f"Release: {RELEASE}", "Component: main"], state).decode().split()
    mirrors = sorted(known, key=lambda uri: not uri.endswith("/debian/"))
    if not mirrors:
        raise Failure(f"apt knows no mirror of Debian {RELEASE}; add one to its sources")
    for name in ("parts", "lists/partial", "cache"):
        (state / name).mkdir(parents=True)
    (state / "sources.list").write_text(f"deb-src {mirrors[0]} {RELEASE} main\n")
    run(apt_get(state) + ["update", "--error-on=any"], state)


def source_package(name: str) -> Path:
    """Return a folder that holds the upstream sources of the package NAME."""

    def unpack(folder: Path) -> None:
        download, unpacked = folder / ".download", folder / ".download/unpacked"
        unpacked.mkdir(parents=True)
        run(apt_get(cached("apt", fetch_index)) + ["source", "--download-only", name], download)
        (archive,) = (path for path in download.glob("*.orig.tar.*") if path.suffix != ".asc")
        run(["tar", "--no-same-owner", "-xf", archive], unpacked)
        entries = list(unpacked.iterdir())
        for entry in entries[0].iterdir() if len(entries) == 1 else entries:
            entry.rename(folder / entry.name)
        shutil.rmtree(download)

    return cached(f"sources/{name}", unpack)
