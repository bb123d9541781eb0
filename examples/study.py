"""A short study: a subset, its leading cases through time, a figure, and a model of later citations.

    python examples/study.py
    python examples/study.py opinions/ "tax OR taxation" 1931 1934 tax.svg

The arguments are the source, a query, the last year to learn from, the last year before the test, and the figure.
Needs the lexgraph package, pandas and scikit-learn.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lexgraph

KINDS = {
    "words": ["text_cosine"],
    "standing": ["cited_b", "years_apart"],
    "both, and the case's other citations": ["text_cosine", "cited_b", "years_apart", "adamic_adar", "coupling"],
}


def main(source: str, query: str, early: str, late: str, figure: str) -> None:
    cases = lexgraph.open(source)
    subset: dict[str, Any] = {"matching": query, "held_only": True}
    print(f"{len(cases.cases(**subset))} cases match. The most cited in each twenty years:")
    leaders = cases.rank(**subset, by="in_degree", every=10, window=20, top=1).to_pandas()
    print(leaders[leaders.in_degree > 0][["as_of", "label", "in_degree"]].to_string(index=False))
    cases.draw(**subset, color_by="year", size_by="pagerank", title=f"Cases on {query}").save(figure)

    # A pair is a later case and an earlier one, measured on the network of the earlier date. The model learns from one
    # period and is tested on the next, and each pair without a citation is alike in words, so it is no easy guess.
    pairs: dict[str, Any] = {"held_only": True, "edges": 2000, "non_edges": 2000}
    train = cases.features(**pairs, train_until=early, as_of=late).to_pandas()
    test = cases.features(**pairs, train_until=late).to_pandas()
    for kind, columns in KINDS.items():
        model = make_pipeline(StandardScaler(), LogisticRegression()).fit(train[columns], train.linked)
        area = roc_auc_score(test.linked, model.decision_function(test[columns]))
        print(f"Citations after {late}, from {kind}: area under the ROC curve {area:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(*sys.argv[1:] or ["fixtures", "counsel OR search", "1950", "1963", str(Path(folder, "study.svg"))])
