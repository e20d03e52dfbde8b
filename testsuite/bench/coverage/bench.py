#!/usr/bin/env python3
"""Compare coverage from emulated trace with that of `-O0 --coverage`.

Percentages are of the instrumented report, so a missing line is wrong.  A row
that starts with "=" pools the lines of a group of programs; its total is that
of the program which is furthest off.
"""

import argparse
import collections
import dataclasses
import functools
import shutil
import subprocess
import sys
from pathlib import Path

import builds
import reports
from catalogue import PROGRAMS


@dataclasses.dataclass(frozen=True)
class Route:
    """A way to build, trace and convert a program."""

    flags: str
    option: str = "--gcov"
    clang: str = ""  # The command that compiles, if that is not GCC.
    trace_options: str = ""
    targets: tuple[str, ...] = tuple(builds.TARGETS)


SECTIONS = "-ffunction-sections -fdata-sections -Wl,--gc-sections"
# The flags that doc/coverage.md advises.
ADVISED_GCC = """-fno-crossjumping -fno-tree-tail-merge -fno-ipa-icf -fno-if-conversion
    -fno-if-conversion2 -fno-ssa-phiopt -fno-tree-switch-conversion -fno-thread-jumps"""
ADVISED_CLANG = """-mllvm -enable-tail-merge=false -mllvm -simplifycfg-sink-common=false
    -mllvm -ifcvt-limit=0 -mllvm -phi-node-folding-threshold=0
    -mllvm -two-entry-phi-node-folding-threshold=0"""
BOARD = ("cortex-m4",)
ROUTES = {
    "O0": Route("-O0"),
    "notes": Route("-O0 -ftest-coverage", option="--notes"),
    "Og": Route("-Og"),
    "Os": Route("-Os"),
    "O2": Route("-O2"),
    "etmv3": Route("-Os", trace_options="protocol=etmv3", targets=BOARD),
    "gc": Route(f"-Os {SECTIONS}"),
    "lto": Route(f"-Os {SECTIONS} -flto"),
    "advised": Route(f"-Os {ADVISED_GCC}", targets=BOARD),
    "clang-Os": Route("-Os", clang="clang", targets=BOARD),
    "clang-O2": Route("-O2", clang="clang", targets=("a64",)),
    "clang-advised": Route(f"-Os {ADVISED_CLANG}", clang="clang", targets=BOARD),
}
FAULTS = [
    field.name
    for field in dataclasses.fields(reports.Score)
    if not field.name.startswith(("n_", "total_"))
]


def convert(tool: Path, route: Route, build: Path, folder: Path, *options: str) -> None:
    """Run TOOL on the trace in BUILD, and leave the coverage files in FOLDER."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for gcno in build.glob("*.gcno"):
        shutil.copy(gcno, folder)
    registers = (build / "program.regs").read_text().split()
    command = [str(tool), "-j1", f"--elf={build}/program", f"{build}/program.etm"]
    command += [f"--reg={register}" for register in registers]
    command += [f"{route.option}={folder}", f"--stats={folder}/stats.json", *options]
    with open(folder / "log", "w", encoding="utf-8") as log:
        if subprocess.run(command, stderr=log, check=False).returncode:
            raise builds.Failure((folder / "log").read_text())


def figures_of(scores: list[reports.Score]) -> dict[str, float]:
    """Return the figures of SCORES, pooled.  The first and last are no percentages."""

    def share(kinds: str, whole: str) -> float:
        part = sum(len(getattr(score, kind)) for score in scores for kind in kinds.split())
        total: int = sum(getattr(score, whole) for score in scores)
        return 100 * part / max(total, 1)

    return {
        "lines": sum(score.n_lines for score in scores),
        "right": 100 - share("missing false_run false_idle", "n_lines"),
        "false": share("false_run false_idle", "n_lines"),
        "false-run": share("false_run", "n_lines"),
        "exact": 100 - share("inexact", "n_lines"),
        "extra": share("extra", "n_lines"),
        "total-off": max(abs(score.total_error) for score in scores),
        "strict-false": share("strict_false_run", "n_lines"),
        "strict-kept": 100 - share("strict_lost", "n_run"),
        "functions": 100 - share("functions", "n_functions"),
        "branches": 100 - share("branching", "n_branching"),
        "bytes": sum(score.n_bytes for score in scores),
    }


def print_row(route: str, target: str, program: str, cells: dict[str, str]) -> None:
    text = " ".join(cell.rjust(max(len(name), 6)) for name, cell in cells.items())
    print(f"{route:13} {target:9} {program:14} {text}", flush=True)


def print_scores(route: str, target: str, program: str, scores: list[reports.Score]) -> None:
    digits = {"lines": 0, "bytes": 0, "strict-false": 3}
    cells = {name: f"{value:.{digits.get(name, 2)}f}" for name, value in figures_of(scores).items()}
    print_row(route, target, program, cells)


read_oracle = functools.cache(reports.read_report)


def measure(options: argparse.Namespace, name: str, cache: builds.Cache) -> reports.Score:
    """Print and return the score of CACHE's program by the route NAME."""
    route, gcov = ROUTES[name], builds.TARGETS[cache.target].gcov
    by_notes = route.option == "--notes"
    oracle = read_oracle(gcov, cache.oracle(), by_notes)
    build = cache.traced(route.flags, route.clang, route.trace_options)
    folder = options.build_dir / "bench/coverage" / cache.target / cache.name / name
    tool = options.tool or options.build_dir / "bin/etm2gcda"

    convert(tool, route, build, folder)
    ours = strict = reports.read_report(gcov, folder, by_notes)
    if not by_notes and not options.without_strict:
        convert(tool, route, build, folder / "strict", "--strict")
        strict = reports.read_report(gcov, folder / "strict")
    score = reports.compare(oracle, ours, strict)
    score.n_bytes = cache.size(build)
    print_scores(name, cache.target, cache.name, [score])
    for kind in options.list or []:
        for text in reports.describe(kind, oracle, ours, score):
            print(f"  {kind}: {text}")
    return score


