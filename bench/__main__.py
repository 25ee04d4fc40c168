"""Print each target with its figure. `make bench ARGS="score sets"` runs some sections alone."""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

from . import faults, features, kits, layouts, model, sections, verdict
from .measure import CommandError
from .rig import SHARED, Rig
from .sections import Row

SECTIONS = {
    section.__name__.replace("_", "-"): section
    for section in (
        sections.score,
        sections.growth,
        features.features,
        sections.lists,
        layouts.layouts,
        layouts.python,
        verdict.unbroken,
        verdict.many_systems,
        faults.faults,
        faults.diff,
        sections.sets,
        sections.train,
        sections.page_score,
        sections.page_history,
        verdict.page_clicks,
        faults.page_correct,
        sections.page_growth,
        sections.page_tree,
        model.model_unused,
        model.model,
        sections.demo,
        kits.kits,
        sections.study,
        sections.page_study,
        sections.page_full,
    )
}


def arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:14}{section.__doc__}" for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser(
        prog="make bench ARGS=", epilog=f"sections:\n{listing}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="all of them by default")
    parser.add_argument("--runs", type=int, default=3, help="take the median of up to this many runs (default: 3)")
    parser.add_argument("--scale", type=float, default=1, help="shrink the corpora for a trial; the targets are for 1")
    parser.add_argument(
        "--own", action="store_true", help="use this folder's corpus and peers even if ../shared exists"
    )
    args = parser.parse_args()
    if unknown := [name for name in args.sections if name not in SECTIONS]:
        parser.error(f"no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    if args.runs < 1 or args.scale <= 0:
        parser.error("--runs and --scale must be above 0")
    return args


def print_line(measure: str, target: str, figure: str, verdict: str, basis: str) -> None:
    print(f"| {measure:52} | {target:15} | {figure:8} | {verdict:6} | {basis} |", flush=True)


def print_row(row: Row) -> None:
    target = f"{'at least' if row.at_least else 'at most'} {row.target:g}{row.unit}"
    figure = f"{row.figure:.{2 if row.unit == 'x' else 0}f}{row.unit}"
    print_line(row.measure, target, figure, "met" if row.met else "MISSED", row.basis)


def run(rig: Rig, names: list[str]) -> int:
    """A missed target is a result. Only a section that cannot be measured fails the run."""
    print_line("measure", "target", "figure", "result", "from")
    print_line("-" * 52, "-" * 15, "-" * 8, "-" * 6, "----")
    rows, failures = [], []
    for name in names:
        try:
            for row in SECTIONS[name](rig):
                print_row(row)
                rows.append(row)
        except CommandError as error:
            print_line(name, "", "", "FAILED", "see below")
            failures.append(f"\n{name}: {error}")
    print(f"\n{sum(row.met for row in rows)} of {len(rows)} measured targets met.", flush=True)
    sys.stderr.writelines(f"{failure}\n" for failure in failures)
    return 1 if failures else 0


def main() -> int:
    args = arguments()
    shared = SHARED.is_dir() and not args.own
    print(f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    print(f"Corpus and peers from {'../shared' if shared else 'bench/'}; scale {args.scale:g}; runs: {args.runs}\n")
    with tempfile.TemporaryDirectory(prefix="nerprobe-bench-") as scratch:
        return run(Rig(shared, args.scale, args.runs, Path(scratch)), args.sections or list(SECTIONS))


if __name__ == "__main__":
    sys.exit(main())
