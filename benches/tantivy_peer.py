# /// script
# requires-python = ">=3.10"
# dependencies = ["tantivy"]
# ///
"""Adds a folder of texts to a tantivy index, or searches it, and prints the seconds that tantivy took."""

import argparse
import itertools
import json
import re
import time
from collections.abc import Iterator
from pathlib import Path

import tantivy

WRITER_BYTES = 256_000_000


def word_pairs(text: str) -> str:
    """Each two neighbours as one term, as similarity needs them. Words of under four letters stand in for stop words."""
    return " ".join(f"{a[:7]}_{b[:7]}" for a, b in itertools.pairwise(re.findall(r"[a-z]{4,}", text.lower())))


def texts(folder: Path) -> Iterator[str]:
    yield from (path.read_text() for path in sorted(folder.rglob("*.txt")))
    for path in sorted(folder.rglob("*.jsonl")):
        yield from (json.loads(line)["text"] for line in path.read_text().splitlines())


def add(index: tantivy.Index, folder: Path, with_pairs: bool) -> float:
    pairs = [word_pairs(text) for text in texts(folder)] if with_pairs else itertools.repeat("")
    start, writer = time.perf_counter(), index.writer(WRITER_BYTES)
    for text, of_text in zip(texts(folder), pairs, strict=False):
        writer.add_document(tantivy.Document(text=text, pairs=of_text))
    writer.commit()
    writer.wait_merging_threads()
    return time.perf_counter() - start


def search(index: tantivy.Index, query: str) -> float:
    start, searcher = time.perf_counter(), index.searcher()
    for _, address in searcher.search(index.parse_query(query, ["text"]), 10).hits:
        searcher.doc(address)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path, help="the index's folder, which is made if need be")
    parser.add_argument("--add", type=Path, metavar="FOLDER")
    parser.add_argument("--pairs", action="store_true", help="also index pairs of words, which are made untimed")
    parser.add_argument("--search", metavar="QUERY")
    given = parser.parse_args()
    schema = tantivy.SchemaBuilder().add_text_field("text", stored=True, tokenizer_name="en_stem")
    schema = schema.add_text_field("pairs", tokenizer_name="whitespace", index_option="freq")
    given.index.mkdir(exist_ok=True)
    index = tantivy.Index(schema.build(), path=str(given.index))
    print(add(index, given.add, given.pairs) if given.add else search(index, given.search))


if __name__ == "__main__":
    main()