def run_route(options: argparse.Namespace, name: str, target: str) -> bool:
    """Print the rows of one route on one target; return whether all ran."""
    route = ROUTES[name]
    groups: dict[str, list[reports.Score]] = collections.defaultdict(list)
    complete = True
    for program in options.program or PROGRAMS:
        if target not in PROGRAMS[program].targets:
            continue
        cache = builds.Cache(options.build_dir, options.cache, target, program)
        try:
            if options.prepare:
                print(cache.traced(route.flags, route.clang, route.trace_options), flush=True)
            else:
                groups[cache.program.group].append(measure(options, name, cache))
        except (builds.Failure, subprocess.CalledProcessError) as failure:
            print(f"{name} {target} {program}: {failure}", file=sys.stderr)
            complete = False

    for group, scores in groups.items() if complete else []:
        print_scores(name, target, f"= {group}", scores)
        if options.figures:
            with open(options.figures, "a", encoding="utf-8") as file:
                for figure, value in figures_of(scores).items():
                    print(f"{name}/{target}/{group}/{figure} {value:.3f}", file=file)
    return complete


def parse_options() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build-dir", type=path, default="build", help="default: build")
    add("--cache", type=path, help="of builds and traces; default: in BUILD_DIR")
    add("--tool", type=path, help="another etm2gcda, such as an earlier release")
    add("-p", "--program", action="extend", nargs="+", choices=PROGRAMS)
    add("-t", "--target", action="extend", nargs="+", choices=builds.TARGETS)
    add("-r", "--route", action="extend", nargs="+", choices=ROUTES)
    add("-l", "--list", action="extend", nargs="+", choices=FAULTS, help="show what is wrong")
    add("--without-strict", action="store_true", help="take the plain report for the strict one")
    add("--figures", type=path, help="append the figures to this file, for the gate")
    add("--prepare", action="store_true", help="only fill the cache")
    options = parser.parse_args()
    options.cache = options.cache or options.build_dir / "bench/coverage/cache"
    if options.list and any(PROGRAMS[name].is_held_out for name in options.program or PROGRAMS):
        parser.error("the faults of a held-out program are not to be studied; choose with -p")
    return options


def main() -> int:
    options = parse_options()
    if not options.prepare:
        nothing = reports.Report({}, {}, {}, {})
        names = figures_of([reports.compare(nothing, nothing, nothing)])
        print_row("route", "target", "program", {name: name for name in names})
    results = [
        run_route(options, name, target)
        for name in options.route or ROUTES
        for target in options.target or builds.TARGETS
        if target in ROUTES[name].targets
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
