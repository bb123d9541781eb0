"""Dates judgments by their words and their place in the network, from a sparse libsvm file.

    python examples/sparse_features.py fixtures

Needs lexgraph on the PATH and scikit-learn. The arguments are passed on to lexgraph.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from sklearn.datasets import load_svmlight_file
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler


def main(source: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/cases.libsvm"
        options = ["--held-only", "--without", "community", "--text", "sublinear", "--ngrams", "2", "--target", "year"]
        subprocess.run(["lexgraph", "features", *source, *options, "-o", path], check=True)
        names = Path(f"{path}.columns").read_text(encoding="utf-8").splitlines()
        features, years = load_svmlight_file(path, n_features=len(names), zero_based=False)

    # age would give the year away.
    kept = [column for column, name in enumerate(names) if name != "age"]
    features, names = features[:, kept], [names[column] for column in kept]
    print(f"{features.shape[0]} cases, {len(names)} features, {features.nnz} of the cells filled")

    ridge = make_pipeline(MaxAbsScaler(), Ridge())
    folds = KFold(5, shuffle=True, random_state=0)
    for name, model in [("the mean", DummyRegressor()), ("ridge regression", ridge)]:
        errors = -cross_val_score(model, features, years, cv=folds, scoring="neg_mean_absolute_error")
        print(f"{name}: mean error {errors.mean():.1f} years")
    weights = ridge.fit(features, years)[-1].coef_
    print("signs of a late case:", ", ".join(names[column] for column in weights.argsort()[::-1][:5]))


if __name__ == "__main__":
    main(sys.argv[1:] or ["fixtures"])
