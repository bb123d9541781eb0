"""Embeddings, communities and measures."""

import random

import igraph
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ShuffleSplit
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer

from .bench import Bench, Figures

FOWLER = "fowler/allcites.txt"


def peer_graph(bench: Bench, directed: bool) -> igraph.Graph:
    return igraph.Graph.TupleList(bench.fields(FOWLER), directed).simplify()


def embeddings(bench: Bench) -> Figures:
    groups = {blogger: rest for blogger, *rest in bench.fields("benchmarks/blogcatalog.labels")}
    rows = bench.rows("embed", bench.path("benchmarks/blogcatalog.edges"), "--undirected")
    member = MultiLabelBinarizer().fit_transform([groups[row.pop("id")] for row in rows])
    vectors, scores = np.array([list(row.values()) for row in rows]), []
    for train, test in ShuffleSplit(3, test_size=0.5, random_state=0).split(vectors):
        model = OneVsRestClassifier(LogisticRegression(max_iter=1000)).fit(vectors[train], member[train])
        likeliest = np.argsort(-model.predict_proba(vectors[test]))
        right = sum(true[order[: true.sum()]].sum() for true, order in zip(member[test], likeliest, strict=True))
        # Each node is given as many groups as it has, so precision, recall and F1 are equal.
        scores.append(right / member[test].sum())
    yield "BlogCatalog, node2vec: micro-F1", float(np.mean(scores))


def communities(bench: Bench) -> Figures:
    graph = peer_graph(bench, directed=False)

    def extremes(partitions: list[list[int]]) -> str:
        scores = [graph.modularity(partition) for partition in partitions]
        return f"{min(scores):.4f} to {max(scores):.4f}"

    def partition(seed: int) -> list[int]:
        rows = bench.stream("communities", bench.path(FOWLER), "--undirected", "--seed", seed)
        found = {row["id"]: row["community"] for row in rows}
        return [found[case] for case in graph.vs["name"]]

    yield "Supreme Court, seeds 0 to 9: modularity", extremes([partition(seed) for seed in range(10)])
    # igraph draws from Python's generator.
    random.seed(0)
    for name, iterations in (("two iterations", 2), ("until stable", -1)):
        runs = [graph.community_leiden("modularity", n_iterations=iterations).membership for _ in range(3)]
        yield f"Supreme Court, igraph's Leiden, {name}, three runs: modularity", extremes(runs)


def sampling(bench: Bench) -> Figures:
    for measure in ("betweenness", "closeness"):
        call = "rank", bench.path(FOWLER), "--undirected", "--by", measure
        exact = {row["id"]: row[measure] for row in bench.stream(*call)}
        for samples in (1000, 5000):
            name, sampled = f"{measure} from {samples:,} sources", (*call, "--samples", samples, "--top", 100)
            top = {row["id"]: row[measure] for row in bench.stream(*sampled)}
            errors = [abs(score / exact[case] - 1) for case, score in top.items()]
            yield f"{name}: median error stated", bench.said(r"([\d.]+%) at the median", *sampled)[0]
            yield f"{name}: median error found", f"{np.median(errors):.1%}"
            yield f"{name}: top 100 kept", str(len(top.keys() & list(exact)[:100]))


def measures(bench: Bench) -> Figures:
    """igraph's scores are scaled as NetworkX's are, which lexgraph follows."""
    for directed in (True, False):
        graph = peer_graph(bench, directed)
        others = graph.vcount() - 1
        reached = np.array(graph.neighborhood_size(order=others, mode="in", mindist=1))
        peer = {
            "betweenness": np.array(graph.betweenness()) * (1 if directed else 2) / (others * (others - 1)),
            "closeness": np.nan_to_num(graph.closeness(mode="in")) * reached / others,
            "harmonic": np.array(graph.harmonic_centrality(mode="in", normalized=False)),
            "pagerank": np.array(graph.pagerank()),
        }
        if directed:
            hits = {"authority": graph.authority_score(), "hub": graph.hub_score()}
            peer |= {name: np.array(scores) / sum(scores) for name, scores in hits.items()}
        options = [] if directed else ["--undirected"]
        ours = {row["id"]: row for row in bench.stream("rank", bench.path(FOWLER), "--by", ",".join(peer), *options)}
        for name, scores in peer.items():
            gap = np.abs(scores - [ours[case][name] for case in graph.vs["name"]]).max() / scores.max()
            yield f"{name}, {'directed' if directed else 'undirected'}: greatest gap to igraph", f"{gap:.0e}"
