"""The methods of `similar`, against experts, against what courts cited, and against labels in networks."""

from collections import Counter
from collections.abc import Mapping

from .bench import Bench, Figures, grouped, issue_codes

METHODS = [
    *("hybrid", "tfidf", "bm25", "passages", "lsa", "lda", "word2vec"),
    "word2vec --cbow",
    *("doc2vec", "concepts", "summary", "themes", "citing-text", "statutes"),
    *(f"taxonomy --measure {measure}" for measure in ("path", "wu-palmer", "resnik", "lin")),
    *("walks", "diffusion", "coupling", "cocitation", "node2vec"),
]
NETWORK_METHODS = ["hybrid", "diffusion", "coupling", "cocitation", "node2vec"]

SIGNALS = ["named", "citations", "citing-text", "spreading", "statutes"]
LEFT_OUT = ["named", "named,citations", *SIGNALS[2:], ",".join(SIGNALS)]

JUDGED = 10


def experts(bench: Bench) -> Figures:
    call = "evaluate", bench.path("india-pairs/documents"), "--pairs", bench.path("india-pairs/scores.csv")
    for method in METHODS:
        [row] = bench.rows(*call, "--method", *method.split())
        yield f"`{method}`: Pearson's r", "–" if row["pearson"] is None else row["pearson"]


def retrieval(bench: Bench, variants: list[str]) -> Figures:
    # The set's mark for a removed citation is no word of the judgment.
    texts = {path.stem: path.read_text("utf-8", "replace") for path in bench.path("irled/queries").glob("*.txt")}
    queries = bench.folder({name: text.replace("[?CITATION?]", "") for name, text in texts.items()})
    call = "evaluate", bench.path("irled/prior"), "--query", queries, "--relevant", bench.path("irled/relevant.csv")
    for variant in variants:
        [row] = bench.rows(*call, "--method", *variant.split())
        yield f"`{variant}`: mean average precision", row["map"]


def irled(bench: Bench) -> Figures:
    return retrieval(bench, METHODS)


def signals(bench: Bench) -> Figures:
    return retrieval(bench, [f"hybrid --without {signals}" for signals in LEFT_OUT])


def shared_labels(bench: Bench, name: str, edges: str, labels: Mapping[str, set[str]], *options: str) -> Figures:
    """Of the first ten labelled nodes among a node's 100 best, the share with a label of its own. A gap is wrong."""
    source = bench.path(edges)
    queries = labels.keys() & {row["id"] for row in bench.stream("rank", source, "--by", "degree")}
    for method in NETWORK_METHODS:
        judged: Counter[str] = Counter()
        right = 0
        for row in bench.stream("similar", source, "--all", "--top", 100, "--method", method, *options):
            query, match = row["query"], row["id"]
            if query in queries and match in queries and judged[query] < JUDGED:
                judged[query] += 1
                right += not labels[query].isdisjoint(labels[match])
        yield f"{name}, `{method}`: precision at {JUDGED}", right / (JUDGED * len(queries))


def supreme_court(bench: Bench) -> Figures:
    issues = {case: {issue} for case, issue in issue_codes(bench, "issue").items()}
    return shared_labels(bench, "Supreme Court", "fowler/allcites.txt", issues)


def court_of_justice(bench: Bench) -> Figures:
    cases = grouped((row for row in bench.table("cjeu/subjects.csv") if row["subject"]), "source")
    subjects = {case: {row["subject"] for row in rows} for case, rows in cases.items()}
    return shared_labels(bench, "Court of Justice", "cjeu/all_cases_citations.csv", subjects)


def benchmark(bench: Bench, name: str, *options: str) -> Figures:
    labels = {node: set(rest) for node, *rest in bench.fields(f"benchmarks/{name.lower()}.labels")}
    return shared_labels(bench, name, f"benchmarks/{name.lower()}.edges", labels, *options)


def cora(bench: Bench) -> Figures:
    return benchmark(bench, "Cora")


def blogcatalog(bench: Bench) -> Figures:
    return benchmark(bench, "BlogCatalog", "--undirected")
