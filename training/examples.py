"""Gathers the examples that the reader of treatment is trained on."""

import csv
import hashlib
import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).resolve().parent
Features = NDArray[np.uint32]

# Where each set of labels.csv lies in the folder of data.
SETS = {
    "scotus": "scotus/text",
    "overruling": "overruling/opinions",
    "us-courts": "us-courts/text",
    "outcomes": "outcomes/text",
    "canada": "canada/reasons",
    "canada-reports": "canada/full",
    "irled": "irled/prior",
    "india-pairs": "india-pairs/documents",
    "uk": "uk/ewca-civ-2020",
    "strasbourg": "strasbourg/text",
}

# Editors do not part these two as we do.
PRINTED = {"applied": ["applied", "followed"], "followed": ["applied", "followed"]}

FALLS = ["overruled", "reported"]

# {A} is the case that a passage's label is about.
CASES = {
    "{A}": "Holt v. Marsh, 300 F.2d 10 (2d Cir. 1962)",
    "{B}": "Vale v. Ames, 310 F.2d 20 (2d Cir. 1963)",
    "{C}": "Kent v. Lyle, 320 F.2d 30 (2d Cir. 1964)",
}

# Casetext's sentences are in small letters, in which no citation is found, so each is replaced by an invented one.
VOLUME = r"\d+ [a-z][a-z0-9.' ]{1,22}? \d+(?:, \d+(?:-\d+)?(?! [a-z]{1,6}\.))*"
SMALL_CITATION = re.compile(
    rf"(?:(?:\S+ v\.?|in re|ex parte) (?:[^,;()]{{1,50}}(?:, inc\.)?),? (?:\([^()]*\d{{4}}\),? )?)"
    rf"{VOLUME}(?:, {VOLUME})*(?: ?\([^()]*\d{{4}}[^()]{{0,25}}\))?"
)


class Pair(NamedTuple):
    document: str
    printed: str | None
    shared: Features
    spans: list[tuple[int, int]]
    mentions: list[Features]


@dataclass
class Example:
    """The label is one of `labels`, at the mention `place` or, without one, at any."""

    source: str
    pair: Pair
    labels: list[str]
    place: int | None = None


def fifth(document: str) -> int:
    """Fifth 0 of every set is set aside, and never trained on."""
    return int(hashlib.sha256(document.encode()).hexdigest(), 16) % 5


def pairs(program: Path, source: Path, scratch: Path) -> dict[str, list[Pair]]:
    subprocess.run([program, source, scratch / "pairs"], check=True)
    features, at = np.fromfile(scratch / "pairs.bin", "<u4"), 0
    found = defaultdict(list)
    for row in map(json.loads, (scratch / "pairs").read_text().splitlines()):
        parts = []
        for count in [row["shared"], *(mention[2] for mention in row["mentions"])]:
            parts.append(features[at : at + count])
            at += count
        spans = [(start, end) for start, end, _ in row["mentions"]]
        found[row["document"]].append(Pair(row["document"], row["printed"], parts[0], spans, parts[1:]))
    return found


def at_span(source: str, among: list[Pair], start: int, end: int, label: str) -> Iterator[Example]:
    for pair in among:
        for place, span in enumerate(pair.spans):
            if span[0] < end and start < span[1]:
                # Those who labelled saw only some of a much-cited case's mentions, and a fall may be told in several.
                yield Example(source, pair, [label], None if len(pair.spans) > 4 or label in FALLS else place)
                return


def of_judgments(program: Path, data: Path, scratch: Path) -> Iterator[Example]:
    """The model-labelled pairs, and those of the lists that reports print."""
    with open(HERE / "labels.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    for name, folder in SETS.items():
        found = pairs(program, data / folder, scratch)
        for row in (row for row in rows if row["set"] == name):
            yield from at_span("labelled", found[row["document"]], int(row["start"]), int(row["end"]), row["label"])
        for pair in (pair for of_document in found.values() for pair in of_document):
            if pair.printed is not None and pair.printed not in ("affirmed", "reversed"):
                yield Example(f"printed in {name}", pair, PRINTED.get(pair.printed, [pair.printed]))


def of_texts(program: Path, texts: list[str], scratch: Path) -> list[list[Pair]]:
    # A first paragraph keeps each text from being read as a header.
    lead = "The parties have been heard, and the questions that they raise are answered in turn below.\n\n"
    lines = (json.dumps({"id": f"t{number}", "text": lead + text}) for number, text in enumerate(texts))
    (scratch / "texts.jsonl").write_text("\n".join(lines))
    found = pairs(program, scratch / "texts.jsonl", scratch)

    def shifted(pair: Pair) -> Pair:
        return pair._replace(spans=[(start - len(lead), end - len(lead)) for start, end in pair.spans])

    return [list(map(shifted, found[f"t{number}"])) for number in range(len(texts))]


def of_passages(program: Path, scratch: Path) -> Iterator[Example]:
    """The invented passages. In each, any case but {A} is only cited."""
    rows = [line.split(" | ") for line in (HERE / "passages.txt").read_text().splitlines() if line[:1].isalpha()]
    texts = [re.sub("{[ABC]}", lambda mark: CASES[mark[0]], text) for _, text in rows]
    for (label, _), text, found in zip(rows, texts, of_texts(program, texts, scratch), strict=True):
        for pair in found:
            is_first = "Holt" in text[slice(*pair.spans[0])]
            yield Example("invented", pair, [label.strip() if is_first else "cited"])


def of_casetext(program: Path, data: Path, scratch: Path) -> Iterator[Example]:
    """A sentence that overrules does not say which case, so only those with one case are used."""
    with open(data / "treatment/overruling-sentences.csv", newline="", encoding="utf-8") as file:
        rows = [(row["label"] == "1", row["sentence1"].replace('""', '"')) for row in csv.DictReader(file)]
    replaced = [(overrules, *SMALL_CITATION.subn(CASES["{A}"], text)) for overrules, text in rows]
    kept = [(overrules, text) for overrules, text, count in replaced if count == 1 or count and not overrules]
    for (overrules, _), found in zip(kept, of_texts(program, [text for _, text in kept], scratch), strict=True):
        others = ["cited", "applied", "followed", "distinguished", "criticized"]
        for pair in found if len(found) == 1 else []:
            yield Example("casetext", pair, FALLS if overrules else others)


def gather(program: Path, data: Path, scratch: Path) -> list[Example]:
    return [*of_judgments(program, data, scratch), *of_passages(program, scratch), *of_casetext(program, data, scratch)]
