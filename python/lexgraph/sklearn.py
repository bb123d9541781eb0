"""lexgraph's features in a scikit-learn pipeline."""

from collections.abc import Sequence
from typing import Any

import numpy
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from .corpus import Corpus
from .errors import CaseNotFoundError, UsageError


class Features(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns the ids of cases into their features: a sparse matrix with `text`, and else a dense one.

    The features come from the whole of `source`, which is a `Corpus` or whatever `lexgraph.open` takes, and never from
    the classes. `options` are those of `features`. `keep` is the start of the names of the columns to keep, or a list
    of such; by default all numbers are kept but `community`, which is only a name.
    """

    def __init__(self, source: Any, keep: str | Sequence[str] = "", **options: Any) -> None:
        self.source, self.keep, self.options = source, keep, options

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"source": self.source, "keep": self.keep, **self.options}

    def set_params(self, **params: Any) -> "Features":
        self.source, self.keep = params.pop("source", self.source), params.pop("keep", self.keep)
        self.options = {**self.options, **params}
        return self

    def fit(self, X: Any = None, y: Any = None) -> "Features":
        starts = (self.keep,) if isinstance(self.keep, str) else tuple(self.keep)
        is_text_alone = all(start.startswith("text_") for start in starts)
        unused: dict[str, Any] = {"by": "degree", "without": ["community", "stems"]} if is_text_alone else {}
        corpus = self.source if isinstance(self.source, Corpus) else Corpus(self.source)
        table = corpus.features(**{**unused, **self.options})
        self.columns_ = [name for name in table.numeric_columns if name.startswith(starts) and name != "community"]
        if not self.columns_:
            raise UsageError(f"the name of no feature starts with {self.keep!r}")
        self.rows_ = {id: row for row, id in enumerate(table["id"])}
        self.matrix_ = table.to_scipy(self.columns_)
        return self

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        ids = [str(id) for id in numpy.asarray(X).reshape(len(X))]
        if unknown := [id for id in ids if id not in self.rows_]:
            raise CaseNotFoundError(f'the source has no case with the id "{unknown[0]}"', [])
        matrix = self.matrix_[[self.rows_[id] for id in ids]]
        return matrix if self.options.get("text") else matrix.toarray()

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        check_is_fitted(self)
        return numpy.array(self.columns_, dtype=object)
