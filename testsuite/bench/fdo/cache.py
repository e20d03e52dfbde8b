"""The benchmark's store of sources, builds and traces, which processes may share."""

import fcntl
import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD_DIR = Path(os.environ.get("BUILD_DIR", "build")).resolve()
CACHE = Path(os.environ.get("FDO_CACHE", BUILD_DIR / "testsuite/cache/fdo")).resolve()


class Failure(Exception):
    """A step of the benchmark failed.  The message says which."""


def run(command: Sequence[str | Path], cwd: Path, stdin: bytes = b"") -> bytes:
    """Run COMMAND and return its output.  Its errors are shown only if it fails."""
    words = [str(word) for word in command]
    try:
        result = subprocess.run(words, cwd=cwd, input=stdin, capture_output=True, check=False)
    except FileNotFoundError as error:
        raise Failure(f"{words[0]} is missing; run build-aux/install-packages.sh") from error
    if result.returncode != 0:
        errors = result.stderr.decode(errors="replace")[-3000:]
        raise Failure(f"in {cwd}, status {result.returncode} from: {' '.join(words)}\n{errors}")
    return result.stdout


def digest(*parts: object) -> str:
    """Return a short hash of PARTS, which must have a stable repr."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """Return the cache's folder NAME, which FILL fills unless that was done before.

    NAME must hold a digest of whatever may change the contents.
    """
    folder = CACHE / name
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w", encoding="utf-8") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / ".done").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            fill(folder)
            (folder / ".done").touch()
    return folder
