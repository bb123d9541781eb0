"""Predicts how often a case will be cited from the network as it stood when the case was decided.

    python examples/regression.py fixtures

Needs the lexgraph package, pandas and scikit-learn. The arguments are the sources.
"""

import sys

import numpy as np
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import mean_absolute_error

import lexgraph


def main(source: list[str]) -> None:
    cases = lexgraph.open(source)
    features = cases.features(at_decision=True).to_pandas().set_index("id").select_dtypes("number").sort_values("year")
    cited_by = cases.rank(by="in_degree").to_pandas().set_index("id")["in_degree"]
    target = np.log1p(cited_by.loc[features.index] - features["in_degree"])

    # The model learns from the earlier cases, and is tested on the later ones.
    is_early = features["year"] <= features["year"].quantile(0.7)
    forest = RandomForestRegressor(min_samples_leaf=3, random_state=0)
    for name, model in [("the median", DummyRegressor(strategy="median")), ("random forest", forest)]:
        predicted = model.fit(features[is_early], target[is_early]).predict(features[~is_early])
        print(f"{name}: mean error {mean_absolute_error(target[~is_early], predicted):.3f} in ln(1 + later citations)")


if __name__ == "__main__":
    main(sys.argv[1:] or ["fixtures"])
