"""What gcov says of a .gcno and .gcda pair, and how two reports differ."""

import collections
import dataclasses
import functools
import json
import os
import re
import subprocess
from pathlib import Path
from typing import Iterator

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


def read_report(gcov: str, gcda: Path, with_counters: bool) -> Report:
    text = subprocess.run(
        [gcov, "--json-format", "--stdout", "-b", gcda],
        check=True,
        capture_output=True,
    ).stdout
    unit = json.loads(text)
    report = Report(
        collections.Counter(), collections.defaultdict(list), collections.Counter(), {}
    )
    for file in unit["files"]:
        folder = unit.get("current_working_directory", "")
        path = os.path.realpath(os.path.join(folder, file["file"]))
        for function in file["functions"]:
            report.functions[function["name"]] += function["execution_count"]
        for line in file["lines"]:
            place = (path, line["line_number"])
            report.lines[place] += line["count"]
            report.branches[place] += [b["count"] for b in line["branches"]]
    if with_counters:
        report.counters = read_counters(gcov, gcda)
    return report


@dataclasses.dataclass
class Score:
    """Each list holds what is wrong, out of the number before it."""

    n_lines: int
    lines: list[Place]
    false_hits: list[Place]
    extra_lines: list[Place]
    n_functions: int
    functions: list[str]
    n_branching: int
    branching: list[Place]
    n_executed: int
    counters: list[str]


def compare(oracle: Report, ours: Report) -> Score:
    branching = [p for p, n in oracle.lines.items() if n and oracle.branches[p]]
    executed = [f for f in oracle.counters if oracle.functions.get(f)]
    return Score(
        n_lines=len(oracle.lines),
        lines=[p for p, n in oracle.lines.items() if ours.lines.get(p) != n],
        false_hits=[p for p, n in oracle.lines.items() if not n and ours.lines.get(p)],
        extra_lines=[p for p in ours.lines if p not in oracle.lines],
        n_functions=len(oracle.functions),
        functions=[
            f for f, n in oracle.functions.items() if ours.functions.get(f) != n
        ],
        n_branching=len(branching),
        branching=[
            p
            for p in branching
            if sorted(oracle.branches[p]) != sorted(ours.branches.get(p, []))
        ],
        n_executed=len(executed),
        counters=[f for f in executed if oracle.counters[f] != ours.counters.get(f)],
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
