#!/usr/bin/env python3
"""Compare --conditions at -O0 with a run of GCC 15's -fcondition-coverage.

The programs and the cache are those of the FDO benchmark, whose folder must be
on PYTHONPATH.  The inputs are shorter, since OpenCSD counts the paths.
"""

import argparse
import dataclasses
import json
import os
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from cache import Failure, run
from programs import BY_NAME, JSON, SOUNDS, TCC, XML, Program
from workbench import COMPILERS, CONDA_15, Workbench

HERE = Path(__file__).resolve().parent
XML_FILES = f"{XML}/iso_639-5.xml {{tinyxml2}}/resources/utf8test.xml"

# Both runs of a program must take the same paths, whatever the time and the addresses.
EXPAT_CONFIG = "#include <sys/time.h>\n#include <unistd.h>\n#define getpid() 0\n" \
               "#define gettimeofday(time, zone) ((time)->tv_usec = 0)\n"


def short(name: str, arguments: str) -> Program:
    return dataclasses.replace(BY_NAME[name], train=arguments)


# The rules by which decisions are recognised were worked out on these.
TUNING = [
    short("lua", f"{HERE}/short.lua"),
    short("zlib", "{zlib}/README"),
    short("lexer", "/usr/include/stb/stb_c_lexer.h"),
    short("png-decode", "/usr/share/icons/Adwaita/48x48/devices/camera-web-symbolic.symbolic.png"),
    short("vorbis", f"{SOUNDS}/bell.oga"),
    short("tinyxml2", XML_FILES),
    short("pugixml", XML_FILES),
]
# No rule may be chosen by its effect on these.
APART = [
    short("mujs", f"{HERE}/short.js"),
    short("cmark", "{cmark}/README.md"),
    dataclasses.replace(short("expat", XML_FILES), headers={"expat_config.h": EXPAT_CONFIG}),
    short("libyaml", f"{JSON}/iso_3166-3.json"),
    short("bzip2", "{bzip2}/README"),
    short("tcc", TCC + "{lua5.4}/src/lzio.c"),
    short("gsm", "{inputs}/complete.pcm"),
    short("jsoncpp", f"{JSON}/iso_3166-3.json"),
]
# GCC joins unrelated decisions of functions that are always inlined, so for this
# program its report is no reference.
INLINED = [short("lz4", "{lz4}/README.md")]


@dataclasses.dataclass(frozen=True, order=True)
class Decision:
    n_terms: int
    missing_true: tuple[int, ...]
    missing_false: tuple[int, ...]

    @property
    def covered(self) -> int:
        return 2 * self.n_terms - len(self.missing_true) - len(self.missing_false)


# The decisions of each line of each file, in no order.
Report = dict[tuple[str, int], list[Decision]]


def read_report(counts: list[Path], cwd: Path) -> Report:
    """Return what gcov finds in the files COUNTS.  The copies of a function that
    several units have are merged, as the linker keeps only one."""
    copies: dict[tuple[str, int, str, int], Decision] = {}
    for text in run([f"{CONDA_15}-gcov", "--conditions", "-j", "-t", *counts], cwd).splitlines():
        unit = json.loads(text)
        for file in unit["files"]:
            path = os.path.realpath(Path(unit["current_working_directory"], file["file"]))
            for line in file["lines"] if "/aarch64-gcc-15/" not in path else []:
                for index, found in enumerate(line["conditions"]):
                    key = (path, line["line_number"], line.get("function_name", ""), index)
                    new = Decision(found["count"] // 2, tuple(found["not_covered_true"]),
                                   tuple(found["not_covered_false"]))
                    old = copies.get(key, new)
                    copies[key] = Decision(
                        new.n_terms,
                        tuple(term for term in new.missing_true if term in old.missing_true),
                        tuple(term for term in new.missing_false if term in old.missing_false))
    report: Report = defaultdict(list)
    for (path, number, _, _), decision in copies.items():
        # The drivers are ours, and each build has its own copy of them.
        if "/builds/" not in path:
            report[path, number].append(decision)
    return report


