#!/usr/bin/env python3
"""Measure how much of an instrumented build's saving a trace's profile wins.

Each program is trained on one input and measured under QEMU on another.  Its
cost is its instructions, plus its taken branches, plus 15 for each miss of a
modelled 32 KiB instruction cache.  A column is a way to build it: a file in
columns/ that has a TITLE and a function "build", which takes a Workbench and
returns a build.  If it has BASELINE too, that function gives the build that it
is compared with.  Builds and traces are kept in $FDO_CACHE.
"""

import argparse
import importlib
import sys
from pathlib import Path

from cache import HERE, Failure
from programs import APART, BY_NAME, SETS
from table import Comparison, Table
from workbench import COMPILERS, Workbench


def compare(bench: Workbench, column: str) -> Comparison:
    module = importlib.import_module(f"columns.{column.replace('-', '_')}")
    before = bench.measure(getattr(module, "BASELINE", Workbench.plain)(bench))
    build = module.build(bench)
    after = bench.measure(build)
    if after.output != before.output and not bench.program.rounds_floats:
        raise Failure(f"{build}/app gives another result than the build without a profile")
    return Comparison(module.TITLE, before, after, build)


def parse_options() -> argparse.Namespace:
    columns = sorted(path.stem.replace("_", "-") for path in HERE.glob("columns/*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", default=["all"], metavar="PROGRAM",
                        help=", ".join([*SETS, *BY_NAME]))
    parser.add_argument("--columns", default="afdo,instrumented", help=", ".join(columns))
    parser.add_argument("--compiler", choices=COMPILERS, default="gcc-12")
    parser.add_argument("--flags", default="", help="more flags for all builds, such as -flto")
    parser.add_argument("--details", action="store_true",
                        help="also print the parts of each cost, and the folder of its build")
    parser.add_argument("--figures", type=Path, help="add the figures for gate.py to this file")
    options = parser.parse_args()
    options.columns = options.columns.split(",")
    for word in {*options.programs} - {*SETS, *BY_NAME} | {*options.columns} - {*columns}:
        parser.error(f"there is no program or column '{word}'; see --help")
    return options


def main() -> int:
    options = parse_options()
    tables = {"tuning": Table("Used for tuning"), "apart": Table("Kept apart")}
    failed = False
    for word in options.programs:
        for program in SETS.get(word) or [BY_NAME[word]]:
            try:
                bench = Workbench(program, options.compiler, options.flags.split())
                row = {column: compare(bench, column) for column in options.columns}
            except Failure as failure:
                print(f"bench-fdo: {program.name}: {failure}", file=sys.stderr)
                failed = True
                continue
            tables["apart" if program in APART else "tuning"].rows[program.name] = row

    figures = ""
    for name, table in tables.items():
        if table.rows:
            print(table.details() if options.details else "", table.markdown(), sep="")
            figures += table.figures(name)
    if options.figures:
        with options.figures.open("a") as stream:
            stream.write(figures)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
