"""Tells citations from pairs of cases that have none, by features that do not see the citation itself.

    python examples/link_prediction.py fixtures
    python examples/link_prediction.py citations.txt --nodes cases.csv

Needs lexgraph on the PATH, pandas and scikit-learn. The arguments are passed on to lexgraph.
"""

import io
import subprocess
import sys

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def main(source: list[str]) -> None:
    command = ["lexgraph", "features", *source, "--held-only", "--edges", "2000", "--non-edges", "2000"]
    table = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    pairs = pd.read_csv(io.BytesIO(table), dtype={"a": str, "b": str})

    # distance is empty where there is no path, and inverse_distance says the same without gaps.
    features = pairs.drop(columns=["a", "b", "linked", "distance"])
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    for name, columns in [("Adamic-Adar alone", features[["adamic_adar"]]), ("all features", features)]:
        areas = cross_val_score(model, columns, pairs["linked"], groups=pairs["a"], cv=GroupKFold(5), scoring="roc_auc")
        print(f"{name}: area under the ROC curve {areas.mean():.3f}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["fixtures"])
