"""lexgraph's features in a scikit-learn pipeline."""

import re
from collections.abc import Sequence
from typing import Any

import numpy
import scipy.sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from ._keywords import options_of
from .corpus import Corpus
from .errors import CaseNotFoundError, UsageError

# The words without a capital that the name of a case may have.
_IN_NAMES = {"al", "and", "at", "de", "et", "ex", "for", "in", "of", "on", "parte", "re", "rel", "the", "versus", "vs"}


class Features(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns cases into their features: a sparse matrix with `text`, and else a dense one.

    The features come from the whole of `source`, which is a `Corpus` or whatever `lexgraph.open` takes, and never from
    the classes. `options` are those of `features`. `keep` is the start of the names of the columns to keep, or a list
    of such; by default all numbers are kept but `community`, which is only a name.

    A case is given by its id, its citation or its name, or as a text that the source lacks. With `as_of`, the later
    cases of the source are described against the network of that date.
    """

    def __init__(self, source: Any, keep: str | Sequence[str] = "", **options: Any) -> None:
        self.source, self.keep, self.options = source, keep, options

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"source": self.source, "keep": self.keep, **self.options}

    def set_params(self, **params: Any) -> "Features":
        if unknown := params.keys() - {"source", "keep", *options_of("features")}:
            raise ValueError(f"Features has no parameter {min(unknown)}")
        self.source, self.keep = params.pop("source", self.source), params.pop("keep", self.keep)
        self.options = {**self.options, **params}
        # What was fitted answers to the old parameters.
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        return self

    def fit(self, X: Any = None, y: Any = None) -> "Features":
        starts = (self.keep,) if isinstance(self.keep, str) else tuple(self.keep)
        is_text_alone = all(start.startswith("text_") for start in starts)
        unused: dict[str, Any] = {"by": "degree", "without": ["community", "stems"]} if is_text_alone else {}
        self.corpus_ = self.source if isinstance(self.source, Corpus) else Corpus(self.source)
        self.asked_ = {**unused, **self.options}
        given = {**self.corpus_._options, **self.asked_}
        has_direction = given.get("network") in (None, "citations") and not given.get("undirected")
        if given.get("as_of") and has_direction and not given.get("train_until") and not given.get("layer_weights"):
            self.asked_ |= {"train_until": given["as_of"], "as_of": None}
        table = self.corpus_.features(**self.asked_)
        self.columns_ = [name for name in table.numeric_columns if name.startswith(starts) and name != "community"]
        if not self.columns_:
            raise UsageError(f"the name of no feature starts with {self.keep!r}")
        self.rows_ = {id: row for row, id in enumerate(table["id"])}
        self.matrix_ = table.to_scipy(self.columns_)
        self.names_: dict[str, int] = {}
        for column in {"label", "citation"} & set(table.columns):
            for row, name in enumerate(table[column]):
                self.names_[_squashed(name or "")] = row if self.names_.get(_squashed(name or ""), row) == row else -1
        return self

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        cases = [str(case) for case in numpy.asarray(X, dtype=object).reshape(len(X))]
        rows = {case: self._row(case) for case in set(cases)}
        texts = sorted(case for case, row in rows.items() if row is None)
        matrix = self.matrix_
        if texts:
            ids = {f"new text {number}": text for number, text in enumerate(texts)}
            table = self.corpus_.features(**self.asked_, new=ids)
            rows |= {ids[id]: matrix.shape[0] + row for row, id in enumerate(table["id"]) if id in ids}
            matrix = scipy.sparse.vstack([matrix, table.to_scipy(self.columns_)], format="csr")
        matrix = matrix[[rows[case] for case in cases]]
        return matrix if self.options.get("text") else matrix.toarray()

    def _row(self, case: str) -> int | None:
        """The row of a case of the source, or nothing for a text."""
        row: int = self.rows_.get(case, -1)
        if row < 0 and _squashed(case):
            row = self.names_.get(_squashed(case), -1)
        if row >= 0:
            return row
        if len([word for word in re.findall(r"(?<![\w'’])[a-z]{2,}\b", case) if word not in _IN_NAMES]) > 2:
            return None
        reading = {name: value for name, value in self.asked_.items() if name in options_of("info")}
        (id,) = self.corpus_.cases(**reading, around=case, depth=0)["id"]
        if id not in self.rows_:
            raise CaseNotFoundError(f'"{case}" is the case {id}, which these options give no row', [])
        return int(self.rows_[id])

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        check_is_fitted(self)
        return numpy.array(self.columns_, dtype=object)


def _squashed(name: str) -> str:
    return re.sub(r"\W", "", name.casefold())
