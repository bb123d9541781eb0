"""Tells citations from pairs of cases that have none, by features that do not see the citation itself.

    python examples/link_prediction.py fixtures

Needs the lexgraph package, pandas and scikit-learn. The arguments are the sources.
"""

import sys

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lexgraph


def main(source: list[str]) -> None:
    pairs = lexgraph.open(source).features(held_only=True, edges=2000, non_edges=2000).to_pandas()

    # distance is empty where there is no path, and inverse_distance says the same without gaps.
    features = pairs.drop(columns=["a", "b", "linked", "distance"])
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    for name, columns in [("Adamic-Adar alone", features[["adamic_adar"]]), ("all features", features)]:
        areas = cross_val_score(model, columns, pairs["linked"], groups=pairs["a"], cv=GroupKFold(5), scoring="roc_auc")
        print(f"{name}: area under the ROC curve {areas.mean():.3f}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["fixtures"])
