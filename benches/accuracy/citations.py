"""Citations, provisions, headers and sentences."""

import json
import re
import statistics
from xml.etree import ElementTree

from .bench import Bench, Figures, Overlap, grouped, key, keys, mentions_of_entries, share

BRITISH = {
    "ewca_civ_2025_673-original.xml": "ewca_civ_2025_673-enriched.xml",
    "ewhc-ch-2023-257_original.xml": "ewhc-ch-2023-257_enriched_stage_2.xml",
}


def edges(bench: Bench) -> Figures:
    """An edge is judged if Fowler and Jeon list both its cases."""
    reports = {row["caseid"]: row["usid"] for row in bench.table("fowler/judicial.csv")}
    listed = set(reports.values())
    opinions = {row["id"]: row["usid"] for row in bench.table("scotus/index.csv")}
    held = listed & set(opinions.values())
    true = {(reports[a], reports[b]) for a, b in bench.fields("fowler/allcites.txt") if reports[a] in held}
    found = set()
    for edge in bench.stream("export", bench.path("scotus/text")):
        citing, cited = (opinions.get(edge[end], key(edge[end])) for end in ("source", "target"))
        if citing in held and cited in listed and citing != cited:
            found.add((citing, cited))
    yield from Overlap.of(found, true).figures("Supreme Court, edges")


def years(bench: Bench) -> Figures:
    true = {row["usid"]: int(row["year"]) for row in bench.table("fowler/judicial.csv")}
    nodes = json.loads(bench.run("export", bench.path("scotus/text"), "--format", "json").stdout)["nodes"]
    ranges = [
        (true[key(node["id"])], *map(int, node["years"].split("/")))
        for node in nodes
        if "years" in node and key(node["id"]) in true
    ]
    yield "undated cases: the range holds the year", share([first <= year <= last for year, first, last in ranges])
    yield "undated cases: median width in years", f"{statistics.median(last - first for _, first, last in ranges):g}"


def british(bench: Bench) -> Figures:
    is_found = []
    for original, enriched in BRITISH.items():
        marked = set()
        for element in ElementTree.parse(bench.path(f"uk/enriched/{enriched}")).iterfind(".//{*}ref"):
            attributes = {name.rpartition("}")[2]: value for name, value in element.items()}
            if attributes.get("type") == "case":
                marked.add(attributes["canonical"])
        found = {it for row in bench.stream("cites", bench.path(f"uk/enriched/{original}")) for it in keys(row)}
        is_found += [key(citation) in found for citation in marked]
    yield "UK, references to cases: recall", share(is_found)


def is_named(found: str | None, true: str) -> bool:
    """Editors shorten names, so only the first four letters of each party's first long word must start a word."""

    def starts(name: str) -> list[str]:
        words = re.findall("[a-z]{4,}", re.sub("['’]", "", name.lower()))
        return [word[:4] for word in words if word not in ("matter", "parte")]

    wanted = {start for party in re.split(r" v\.? ", true, maxsplit=1) for start in starts(party)[:1]}
    return found is not None and wanted <= set(starts(found))


def canadian(bench: Bench) -> Figures:
    entries = bench.table("canada/citations.csv")
    mentions = mentions_of_entries(bench, "canada/reasons", entries)
    yield "Canada, cited cases found", share([bool(rows) for rows in mentions])
    named = [
        is_named(statistics.mode(row["name"] for row in rows), re.sub(r",? [\[(]?\d{4}.*", "", entry["cited"]))
        for entry, rows in zip(entries, mentions, strict=True)
        if rows
    ]
    yield "Canada, their names", share(named)


def indian(bench: Bench) -> Figures:
    """A marked span is found if a mention overlaps it."""
    marked = [json.loads(line) for line in bench.path("india-spans/sentences.jsonl").read_bytes().splitlines()]
    # Alone, a sentence would be read as a header.
    opening = "We have considered the submissions of both sides, and our reasons for this order are as follows. "
    folder = bench.folder({str(number): opening + sentence["text"] for number, sentence in enumerate(marked)})
    mentions = grouped(bench.stream("cites", folder, "--input", "documents", "--jurisdiction", "in"), "document")
    precedents, provisions = [], []
    for number, sentence in enumerate(marked):
        for kind, start, end in sentence["spans"]:
            first, last = start + len(opening), end + len(opening)
            there = [row for row in mentions[str(number)] if max(first, row["start"]) < min(last, row["end"])]
            words = sentence["text"][start:end]
            if kind == "PROVISION":
                provisions.append(any(row["kind"] == "statute" for row in there))
            # A precedent counts if it has a citation: a year and another digit.
            elif kind == "PRECEDENT" and re.search(r"\d{4}", words) and sum(map(str.isdigit, words)) > 4:
                precedents.append(any(row["kind"] == "case" and row["name"] and keys(row) for row in there))
    yield "India, precedents found with their names", share(precedents)
    yield "India, provisions found", share(provisions)


def headers(bench: Bench) -> Figures:
    index = bench.table("us-courts/index.csv")
    read = {row["id"]: row for row in bench.stream("cases", bench.path("us-courts/text"), "--held-only")}
    named, dated = [], []
    for true in index:
        case = read.get(true["id"], {})
        # A case without a name has its id for a label.
        named.append(case.get("label") != true["id"] and is_named(case.get("label"), true["name"]))
        dated.append((case.get("date") or "").startswith(true["date"]))
    yield "US courts, names", share(named)
    yield "US courts, dates", share(dated)


def sentences(bench: Bench) -> Figures:
    decisions = {}
    for name in ("intellectual_property", "scotus"):
        decisions.update(json.loads(bench.path(f"sentences/{name}.json").read_bytes()))

    def place(name: str, end: int) -> tuple[str, int]:
        while end and decisions[name]["text"][end - 1].isspace():
            end -= 1
        return name, end

    folder = bench.folder({name: decision["text"] for name, decision in decisions.items()})
    found = {place(row["document"], row["end"]) for row in bench.stream("split", folder, "--into", "sentences")}
    true = {place(name, span["end"]) for name, decision in decisions.items() for span in decision["annotations"]}
    yield from Overlap.of(found, true).figures("sentence ends")
