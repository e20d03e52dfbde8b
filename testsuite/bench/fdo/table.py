"""The benchmark's results, as a Markdown table and as figures for gate.py."""

from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

from workbench import Measurement

PARTS = ("instructions", "taken_branches", "misses", "text")


@dataclass(frozen=True)
class Comparison:
    """One column's build of one program, beside the build without a profile."""

    title: str
    before: Measurement
    after: Measurement
    build: Path

    def change(self, quantity: str) -> float:
        """Return by what percentage QUANTITY, a member of Measurement, grew."""
        return float(100 * (getattr(self.after, quantity) / getattr(self.before, quantity) - 1))


def cell(cost: float, text: float) -> str:
    return f"{cost:+.1f}% ({text:+.0f}%)"


@dataclass
class Table:
    title: str
    # The comparisons, by program and then by column.
    rows: dict[str, dict[str, Comparison]] = field(default_factory=dict)

    def changes(self, column: str, quantity: str) -> list[float]:
        return [row[column].change(quantity) for row in self.rows.values()]

    def markdown(self) -> str:
        """Return the change of each cost, with that of .text in brackets."""
        columns = next(iter(self.rows.values()))
        lines = [[self.title, "Cost", *(each.title for each in columns.values())],
                 ["---", *["--:"] * (len(columns) + 1)]]
        for program, row in self.rows.items():
            lines.append([program, f"{next(iter(row.values())).before.cost / 1e6:.1f} M",
                          *(cell(each.change("cost"), each.change("text"))
                            for each in row.values())])
        for title, combine in (("Mean", mean), ("Worst", max)):
            lines.append([title, "", *(cell(combine(self.changes(column, "cost")),
                                            combine(self.changes(column, "text")))
                                       for column in columns)])
        if "instrumented" in columns:
            best = mean(self.changes("instrumented", "cost"))
            shares = [mean(self.changes(column, "cost")) / best for column in columns]
            lines.append(["Of instrumented", "", *(f"{share:.0%}" for share in shares)])
        return "".join("| " + " | ".join(f"{text:>15}" for text in line) + " |\n"
                       for line in lines)

    def details(self) -> str:
        return "".join(
            f"{program:12} {column:13}"
            + "".join(f" {part} {getattr(each.after, part):>9} {each.change(part):+6.1f}%"
                      for part in PARTS) + f" {each.build.name}\n"
            for program, row in self.rows.items() for column, each in row.items())

    def figures(self, name: str) -> str:
        """Return lines such as "NAME/afdo/mean-cost -12.5", in percent."""
        return "".join(
            f"{name}/{column}/{title}-{quantity} {combine(self.changes(column, quantity)):.3f}\n"
            for column in next(iter(self.rows.values()))
            for title, combine in (("mean", mean), ("worst", max))
            for quantity in ("cost", *PARTS))
