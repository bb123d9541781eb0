# /// script
# requires-python = ">=3.10"
# dependencies = [
#     "bm25s", "eyecite", "fastnode2vec", "gensim", "hyperscan", "igraph", "networkit", "PyStemmer",
#     "onnxruntime", "rustworkx", "scikit-learn", "tokenizers<1",
# ]
# ///
"""Times lexgraph's whole process against each peer's kernel, in one run. docs/performance.md has the method."""

import argparse
import csv
import io
import itertools
import logging
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "lexgraph"


class Race(NamedTuple):
    job: str
    ours: float
    peer: str
    theirs: float


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def lexgraph(*arguments: str | Path) -> float:
    """The better of two runs, reading and writing included."""
    with tempfile.TemporaryDirectory() as folder:
        call = [PROGRAM, *arguments, "-o", Path(folder, "report" if arguments[0] == "report" else "result.csv")]
        return min(seconds(lambda: subprocess.run(call, check=True, capture_output=True)) for _ in range(2))


def numbered_edges(path: Path) -> tuple[int, list[tuple[int, int]]]:
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(name, len(numbers)) for name in row.split()] for row in path.read_text().splitlines()]
    return len(numbers), sorted({(row[0], row[1]) for row in rows if row and row[0] != row[1]})


def betweenness(path: Path) -> Iterator[Race]:
    import igraph
    import rustworkx

    count, edges = numbered_edges(path)
    undirected = igraph.Graph(count, edges).simplify()
    sample = random.Random(0).sample(range(count), max(1, count // 10))
    scaled = seconds(lambda: undirected.betweenness(sources=sample)) * count / len(sample)
    yield Race("betweenness, undirected", lexgraph("rank", path, "--by=betweenness", "--undirected"), "igraph", scaled)
    directed = rustworkx.PyDiGraph()
    directed.extend_from_edge_list(edges)
    theirs = seconds(lambda: rustworkx.betweenness_centrality(directed))
    yield Race("betweenness, directed", lexgraph("rank", path, "--by=betweenness"), "rustworkx", theirs)


def closeness(path: Path) -> Iterator[Race]:
    from networkit import Graph, centrality

    count, edges = numbered_edges(path)
    for kind, flags in ("undirected", ["--undirected"]), ("directed", []):
        graph = Graph(count, directed=not flags)
        for citing, cited in edges:
            graph.addEdge(cited, citing)  # NetworKit measures outgoing distances
        graph.removeMultiEdges()
        theirs = seconds(centrality.Closeness(graph, True, centrality.ClosenessVariant.GENERALIZED).run)
        yield Race(f"closeness, {kind}", lexgraph("rank", path, "--by=closeness", *flags), "NetworKit", theirs)


def communities(path: Path) -> Iterator[Race]:
    import igraph

    graph = igraph.Graph(*numbered_edges(path)).simplify()
    random.seed(0)
    theirs = statistics.median(seconds(lambda: graph.community_leiden("modularity", n_iterations=-1)) for _ in range(3))
    yield Race("Leiden", lexgraph("communities", path, "--undirected"), "igraph", theirs)


def weighted(folder: Path) -> Iterator[Race]:
    """Path measures of the opinions' citations, weighted by their mentions."""
    import igraph

    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "edges.csv")
        subprocess.run([PROGRAM, "export", folder, "--flatten", "--weighted", "-o", path], check=True)
        with path.open(encoding="utf-8", newline="") as file:
            rows = [(row["source"], row["target"], float(row["weight"])) for row in csv.DictReader(file)]
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("source", "target", "weight"), *rows])
        ours = {measure: lexgraph("rank", path, "--undirected", "--by", measure) for measure in ("closeness", "betweenness")}
    graph = igraph.Graph.TupleList(rows, weights=True).simplify(combine_edges="sum")
    count, lengths = graph.vcount(), [1 / weight for weight in graph.es["weight"]]
    sample = random.Random(0).sample(range(count), min(count, 500))
    theirs = {
        "closeness": seconds(lambda: graph.closeness(sample, weights=lengths)),
        "betweenness": seconds(lambda: graph.betweenness(sources=sample, weights=lengths)),
    }
    for measure, own in ours.items():
        yield Race(f"{measure}, weighted", own, "igraph", theirs[measure] * count / len(sample))


