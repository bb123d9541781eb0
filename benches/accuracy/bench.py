"""What the groups share: the program, the data, and ways to count."""

import csv
import json
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]

Row = dict[str, Any]
Figures = Iterator[tuple[str, float | str]]


class MissingData(Exception):
    pass


class RunFailed(Exception):
    pass


@dataclass
class Bench:
    program: str
    data: Path
    scratch: Path

    def path(self, name: str) -> Path:
        if not (self.data / name).exists():
            raise MissingData(self.data / name)
        return self.data / name

    def table(self, name: str) -> list[Row]:
        # The Supreme Court Database is not UTF-8, but the columns that are used are ASCII.
        with self.path(name).open(newline="", encoding="utf-8", errors="replace") as file:
            return list(csv.DictReader(file))

    def fields(self, name: str) -> list[list[str]]:
        return [line.split() for line in self.path(name).read_text(encoding="utf-8").splitlines() if line.strip()]

    def folder(self, texts: Mapping[str, str]) -> Path:
        """A new folder with a file for each id. Line ends are kept, so that offsets hold."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        for name, text in texts.items():
            (folder / f"{name}.txt").write_text(text, encoding="utf-8", newline="")
        return folder

    def labels(self, classes: Mapping[str, str]) -> Path:
        path = self.folder({}) / "labels.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("id", "class"), *classes.items()])
        return path

    def run(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        call = [self.program, *map(str, arguments)]
        done = subprocess.run(call, check=False, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise RunFailed(f"`{' '.join(call[:12])}` failed: {done.stderr.strip()}")
        return done

    def stream(self, *arguments: object) -> Iterator[Row]:
        """A command's rows, one at a time, since there may be millions."""
        path = self.folder({}) / "rows.jsonl"
        self.run(*arguments, "-o", path)
        with path.open("rb") as file:
            yield from map(json.loads, file)
        path.unlink()

    def rows(self, *arguments: object) -> list[Row]:
        return list(self.stream(*arguments))

    def said(self, pattern: str, *arguments: object) -> list[str]:
        """The groups of a pattern in what a command says on standard error."""
        notes = self.run(*arguments).stderr
        if not (found := re.search(pattern, notes, re.MULTILINE | re.DOTALL)):
            raise RunFailed(f"`{arguments[0]}` said nothing like {pattern!r}")
        return list(found.groups())


class Overlap(NamedTuple):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, found: set[Any], true: set[Any]) -> "Overlap":
        right = len(found & true)
        if not right:
            return cls(0, 0, 0)
        return cls(right / len(found), right / len(true), 2 * right / (len(found) + len(true)))

    def figures(self, name: str) -> Figures:
        for measure, value in zip(("precision", "recall", "F1"), self, strict=True):
            yield f"{name}: {measure}", value


def share(answers: Sequence[bool]) -> str:
    return f"{sum(answers) / len(answers):.3f} of {len(answers):,}" if answers else "–"


def grouped(rows: Iterable[Row], column: str) -> defaultdict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def key(citation: str) -> str:
    """Publishers differ in their dots and spaces: `259 U.S. 188` becomes Fowler and Jeon's `259US188`."""
    return "".join(letter for letter in citation.upper() if letter.isascii() and letter.isalnum())


def keys(mention: Row) -> set[str]:
    return {key(citation) for citation in [mention["authority"], *mention["aliases"]] if citation}


def mentions_of_entries(bench: Bench, source: str, entries: list[Row], column: str = "cited") -> list[list[Row]]:
    """For each entry of an editor's list, the mentions in its `citing` document whose citation stands in it."""
    cases = grouped((row for row in bench.stream("cites", bench.path(source)) if row["kind"] == "case"), "document")

    def mentions(entry: Row) -> list[Row]:
        pieces = [key(piece) for piece in re.split("[;|]", entry[column])]

        def is_listed(citation: str) -> bool:
            # A very short citation could stand within a piece by chance.
            return any(citation in piece if len(citation) > 5 else citation == piece for piece in pieces)

        return [row for row in cases[entry["citing"]] if any(map(is_listed, keys(row)))]

    return [mentions(entry) for entry in entries]


def issue_codes(bench: Bench, column: str) -> dict[str, str]:
    """A column of the Supreme Court Database, by Fowler and Jeon's id, for the cases that have an edge."""
    codes = {key(row["usCite"]): row[column] for row in bench.table("fowler/scdb.csv") if row[column].isdigit()}
    linked = {case for edge in bench.fields("fowler/allcites.txt") for case in edge}
    cases = bench.table("fowler/judicial.csv")
    return {row["caseid"]: codes[row["usid"]] for row in cases if row["caseid"] in linked and row["usid"] in codes}
