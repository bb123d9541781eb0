"""Classifiers and clusters."""

import csv
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.datasets import load_svmlight_file
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from .bench import Bench, Figures, Row, issue_codes

MODELS = ["svm", "logistic", "bayes", "neighbours", "tree", "forest", "stack", "blend"]
CORA_WALKS = ["--walks", "3", "--length", "20", "--window", "5", "--dimensions", "16"]


def cuad(bench: Bench) -> tuple[Path, str, Path]:
    return bench.path("cuad/contracts"), "--labels", bench.path("cuad/labels.csv")


def contract_types(bench: Bench) -> dict[str, str]:
    return {row["id"]: row["label"] for row in bench.table("cuad/labels.csv")}


def accuracy(bench: Bench, *arguments: object) -> float:
    tested = [row for row in bench.stream("classify", *arguments) if row["class"]]
    return sum(row["predicted"] == row["class"] for row in tested) / len(tested)


def summary(bench: Bench, name: str, lines: list[str], *arguments: object) -> Figures:
    """The accuracies in some lines of the table that ends the report of `classify`."""
    pattern = ".*".join(rf"^{line} +([\d.]+)" for line in lines)
    for line, value in zip(lines, bench.said(pattern, "classify", *arguments), strict=True):
        yield f"{name}, {line}: accuracy", value


def contracts(bench: Bench) -> Figures:
    lines = ["majority baseline", "text alone", "network alone", "text and network"]
    yield from summary(bench, "CUAD", lines, *cuad(bench), "--ablate")
    yield from summary(bench, "CUAD `--no-headings`", lines, *cuad(bench), "--ablate", "--no-headings")


def contract_features(bench: Bench) -> Figures:
    for body in ("--ngrams 2 --min-ngrams 2", "--word2vec", "--word2vec --cbow"):
        # The headings say so much that they hide what the body adds.
        for options in (body, f"{body} --no-headings"):
            yield f"CUAD `{options}`: accuracy", accuracy(bench, *cuad(bench), *options.split())


def exported_features(bench: Bench) -> Figures:
    """The columns that `lexgraph.sklearn.Features` gives, through a file, so that the package need not be installed."""
    types, path = contract_types(bench), bench.folder({}) / "cuad.libsvm"
    others = ["--held-only", "--by", "degree", "--without", "community,stems"]
    for options in ("--text sublinear --headings", "--text sublinear"):
        bench.run("features", bench.path("cuad/contracts"), *others, *options.split(), "-o", path)
        names = Path(f"{path}.columns").read_text(encoding="utf-8").splitlines()
        with open(f"{path}.rows", newline="", encoding="utf-8") as file:
            places = {row["id"]: place for place, row in enumerate(csv.DictReader(file))}
        matrix, _ = load_svmlight_file(str(path), n_features=len(names), zero_based=False)
        terms = matrix[[places[name] for name in types]][:, np.char.startswith(names, "text_")]
        # liblinear refuses the 64-bit indices of a loaded file.
        terms.indices, terms.indptr = terms.indices.astype(np.int32), terms.indptr.astype(np.int32)
        scores = cross_val_score(LinearSVC(random_state=0), terms, list(types.values()), cv=5)
        yield f"CUAD, scikit-learn's SVM on `features {options}`: accuracy", scores.mean()


def issue_areas(bench: Bench) -> Figures:
    areas = issue_codes(bench, "issueArea")
    arguments = bench.path("fowler/allcites.txt"), "--labels", bench.labels(areas)
    yield from summary(bench, f"{len(areas):,} issue areas", ["model", "majority baseline"], *arguments)


def contract_models(bench: Bench) -> Figures:
    for model in MODELS:
        for options in (f"--model {model}", f"--model {model} --no-headings"):
            value = accuracy(bench, *cuad(bench), "--folds", 5, *options.split())
            yield f"CUAD, five folds, `{options}`: accuracy", value


def cora_models(bench: Bench) -> Figures:
    labels = bench.labels({paper: topic for paper, topic in bench.fields("benchmarks/cora.labels")})
    for model in MODELS:
        value = accuracy(bench, bench.path("benchmarks/cora.edges"), "--labels", labels, "--folds", 5, "--model", model)
        yield f"Cora, five folds, `--model {model}`: accuracy", value


def contract_clusters(bench: Bench) -> Figures:
    types = contract_types(bench)
    options = "--clusters", len(set(types.values()))
    for method in ("kmeans", "bisecting", "hierarchical"):
        rows = bench.rows("cluster", bench.path("cuad/contracts"), "--method", method, *options)
        agreement = metrics.adjusted_mutual_info_score([types[row["id"]] for row in rows], column(rows, "cluster"))
        yield f"CUAD, `{method}`: adjusted mutual information with the types", agreement
        yield f"CUAD, `{method}`: mean silhouette", column(rows, "silhouette").mean()


def column(rows: Iterable[Row], name: str) -> NDArray[np.float64]:
    return np.array([row[name] for row in rows])


def cora_clusters(bench: Bench) -> Figures:
    source = bench.path("benchmarks/cora.edges")
    vectors = {row.pop("id"): list(row.values()) for row in bench.stream("embed", source, *CORA_WALKS)}
    points, count = normalize(list(vectors.values())), 7

    def clustered(*options: str) -> list[Row]:
        rows = {row["id"]: row for row in bench.stream("cluster", source, *CORA_WALKS, "--clusters", count, *options)}
        return [rows[node] for node in vectors]

    for linkage in ("ward", "average", "complete", "single"):
        ours = column(clustered("--method", "hierarchical", "--linkage", linkage), "cluster")
        tree = hierarchy.linkage(points, linkage, "euclidean" if linkage == "ward" else "cosine")
        agreement = metrics.adjusted_rand_score(hierarchy.fcluster(tree, count, "maxclust"), ours)
        yield f"Cora, `{linkage}`: adjusted Rand index with SciPy's", agreement
    for method in ("kmeans", "bisecting"):
        rows = clustered("--method", method)
        ours = column(rows, "cluster")
        squares = sum(points[ours == it].var(0).sum() * np.sum(ours == it) for it in set(ours))
        yield f"Cora, `{method}`: sum of squares", f"{squares:.1f}"
        gaps = metrics.silhouette_samples(points, ours, metric="cosine") - column(rows, "silhouette")
        yield f"Cora, `{method}`: greatest gap to scikit-learn's silhouettes", f"{np.abs(gaps).max():.0e}"
    peer = KMeans(count, n_init=10, random_state=0).fit(points)
    yield "Cora, scikit-learn's k-means: sum of squares", f"{peer.inertia_:.1f}"
