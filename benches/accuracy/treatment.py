"""Treatment and outcomes, on the documents that training sets aside and on all."""

import runpy
from collections.abc import Callable, Iterator

from .bench import ROOT, Bench, Figures, Overlap, Row, mentions_of_entries, share

fifth: Callable[[str], int] = runpy.run_path(str(ROOT / "training/examples.py"))["fifth"]

# For lexgraph's labels, the editors' words that mean the same.
APPROVING = ("applied", "followed"), ("adopted", "applied", "approved", "followed", "relied on")
DOUBTING = (
    ("distinguished", "criticized"),
    ("criticized", "disapproved", "distinguished", "limited", "not followed", "questioned", "restricted"),
)
REVERSING = ("reversed",), ("reversed",)
Kind = tuple[tuple[str, ...], tuple[str, ...]]


def parts(documents: list[str]) -> Iterator[tuple[str, list[int]]]:
    yield "set aside", [place for place, document in enumerate(documents) if fifth(document) == 0]
    yield "all", list(range(len(documents)))


def against(name: str, entries: list[Row], mentions: list[list[Row]], *kinds: Kind) -> Figures:
    # The editors say what the court did, which a dissent does not.
    given = [{row["treatment"] for row in rows if row["opinion"] != "dissent"} for rows in mentions]
    for ours, theirs in kinds:
        for part, places in parts([entry["citing"] for entry in entries]):
            found = {place for place in places if given[place].intersection(ours)}
            true = {place for place in places if entries[place]["label"] in theirs}
            yield f"{name}, {' or '.join(ours)}, {part}: F1", f"{Overlap.of(found, true).f1:.3f} of {len(true)}"


def overrulings(bench: Bench) -> Figures:
    entries = [{**row, "label": row["overruled"]} for row in bench.table("overruling/pairs.csv")]
    mentions = mentions_of_entries(bench, "overruling/opinions", entries, "cited_citations")
    yield from against("Congress's table", entries, mentions, (("overruled",), ("yes",)))


def american(bench: Bench) -> Figures:
    entries = [row for row in bench.table("treatment/scotus.csv") if row["label"] != "overruled"]
    mentions = mentions_of_entries(bench, "overruling/opinions", entries)
    yield from against("Free Law Project", entries, mentions, DOUBTING, REVERSING)


def canadian(bench: Bench) -> Figures:
    entries = [row for row in bench.table("canada/citations.csv") if row["label"] and row["dissent"] == "0"]
    yield from against("Canada", entries, mentions_of_entries(bench, "canada/reasons", entries), APPROVING, DOUBTING)


def outcomes(bench: Bench) -> Figures:
    appeals = bench.table("outcomes/outcomes.csv")
    read = {row["id"]: row["outcome"] for row in bench.stream("cases", bench.path("outcomes/text"), "--held-only")}
    is_right = [read.get(appeal["id"]) == appeal["outcome"] for appeal in appeals]
    for part, places in parts([appeal["id"] for appeal in appeals]):
        yield f"New Mexico, outcome, {part}: accuracy", share([is_right[place] for place in places])
