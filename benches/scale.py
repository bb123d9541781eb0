# /// script
# requires-python = ">=3.10"
# dependencies = ["tantivy"]
# ///
"""Measures lexgraph's wall time and peak memory on generated corpora and on a generated graph."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "target" / "release" / "lexgraph"

DOCUMENTS = 2743
MORE_DOCUMENTS = 100
REPEATS = 10
QUERIES = ["negligence of the carrier", "patent license agreement", "tax on the income of a trust", "lawful warrant"]

PHRASES = [f'"{phrase}"' for phrase in ["lawful warrant", "the patent", "tax on the income", "of the carrier"]]

CORPUS_JOBS = ["add", "add-again", "add-more", "info", "rank", "communities", "export", "show", "similar", "text", "search", "tantivy"]
GRAPH_JOBS = {
    "graph-pagerank": ["rank", "--by", "pagerank"],
    "graph-hits": ["rank", "--by", "authority,hub"],
    "graph-communities": ["communities"],
    "graph-betweenness": ["rank", "--by", "betweenness", "--samples", "100"],
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.{3 if self.seconds < 0.01 else 2 if self.seconds < 10 else 0}f} s, {self.megabytes:,.0f} MB"


def measured(command: list[str | Path]) -> tuple[Cost, str]:
    """One whole process, reading and writing included, and what it printed."""
    with tempfile.TemporaryFile("w+") as printed:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=printed, stderr=printed)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        printed.seek(0)
        call, text = " ".join(map(str, command)), printed.read()
    if process.returncode != 0:
        sys.exit(f"{call} ended with status {process.returncode}:\n{text}")
    cost = Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)
    print(f"{call}: {cost}", file=sys.stderr)
    return cost, text


def lexgraph(*arguments: str | Path) -> Cost:
    return measured([PROGRAM, *arguments])[0]


def tantivy(*arguments: str | Path) -> Cost:
    """Its time is that of the job alone, without starting Python or opening the index."""
    cost, seconds = measured([sys.executable, ROOT / "benches" / "tantivy_peer.py", *arguments])
    return cost._replace(seconds=float(seconds))


def median(costs: list[Cost]) -> Cost:
    return Cost(statistics.median(cost.seconds for cost in costs), statistics.median(cost.megabytes for cost in costs))


def generated(path: Path, *arguments: str | int) -> Path:
    """Makes a file or a folder unless it is there. It gets its name only once it is whole."""
    if not path.exists():
        partial = path.with_name(path.name + ".part")
        shutil.rmtree(partial, ignore_errors=True)
        generate = ["cargo", "bench", "--quiet", "--bench", "generate", "--"]
        subprocess.run([*generate, *map(str, arguments), partial], cwd=ROOT, check=True)
        partial.rename(path)
    return path


def corpus_rows(folder: Path, size: int, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, Cost | str]]:
    count = size * DOCUMENTS
    texts = generated(folder / f"corpus-{size}x", "corpus", count)
    corpus, output = folder / f"corpus-{size}x.lexgraph", folder / "result.csv"

    def file_size() -> str:
        return f"{sum(path.stat().st_size for path in folder.glob(corpus.name + '*')) / 1e6:,.0f} MB"

    if is_wanted("add") or not corpus.exists():
        for path in folder.glob(corpus.name + "*"):
            path.unlink()
        yield "`add`", lexgraph("add", corpus, texts)
        yield "the file's size after `add`", file_size()
    if is_wanted("add-again"):
        yield "`add`, with nothing new", lexgraph("add", corpus, texts)
    more = generated(folder / f"more-{size}x", "corpus", "--seed", 1, "--after", count, MORE_DOCUMENTS)
    if is_wanted("add-more"):
        yield f"`add`, {MORE_DOCUMENTS} more documents", lexgraph("add", corpus, more)
    for command in filter(is_wanted, ["info", "rank", "communities", "export"]):
        yield f"`{command}`", lexgraph(command, corpus, "-o", output)
    cases = [f"d{count * (place + 1) // (REPEATS + 2):07}" for place in range(REPEATS + 1)]
    for job, (command, *options), values in [
        ("show", ["show", "--case"], cases),
        ("similar", ["similar", "--to"], cases),
        ("text", ["similar", "--text"], QUERIES),
        ("search", ["search", "--top", "10", "--for"], PHRASES),
    ]:
        if is_wanted(job):
            first, *later = [lexgraph(command, corpus, *options, value) for value in values]
            yield f"`{command} {options[-1]}`, first", first
            yield f"`{command} {options[-1]}`, median of {len(later)} others", median(later)
    output.unlink(missing_ok=True)
    if is_wanted("tantivy"):
        with tempfile.TemporaryDirectory(dir=folder) as index:
            yield "tantivy: add", tantivy(index, "--add", texts)
            yield "tantivy: its size", f"{sum(path.stat().st_size for path in Path(index).iterdir()) / 1e6:,.0f} MB"
            yield f"tantivy: {MORE_DOCUMENTS} more documents", tantivy(index, "--add", more)
            yield "tantivy: a phrase, median", median([tantivy(index, "--search", phrase) for phrase in PHRASES])


def graph_rows(folder: Path, nodes: int, edges: int, jobs: list[str]) -> Iterator[tuple[str, Cost | str]]:
    graph, output = generated(folder / f"graph-{nodes}-{edges}.edges", "graph", nodes, edges), folder / "result.csv"
    for job in jobs:
        yield f"`{' '.join(GRAPH_JOBS[job])}`", lexgraph(*GRAPH_JOBS[job], graph, "-o", output)
    output.unlink(missing_ok=True)


def print_table(columns: dict[str, Iterable[tuple[str, Cost | str]]]) -> None:
    cells = [dict(column) for column in columns.values()]
    jobs = dict.fromkeys(job for column in cells for job in column)
    rows = [[job, *(str(column.get(job, "")) for column in cells)] for job in jobs]
    for row in [["job", *columns], ["---"] * (1 + len(columns)), *rows]:
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def main() -> None:
    everything = [*CORPUS_JOBS, *GRAPH_JOBS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the data is made, or found from an earlier run")
    parser.add_argument("--sizes", default="1,10,100", help=f"of the corpora, in multiples of {DOCUMENTS:,} documents")
    parser.add_argument("--graph", type=int, nargs=2, default=[10_000_000, 100_000_000], metavar=("NODES", "EDGES"))
    parser.add_argument("--only", metavar="JOB,…", help=f"some of {', '.join(everything)}; or corpus, or graph")
    given = parser.parse_args()
    groups = {"corpus": CORPUS_JOBS, "graph": list(GRAPH_JOBS)}
    jobs = [job for name in given.only.split(",") for job in groups.get(name, [name])] if given.only else everything
    if unknown := [job for job in jobs if job not in everything]:
        parser.error(f"there is no job {unknown[0]}")
    if not all(size.isdecimal() and int(size) > 0 for size in given.sizes.split(",")):
        parser.error("--sizes takes whole numbers, such as 1,10")
    folder = given.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    if any(job in CORPUS_JOBS for job in jobs):
        sizes = map(int, given.sizes.split(","))
        print_table({f"{size * DOCUMENTS:,} documents": corpus_rows(folder, size, jobs.__contains__) for size in sizes})
    if graph_jobs := [job for job in GRAPH_JOBS if job in jobs]:
        nodes, edges = given.graph
        print_table({f"{nodes:,} nodes, {edges:,} edges": graph_rows(folder, nodes, edges, graph_jobs)})


if __name__ == "__main__":
    main()