def true_report(bench: Workbench) -> Report:
    build = bench.build(["--coverage", "-fcondition-coverage"])
    with tempfile.TemporaryDirectory(dir=build.parent) as name:
        folder = Path(name)
        bench.emulate(build, folder, bench.program.train,
                      ["-E", f"GCOV_PREFIX={folder}", "-E", "GCOV_PREFIX_STRIP=99"])
        for notes in build.glob("*.gcno"):
            (folder / notes.name).symlink_to(notes)
        return read_report(sorted(folder.glob("*.gcno")), folder)


def traced_report(bench: Workbench, with_paths: bool) -> tuple[Report, int]:
    """Return our report, and how many of its outcomes are undecided."""
    with tempfile.TemporaryDirectory() as name:
        folder, build = Path(name), bench.plain()
        version = run([f"{CONDA_15}-gcc", "-dumpfullversion"], folder).decode().rpartition(".")[0]
        options = ["--conditions", "--gcov=out", "--stats=stats.json", f"--gcc={version}"]
        if with_paths:
            bench.convert(build, *options, cwd=folder)
        else:
            bench.convert(build, "-o", "sums.gcda", cwd=folder)
            run([Path(os.environ["BUILD_DIR"]).resolve() / "bin/etm2gcda", "-q", "sums.gcda",
                 *options], folder)
        stats = json.loads((folder / "stats.json").read_text())
        return (read_report(sorted(folder.glob("out/*.gcda")), folder),
                stats["coverage"]["conditions"]["undecided"])


def compare(truth: Report, ours: Report, verbose: bool) -> Counter[str]:
    """Count the lines on which either report has a decision."""
    tally: Counter[str] = Counter()
    for place in sorted(truth.keys() | ours.keys()):
        want, got = sorted(truth.get(place, [])), sorted(ours.get(place, []))
        covered, true_covered = (sum(item.covered for item in side) for side in (got, want))
        verdict = "equal" if want == got else "more" if covered > true_covered else "other"
        tally.update({"lines": 1, verdict: 1, "ran": int(covered + true_covered > 0),
                      "ran equal": int(covered > 0 and want == got)})
        if verbose and verdict != "equal":
            text = Path(place[0]).read_text(errors="replace").splitlines()[place[1] - 1]
            print(f"{verdict} {Path(place[0]).name}:{place[1]}: {text.strip()}")
            for label, side in (("gcc", want), ("ours", got)):
                print(f"    {label}", *map(dataclasses.astuple, side))
    return tally


def print_row(name: str, tally: Counter[str]) -> None:
    print(f"| {name} | {tally['lines']} | {100 * tally['equal'] / tally['lines']:.1f}% "
          f"| {tally['ran']} | {100 * tally['ran equal'] / tally['ran']:.1f}% "
          f"| {tally['more']} | {tally['undecided']} |", flush=True)


def main() -> int:
    sets = {"tuning": TUNING, "apart": APART}
    sets |= {item.name: [item] for item in TUNING + APART + INLINED}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", default=["tuning", "apart", "lz4"],
                        help="one of " + ", ".join(sets))
    parser.add_argument("--compiler", choices=COMPILERS, default="gcc-15",
                        help="the compiler of the build that is traced")
    parser.add_argument("--no-paths", action="store_true",
                        help="as a control, use only the sums of the branches")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the lines that differ")
    options = parser.parse_args()

    print("| Program | Lines with decisions | Equal | With an outcome covered | Equal "
          "| Show more | Undecided outcomes |\n|---|--:|--:|--:|--:|--:|--:|")
    for name in options.names:
        total: Counter[str] = Counter()
        for program in sets[name]:
            truth = true_report(Workbench(program, "gcc-15", ["-O0"]))
            ours, undecided = traced_report(Workbench(program, options.compiler, ["-O0"]),
                                            not options.no_paths)
            tally = compare(truth, ours, options.verbose) + Counter(undecided=undecided)
            print_row(program.name, tally)
            total += tally
        if len(sets[name]) > 1:
            print_row(f"All of {name}", total)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"conditions.py: {failure}")