def node2vec(path: Path) -> Iterator[Race]:
    import fastnode2vec

    named = [(str(a), str(b)) for a, b in numbered_edges(path)[1]]
    graph = fastnode2vec.Graph(named, directed=False, weighted=False, verbose=False)
    model = fastnode2vec.Node2Vec(graph, dim=128, walk_length=80, window=10, workers=os.cpu_count(), negative=5)
    model.generate_random_walk(0)  # compiles the walker before the clock starts
    theirs = seconds(lambda: model.train(epochs=10, verbose=False))
    yield Race("node2vec", lexgraph("embed", path, "--undirected"), "fastnode2vec", theirs)


def texts_in(folder: Path) -> list[str]:
    return [path.read_text(encoding="utf-8", errors="replace") for path in sorted(folder.rglob("*.txt"))]


def citations(folder: Path) -> Iterator[Race]:
    import eyecite

    logging.getLogger("eyecite").setLevel(logging.CRITICAL)
    texts = texts_in(folder)
    tokenizer = eyecite.tokenizers.HyperscanTokenizer()

    def find_in(sample: list[str]) -> None:
        for text in sample:
            eyecite.get_citations(text, tokenizer=tokenizer)

    find_in(texts[:1])  # compiles the patterns before the clock starts
    tenth = texts[::10]
    scaled = seconds(lambda: find_in(tenth)) * len("".join(texts)) / len("".join(tenth))
    yield Race("text to citation network", lexgraph("export", folder), "eyecite", scaled)
    yield Race("the whole report", lexgraph("report", folder), "eyecite, citations alone", scaled)


def terms(folder: Path) -> Iterator[Race]:
    import Stemmer
    from sklearn.feature_extraction import text as sklearn_text

    texts, stemmer = texts_in(folder), Stemmer.Stemmer("english", maxCacheSize=1 << 18)
    word, full_stop = re.compile("[a-z][a-z]+"), re.compile(r"[.?!]\s+(?=[A-Z])")

    def analyse(sentence: str) -> object:
        return stemmer.stemWords(set(word.findall(sentence.lower())) - sklearn_text.ENGLISH_STOP_WORDS)

    def shared_sentences() -> object:
        vectorizer = sklearn_text.CountVectorizer(analyzer=analyse, binary=True, min_df=4)
        occurs = vectorizer.fit_transform([sentence for text in texts for sentence in full_stop.split(text)])
        return occurs.T.dot(occurs)

    ours = lexgraph("export", folder, "--network=terms")
    yield Race("text to term network", ours, "scikit-learn", seconds(shared_sentences))


def search(folder: Path, drafts: Path) -> Iterator[Race]:
    import bm25s
    import Stemmer

    texts, queries, stemmer = texts_in(folder), texts_in(drafts), Stemmer.Stemmer("english")

    def with_bigrams(documents: list[str]) -> list[list[str]]:
        stems = bm25s.tokenize(documents, stopwords="en", stemmer=stemmer, return_ids=False, show_progress=False)
        return [own + [f"{a} {b}" for a, b in itertools.pairwise(own)] for own in stems]

    def index_and_ask() -> object:
        index = bm25s.BM25()
        index.index(with_bigrams(texts), show_progress=False)
        return index.retrieve(with_bigrams(queries), k=min(1000, len(texts)), n_threads=-1, show_progress=False)

    theirs = seconds(index_and_ask)
    for method in "hybrid", "bm25":
        ours = lexgraph("similar", folder, "--query", drafts, "--top=1000", "--method", method)
        yield Race(f"index and search, {method}", ours, "bm25s", theirs)


def topics(folder: Path) -> Iterator[Race]:
    """The trained methods of similarity. The peers get lexgraph's stems, ready made."""
    from gensim.models import Word2Vec, doc2vec

    split = subprocess.run([PROGRAM, "split", folder, "--into=sentences"], check=True, capture_output=True, text=True)
    stems: dict[str, list[str]] = {}
    for row in csv.DictReader(io.StringIO(split.stdout)):
        stems.setdefault(row["document"], []).extend(row["stems"].split("; "))
    # gensim drops the words past the first 10,000 of a text.
    pieces = [(words[at : at + 5000], [name]) for name, words in stems.items() for at in range(0, len(words), 5000)]
    tagged = [doc2vec.TaggedDocument(*piece) for piece in pieces]
    shared = {"vector_size": 128, "window": 5, "min_count": 2, "workers": os.cpu_count()}
    theirs = {
        "doc2vec": seconds(lambda: doc2vec.Doc2Vec(tagged, dm=1, epochs=20, **shared)),
        "word2vec": seconds(lambda: Word2Vec([piece[0] for piece in pieces], sg=1, epochs=10, **shared)),
    }
    for method, peers_time in theirs.items():
        yield Race(method, lexgraph("similar", folder, "--to", next(iter(stems)), "--method", method), "gensim", peers_time)


