#!/usr/bin/env python3
"""Hold a benchmark's figures to their floors.

Each line of FLOORS is "NAME >= LIMIT" or "NAME <= LIMIT", and "#" starts a
comment.  Each line of FIGURES is "NAME VALUE".  A floor whose figure is absent
fails, so a benchmark cannot pass by leaving a program out.
"""

import argparse
import operator
import sys
from pathlib import Path

RELATIONS = {">=": operator.ge, "<=": operator.le}


def rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [words for line in lines if (words := line.partition("#")[0].split())]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("floors", type=Path)
    parser.add_argument("figures", type=Path)
    options = parser.parse_args()

    figures = {name: float(value) for name, value in rows(options.figures)}
    results = []
    for name, relation, limit in rows(options.floors):
        holds = name in figures and RELATIONS[relation](figures[name], float(limit))
        print(f"{'PASS' if holds else 'FAIL'}: {name} {relation} {limit}:",
              figures.get(name, "not measured"))
        results.append(holds)
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
