"""The check of a draft, against the Supreme Court's opinions."""

import itertools
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .bench import Bench, Figures, share

FAULTS = ["misquoted", "unknown", "wrong_name", "wrong_pin", "wrong_year"]
EACH = 20
QUOTED_WORDS = 12


@dataclass
class Quotation:
    words: list[str]
    name: str
    volume: int
    page: int
    pin: int
    year: int

    def __str__(self) -> str:
        citation = f"{self.name}, {self.volume} U.S. {self.page}, {self.pin} ({self.year})"
        return f"As this Court put it, “{' '.join(self.words)}.” {citation}.\n\n"

    def spoilt(self, fault: str, stranger: str) -> "Quotation":
        return {
            "ok": self,
            "misquoted": replace(self, words=[*self.words[:5], "seldom", "wisely", *self.words[7:]]),
            "unknown": replace(self, name="Harnley v. Bexmoor", volume=self.volume + 300, year=self.year + 90),
            "wrong_name": replace(self, name=stranger),
            "wrong_pin": replace(self, pin=self.pin + 200),
            "wrong_year": replace(self, year=self.year - 5),
        }[fault]


def quotations(bench: Bench) -> Iterator[Quotation]:
    """Words from the last marked page of opinions in random order. No two have a party in common."""
    cases = bench.rows("cases", bench.path("scotus/text"), "--held-only")
    random.Random(0).shuffle(cases)
    seen: set[str] = set()
    for case in cases:
        parties = re.fullmatch(r"(\w+) v\. (\w+)", case["label"])
        report = re.fullmatch(r"(\d+) U\.S\. (\d+)", case["citation"] or "")
        if not (parties and report and case["date"]) or seen.intersection(parties.groups()):
            continue
        text = bench.path(f"scotus/text/{case['id']}.txt").read_text(encoding="utf-8")
        *before, last = re.split(r"\*(\d+)", text)
        run = re.search(rf"(?<= )(?:[a-z]+ ){{{QUOTED_WORDS}}}", last)
        volume, page = map(int, report.groups())
        if before and run and page <= int(before[-1]) < page + 100:
            seen.update(parties.groups())
            yield Quotation(run[0].split(), case["label"], volume, page, int(before[-1]), int(case["date"][:4]))


def planted(bench: Bench) -> Figures:
    plan = ["ok", *FAULTS] * EACH
    brief, spans = "The petitioner asks the Court to consider the decisions that are quoted below.\n\n", []
    for fault, (quotation, other) in zip(plan, itertools.pairwise(quotations(bench)), strict=False):
        paragraph = str(quotation.spoilt(fault, other.name))
        spans.append((fault, range(len(brief), len(brief) + len(paragraph))))
        brief += paragraph
    rows = bench.rows("check", bench.path("scotus/text"), "--draft", bench.folder({"brief": brief}) / "brief.txt")
    findings = [(fault, {row["finding"] for row in rows if row["start"] in span}) for fault, span in spans]
    yield "planted faults that get their name", share([fault in found for fault, found in findings if fault != "ok"])
    sound = [found for fault, found in findings if fault == "ok"]
    yield "sound paragraphs that pass", share([bool(found) and found.isdisjoint(FAULTS) for found in sound])


def opinions(bench: Bench) -> Figures:
    source = bench.path("scotus/text")
    drafts = random.Random(0).sample(sorted(source.iterdir()), 100)
    rows = bench.rows("check", source, *(f"--draft={draft}" for draft in drafts))
    faults = sum(row["finding"] in FAULTS for row in rows)
    yield f"{len(drafts)} opinions as drafts: findings that are faults", f"{faults} of {len(rows):,}"