def transformer(folder: Path) -> Iterator[Race]:
    """The peer gets its tokens ready made, in full chunks."""
    import numpy
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download("Xenova/all-MiniLM-L6-v2", "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokens = [token for text in texts_in(folder) for token in tokenizer.encode(text).ids]
    chunks = numpy.array(tokens[: len(tokens) // 256 * 256], dtype=numpy.int64).reshape(-1, 1, 256)
    session = onnxruntime.InferenceSession(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))
    masks = {"attention_mask": numpy.ones_like(chunks[0]), "token_type_ids": numpy.zeros_like(chunks[0])}
    theirs = seconds(lambda: [session.run(None, {"input_ids": chunk, **masks})[0].mean(1) for chunk in chunks])
    yield Race("transformer", lexgraph("similar", folder, "--text=tax", "--method=transformer"), "ONNX Runtime", theirs)


def classify(folder: Path, labels: Path) -> Iterator[Race]:
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.model_selection import StratifiedKFold, cross_val_predict
    from sklearn.svm import LinearSVC

    with labels.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))[1:]
    texts = [(folder / f"{row[0]}.txt").read_text(encoding="utf-8", errors="replace") for row in rows]

    def ten_folds(model: object) -> object:
        features = TfidfVectorizer(sublinear_tf=True, min_df=2, stop_words="english").fit_transform(texts)
        folds = StratifiedKFold(10, shuffle=True, random_state=0)
        return cross_val_predict(model, features, [row[1] for row in rows], cv=folds, n_jobs=-1)

    ours = lexgraph("classify", folder, "--labels", labels)
    yield Race("classify, ten folds", ours, "scikit-learn", seconds(lambda: ten_folds(LinearSVC())))
    ours = lexgraph("classify", folder, "--labels", labels, "--model=forest")
    yield Race("random forest, ten folds", ours, "scikit-learn", seconds(lambda: ten_folds(RandomForestClassifier())))


def generated_inputs(folder: Path) -> tuple[Path, Path]:
    """A citation network of 10,000 cases, and the fixtures 200 times over, each copy without its header."""
    chance = random.Random(0)
    rows = (f"{case} {int(case * chance.random() ** 2)}\n" for case in range(1, 10_000) for _ in range(8))
    (folder / "network.edges").write_text("".join(rows))
    (folder / "opinions").mkdir()
    for number, text in enumerate(texts_in(ROOT / "fixtures") * 200):
        (folder / "opinions" / f"{number}.txt").write_text(text.split("\n\n", 1)[1], encoding="utf-8")
    return folder / "network.edges", folder / "opinions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="An input that is not given is generated.")
    parser.add_argument("--network", type=Path, help="a 'citing cited' edge list, for the centralities")
    parser.add_argument("--embed", type=Path, help="an edge list, for node2vec")
    parser.add_argument("--opinions", type=Path, help="a folder of UTF-8 .txt opinions")
    parser.add_argument("--search", type=Path, nargs=2, metavar=("CASES", "DRAFTS"), help="two folders of .txt files")
    parser.add_argument("--classify", type=Path, nargs=2, metavar=("TEXTS", "LABELS"), help=".txt files; id,class")
    parser.add_argument("--topics", type=Path, help="a folder of under 1.5 million stems, for doc2vec and word2vec")
    parser.add_argument("--transformer", type=Path, help="a folder of a few dozen .txt opinions")
    parser.add_argument("--only", help="one race, by the name of its function")
    given = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--features=transformer"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        edges, texts = generated_inputs(Path(scratch))
        network, opinions = given.network or edges, given.opinions or texts
        print("| job | lexgraph | peer | peer's time | ratio |\n| --- | --- | --- | --- | --- |")
        searched, drafts = given.search or (texts, ROOT / "fixtures")
        everything = {
            "betweenness": betweenness(network),
            "closeness": closeness(network),
            "weighted": weighted(opinions),
            "communities": communities(network),
            "node2vec": node2vec(given.embed or edges),
            "citations": citations(opinions),
            "terms": terms(opinions),
            "search": search(searched, drafts),
            "topics": topics(given.topics or texts),
            "transformer": transformer(given.transformer or ROOT / "fixtures"),
            "classify": classify(*given.classify or (ROOT / "fixtures", ROOT / "examples" / "subjects.csv")),
        }
        for races in [everything[given.only]] if given.only else everything.values():
            for job, ours, peer, theirs in races:
                print(f"| {job} | {ours:.2f} s | {peer} | {theirs:.1f} s | {theirs / ours:.1f}× |", flush=True)


if __name__ == "__main__":
    main()
