"""Print run.sh's instruction counts, from stdin, as a Markdown table."""

import os
import statistics
import sys

TITLES = {
    "plain": "`-O2`",
    "empty": "Empty profile",
    "ours": "etm2gcda",
    "second": "Second round",
    "instrumented": "Instrumented",
}


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(f"{cell:>15}" for cell in cells) + " |")


def main() -> None:
    header, *lines = (line.split() for line in sys.stdin)
    builds = [name for name in header[1:] if name != "plain"]
    print_row(["Program"] + [TITLES.get(b, b) for b in ["plain"] + builds])
    print_row(["---"] + ["---:"] * (len(builds) + 1))

    savings: dict[str, list[float]] = {build: [] for build in builds}
    for program, *fields in lines:
        counts = dict(zip(header[1:], map(int, fields), strict=True))
        for build in builds:
            savings[build].append(1 - counts[build] / counts["plain"])
        cells = [f"{savings[build][-1]:.1%}" for build in builds]
        print_row([program, f"{counts['plain'] / 1e6:.1f} M"] + cells)

    means = [statistics.mean(savings[build]) for build in builds]
    print_row(["Mean saving", ""] + [f"{mean:.1%}" for mean in means])
    if path := os.environ.get("FDO_FIGURES"):
        with open(path, "a", encoding="utf-8") as file:
            for build, mean in zip(builds, means):
                print(f"{build}/mean-saving {100 * mean:.3f}", file=file)
                print(f"{build}/least-saving {100 * min(savings[build]):.3f}", file=file)
    if "instrumented" in builds:
        best = means[builds.index("instrumented")]
        shares = [f"{mean / best:.0%}" for mean in means]
        print_row(["Of instrumented", ""] + shares)


if __name__ == "__main__":
    main()
