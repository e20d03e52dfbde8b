#!/usr/bin/env python3
"""Compare coverage from emulated trace with that of `-O0 --coverage`.

Percentages are of the instrumented report, so a missing line is wrong.
"""

import argparse
import dataclasses
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

import builds
import reports


@dataclasses.dataclass(frozen=True)
class Route:
    option: str
    flags: str


ROUTES = {
    "gcov-O0": Route("--gcov", "-O0"),
    "notes-O0": Route("--notes", "-O0 -ftest-coverage"),
    "gcov-Og": Route("--gcov", "-Og"),
    "gcov-O2": Route("--gcov", "-O2"),
}
FAULTS = ["lines", "false_hits", "extra_lines", "functions", "branching", "counters"]
COLUMNS = "{:9} {:9} {:11} {:>6} {:>8} {:>10} {:>6} {:>11} {:>9} {:>11}"
HEADINGS = "route,target,program,lines,exact,false hits,extra,functions,branches,counters"


def convert(tool: Path, route: Route, build: Path, folder: Path) -> Path:
    """Run TOOL on the trace in BUILD; return the program's .gcda in FOLDER."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if route.option == "--notes":
        shutil.copy(build / "program.gcno", folder)
    command = [tool, "-j1", f"--elf={build}/program", build / "program.etm"]
    command += [f"{route.option}={folder}", f"--stats={folder}/stats.json"]
    with open(folder / "log", "w", encoding="utf-8") as log:
        if subprocess.run(command, stderr=log, check=False).returncode:
            raise builds.Failure((folder / "log").read_text())
    # The libraries of a board come with debug information, and so with units.
    for gcda in sorted(folder.rglob("*.gcda")):
        if route.option == "--notes" or builds.UNIT in gcda.name:
            return gcda
    raise builds.Failure(f"{folder}: no .gcda for the program's unit")


def percent(wrong: list, total: int) -> float:
    return 100 - 100 * len(wrong) / total


def cells(score: reports.Score) -> list[str]:
    def right(wrong: list, total: int) -> str:
        return f"{total - len(wrong)}/{total}" if total else "-"

    return [
        str(score.n_lines),
        f"{percent(score.lines, score.n_lines):.2f}%",
        f"{100 - percent(score.false_hits, score.n_lines):.2f}%",
        str(len(score.extra_lines)),
        right(score.functions, score.n_functions),
        f"{percent(score.branching, score.n_branching):.1f}%",
        right(score.counters, score.n_executed),
    ]


def summary(scores: list[reports.Score]) -> list[str]:
    """Return cells for SCORES: the means of percentages, and sums."""
    pooled = reports.Score(
        *(
            sum(values[1:], values[0])
            for values in zip(*(vars(score).values() for score in scores))
        )
    )
    exact = statistics.mean(percent(s.lines, s.n_lines) for s in scores)
    hits = statistics.mean(100 - percent(s.false_hits, s.n_lines) for s in scores)
    branches = statistics.mean(percent(s.branching, s.n_branching) for s in scores)
    row = cells(pooled)
    row[1], row[2], row[5] = f"{exact:.2f}%", f"{hits:.2f}%", f"{branches:.1f}%"
    return row


def record_figures(path: Path, prefix: str, scores: list[reports.Score]) -> None:
    """Append to PATH the figures of SCORES that the gate holds."""
    n_functions = sum(s.n_functions for s in scores)
    figures = {
        "exact-lines": statistics.mean(percent(s.lines, s.n_lines) for s in scores),
        "false-hits": statistics.mean(100 - percent(s.false_hits, s.n_lines) for s in scores),
        "functions": percent([f for s in scores for f in s.functions], n_functions),
        "branches": statistics.mean(percent(s.branching, s.n_branching) for s in scores),
    }
    with open(path, "a", encoding="utf-8") as file:
        for name, value in figures.items():
            print(f"{prefix}/{name} {value:.3f}", file=file)


def measure(
    options: argparse.Namespace, name: str, target: str, program: str
) -> reports.Score:
    route, gcov = ROUTES[name], builds.TARGETS[target].gcov
    cache = builds.Cache(options.build_dir, options.cache, target, program)
    by_notes = route.option == "--notes"
    oracle = reports.read_report(gcov, cache.oracle(), by_notes)
    folder = options.build_dir / "bench/coverage" / target / program / name
    tool = options.build_dir / "bin/etm2gcda"
    gcda = convert(tool, route, cache.traced(route.flags), folder)
    ours = reports.read_report(gcov, gcda, by_notes)
    score = reports.compare(oracle, ours)
    print(COLUMNS.format(name, target, program, *cells(score)), flush=True)
    for kind in options.list or []:
        for text in reports.describe(kind, oracle, ours, score):
            print(f"  {kind}: {text}")
    return score


def run_route(options: argparse.Namespace, name: str, target: str) -> bool:
    """Print the rows of one route on one target; return whether all ran."""
    real: dict[str, list[reports.Score]] = {"C": [], "C++": []}
    complete = True
    for program in options.program or builds.PROGRAMS:
        try:
            if options.prepare:
                cache = builds.Cache(options.build_dir, options.cache, target, program)
                cache.oracle()
                print(cache.traced(ROUTES[name].flags), flush=True)
                continue
            score = measure(options, name, target, program)
        except (builds.Failure, subprocess.CalledProcessError) as failure:
            print(f"{name} {target} {program}: {failure}", file=sys.stderr)
            complete = False
            continue
        if program != "torture":
            real["C++" if builds.is_cxx(program) else "C"].append(score)
    if complete and not options.program and not options.prepare:
        print(COLUMNS.format(name, target, "= real C", *summary(real["C"])))
        everything = summary(real["C"] + real["C++"])
        print(COLUMNS.format(name, target, "= all real", *everything), end="\n\n")
        for language in real if options.figures else []:
            record_figures(options.figures, f"{name}/{target}/{language}", real[language])
    return complete


def parse_options() -> argparse.Namespace:
    def folder(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build-dir", type=folder, default="build", help="default: build")
    add("--cache", type=folder, help="of builds and traces; default: in BUILD_DIR")
    add("-p", "--program", action="append", choices=builds.PROGRAMS)
    add("-t", "--target", action="append", choices=builds.TARGETS)
    add("-r", "--route", action="append", choices=ROUTES)
    add("-l", "--list", action="append", choices=FAULTS, help="show what is wrong")
    add("--figures", type=folder, help="append the figures to this file, for the gate")
    add("--prepare", action="store_true", help="only fill the cache")
    options = parser.parse_args()
    options.cache = options.cache or options.build_dir / "bench/coverage/cache"
    return options


def main() -> int:
    options = parse_options()
    if not options.prepare:
        print(COLUMNS.format(*HEADINGS.split(",")))
    results = [
        run_route(options, name, target)
        for name in options.route or ROUTES
        for target in options.target or builds.TARGETS
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
