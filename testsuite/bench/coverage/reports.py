"""What gcov says of a .gcno and .gcda pair, and how two reports differ."""

import collections
import dataclasses
import functools
import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any, Iterator

Place = tuple[str, int]  # A source file and a line.


@dataclasses.dataclass
class Report:
    """Instances of a template add up, as they do in lcov."""

    lines: dict[Place, int]
    branches: dict[Place, list[int]]
    functions: dict[str, int]  # By linkage name.
    counters: dict[str, list[int]]  # The arc counters of each function.


def read_counters(gcov: str, gcda: Path) -> dict[str, list[int]]:
    def dump(*arguments: str | Path) -> str:
        return subprocess.check_output([f"{gcov}-dump", *arguments], text=True)

    names = dict(
        re.findall(r"FUNCTION ident=(\d+),.*?`(.*?)'", dump(gcda.with_suffix(".gcno")))
    )
    counters: dict[str, list[int]] = {}
    current: list[int] = []
    for line in dump("-l", gcda).splitlines():
        if function := re.search(r"FUNCTION ident=(\d+)", line):
            current = counters.setdefault(names[function[1]], [])
        elif values := re.search(r":\s+\d+:((?: -?\d+)+) *$", line):
            current += map(int, values[1].split())
    return counters


def add_unit(report: Report, unit: dict[str, Any]) -> None:
    """Add to REPORT one of gcov's JSON documents."""
    for file in unit["files"]:
        folder = unit.get("current_working_directory", "")
        path = os.path.realpath(os.path.join(folder, file["file"]))
        for function in file["functions"]:
            report.functions[function["name"]] += function["execution_count"]
        for line in file["lines"]:
            place = (path, line["line_number"])
            report.lines[place] += line["count"]
            report.branches[place] += [b["count"] for b in line["branches"]]


def read_report(gcov: str, folder: Path, with_counters: bool = False) -> Report:
    """Return what GCOV says of all the pairs in FOLDER."""
    report = Report(
        collections.Counter(), collections.defaultdict(list), collections.Counter(), {}
    )
    for gcno in sorted(folder.glob("*.gcno")):
        command: list[str | Path] = [gcov, "--json-format", "--stdout", "-b", gcno]
        add_unit(report, json.loads(subprocess.run(command, check=True, capture_output=True).stdout))
        if with_counters and gcno.with_suffix(".gcda").exists():
            report.counters |= read_counters(gcov, gcno.with_suffix(".gcda"))
    return report


@dataclasses.dataclass
class Score:
    """What a report has wrong.  The numbers are those of the instrumented one."""

    n_lines: int
    n_run: int
    inexact: list[Place]  # The line is missing, or has another count.
    missing: list[Place]
    false_run: list[Place]
    false_idle: list[Place]  # The line ran, and is reported with 0.
    extra: list[Place]  # Only our report has the line.
    n_functions: int
    functions: list[str]
    n_branching: int
    branching: list[Place]
    n_executed: int
    counters: list[str]
    # The same trace with --strict.
    strict_false_run: list[Place]
    strict_lost: list[Place]  # The line ran, and is not reported as run.
    # Our percentage of lines that ran, less the true one.
    total_error: float
    n_bytes: int = 0  # The code and constants of the program, without its libraries.


def percent_run(report: Report) -> float:
    return 100 * sum(n > 0 for n in report.lines.values()) / max(len(report.lines), 1)


def compare(oracle: Report, ours: Report, strict: Report) -> Score:
    branching = [p for p, n in oracle.lines.items() if n and oracle.branches[p]]
    executed = [f for f in oracle.counters if oracle.functions.get(f)]
    ran = [p for p, n in oracle.lines.items() if n]
    idle = [p for p, n in oracle.lines.items() if not n]
    return Score(
        n_lines=len(oracle.lines),
        n_run=len(ran),
        inexact=[p for p, n in oracle.lines.items() if ours.lines.get(p) != n],
        missing=[p for p in oracle.lines if p not in ours.lines],
        false_run=[p for p in idle if ours.lines.get(p)],
        false_idle=[p for p in ran if ours.lines.get(p) == 0],
        extra=[p for p in ours.lines if p not in oracle.lines],
        n_functions=len(oracle.functions),
        functions=[f for f, n in oracle.functions.items() if ours.functions.get(f) != n],
        n_branching=len(branching),
        branching=[
            p for p in branching if sorted(oracle.branches[p]) != sorted(ours.branches.get(p, []))
        ],
        n_executed=len(executed),
        counters=[f for f in executed if oracle.counters[f] != ours.counters.get(f)],
        strict_false_run=[p for p in idle if strict.lines.get(p)],
        strict_lost=[p for p in ran if not strict.lines.get(p)],
        total_error=percent_run(ours) - percent_run(oracle),
    )


@functools.cache
def source_lines(path: str) -> list[str]:
    try:
        return Path(path).read_text(errors="replace").split("\n")
    except OSError:
        return []


def describe(kind: str, oracle: Report, ours: Report, score: Score) -> Iterator[str]:
    """Yield a line of text for each fault of KIND, a list's name in SCORE."""
    table = {"functions": "functions", "counters": "counters", "branching": "branches"}
    wanted, got = (getattr(r, table.get(kind, "lines")) for r in (oracle, ours))
    for key in sorted(getattr(score, kind)):
        values = f"want {wanted.get(key, '-')} got {got.get(key, '-')}"
        if isinstance(key, str):
            yield f"{key}: {values}"
        else:
            path, line = key
            text = "".join(source_lines(path)[line - 1 : line]).strip()
            yield f"{os.path.basename(path)}:{line}: {values} | {text[:90]}"
