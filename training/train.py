# /// script
# requires-python = ">=3.10"
# dependencies = ["numpy", "scipy"]
# ///
"""Trains the reader of treatment, and writes src/cite/treatment/weights.bin. docs/treatment.md describes the data."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from examples import HERE, Example, Features, fifth, gather
from numpy.typing import NDArray
from scipy import optimize, sparse

Matrix = NDArray[np.float64]

# As in model.rs.
CLASSES = ["applied", "followed", "distinguished", "criticized", "overruled", "reported"]
UNIT = 256

# Weights are learned for each class and for each family of classes, so that a rare class borrows from its neighbours.
FAMILIES = [[name] for name in CLASSES] + [CLASSES[:2], CLASSES[3:5], CLASSES[4:]]
MIXING = np.array([[name in family for name in CLASSES] for family in FAMILIES], np.float32)

KEPT_FEATURES = 40_000
LEAST_EXAMPLES = 5
PENALTY = 25.0
ITERATIONS = 50

# In the order of Role in features.rs.
ROLE_SCALES = [1.0, 1.0, 0.7, 0.7, 1.5, 1.5, 0.7, 0.6, 0.6, 0.7, 0.5, 0.8, 0.6, 3.0, 9.0, 0.7]
WORD_SCALE = 1.0

# Editors' labels often cannot be seen in the text, so they count for less.
WEIGHTS = {"labelled": 1.0, "invented": 1.5, "casetext": 0.5, "printed": 0.2}

# The penalty holds back a rare class most.
RARE_WEIGHT = 2.0


def scales(features: Features) -> Matrix:
    """How freely each feature's weight may grow, by its role and its template in features.rs."""
    role, template = features >> 28, features >> 25 & 7
    return np.asarray(np.array(ROLE_SCALES)[role] * np.where(np.isin(role, [4, 5]) | (template < 5), 1.0, WORD_SCALE))


class Problem:
    """A row for each mention, which has the features of its pair too."""

    def __init__(self, examples: list[Example], features: Features) -> None:
        rows = [np.concatenate([it.pair.shared, mention]) for it in examples for mention in it.pair.mentions]
        row_of, hashes = np.repeat(np.arange(len(rows)), [len(row) for row in rows]), np.concatenate(rows)
        columns = np.searchsorted(features, hashes).clip(max=len(features) - 1)
        known = features[columns] == hashes
        values = scales(features)[columns[known]].astype(np.float32)
        self.x = sparse.csr_matrix((values, (row_of[known], columns[known])), shape=(len(rows), len(features)))
        counts = [len(it.pair.mentions) for it in examples]
        self.starts, self.example_of = np.cumsum([0, *counts[:-1]]), np.repeat(np.arange(len(examples)), counts)
        self.weights = np.array([WEIGHTS[it.source.split()[0]] for it in examples])
        self.weights *= [RARE_WEIGHT if it.labels[0] in ("criticized", "overruled") else 1 for it in examples]
        self.may_be_cited = np.array(["cited" in it.labels for it in examples])
        self.allowed = np.array([
            [label in it.labels and it.place in (None, place) for label in CLASSES]
            for it in examples
            for place in range(len(it.pair.mentions))
        ])  # fmt: skip
        # Editors and Casetext have rates of their own, which the model must not take over.
        others = sorted({it.source for it in examples} - {"labelled", "invented"})
        self.sources = np.array([[it.source == source for source in others] for it in examples])[self.example_of]

    def by_example(self, odds: Matrix) -> Matrix:
        return np.asarray(np.add.reduceat(odds, self.starts))

    def loss(self, flat: Matrix) -> tuple[float, Matrix]:
        weights, offsets = np.split(flat.reshape(-1, len(FAMILIES)) @ MIXING, [self.x.shape[1]])
        odds = np.exp((self.x @ weights.astype(np.float32) + self.sources @ offsets * 10).clip(-200, 200))
        total = 1 + self.by_example(odds).sum(1)
        right = self.may_be_cited + self.by_example(odds * self.allowed).sum(1)
        slope = odds / total[self.example_of, None] - odds * self.allowed / right[self.example_of, None]
        slope *= self.weights[self.example_of, None]
        gradient = np.vstack([self.x.T @ slope.astype(np.float32), self.sources.T @ slope * 10]) @ MIXING.T
        return self.weights @ np.log(total / right) + PENALTY / 2 * flat @ flat, gradient.ravel() + PENALTY * flat

    def solve(self) -> Matrix:
        start = np.zeros((self.x.shape[1] + self.sources.shape[1]) * len(FAMILIES))
        found = optimize.minimize(self.loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS})
        return np.asarray(found.x.reshape(-1, len(FAMILIES))[: self.x.shape[1]] @ MIXING)


def train(examples: list[Example]) -> tuple[Features, Matrix]:
    """The features, and their weights."""
    seen = [np.unique(np.concatenate([it.pair.shared, *it.pair.mentions])) for it in examples]
    features, counts = np.unique(np.concatenate(seen), return_counts=True)
    features = features[counts >= LEAST_EXAMPLES]
    weights = Problem(examples, features).solve() * scales(features)[:, None]
    kept = np.sort(np.argsort(-np.abs(weights).max(1), kind="stable")[:KEPT_FEATURES])
    return features[kept], Problem(examples, features[kept]).solve() * scales(features[kept])[:, None]


def write(features: Features, weights: Matrix) -> None:
    rows = np.zeros(len(features), [("feature", "<u4"), ("weights", "<i2", len(CLASSES))])
    rows["feature"], rows["weights"] = features, np.round(weights * UNIT)
    rows.tofile(HERE.parent / "src/cite/treatment/weights.bin")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the data sets, laid out as SETS in examples.py says")
    data = parser.parse_args().data
    subprocess.run(["cargo", "build", "--example", "pairs"], cwd=HERE.parent, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        examples = gather(HERE.parent / "target/debug/examples/pairs", data, Path(scratch))
    write(*train([it for it in examples if it.source == "invented" or fifth(it.pair.document) != 0]))


if __name__ == "__main__":
    main()
