"""What commands give: tables and pictures."""

import html
import os
from collections.abc import Sequence
from typing import Any

from . import _native
from ._notes import tell


class _Result:
    def __init__(self, answer: _native.Answer) -> None:
        self._answer = answer

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a table in the format of the extension, and a picture in its own."""
        self._answer.save(os.path.expanduser(path), tell)


class _Stream:
    def __init__(self, answer: _native.Answer, names: Sequence[str] | None) -> None:
        self._answer, self._names = answer, names

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._answer.stream(self._names)


class Table(_Result):
    """Named columns. Polars, DuckDB and any other library that takes an Arrow stream take it as it is."""

    @property
    def columns(self) -> list[str]:
        return [name for name, _ in self._answer.columns]

    @property
    def numeric_columns(self) -> list[str]:
        """The columns of `to_numpy` and `to_scipy`, unless they are given others."""
        return [name for name, is_numeric in self._answer.columns if is_numeric]

    @property
    def scores(self) -> dict[str, float]:
        """For `classify`: `accuracy`, `balanced_accuracy`, `macro_f1`, `micro_f1` and `auc`.

        Each also comes after `baseline_`, and after each kind of `ablate`.
        """
        return dict(self._answer.scores)

    def __len__(self) -> int:
        return self._answer.rows

    def __getitem__(self, column: str) -> list[Any]:
        if not isinstance(column, str):
            raise TypeError("a Table gives a column by its name; for rows, use to_pandas()")
        values: list[Any] = self.to_arrow([column]).column(0).to_pylist()
        return values

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._answer.stream()

    def to_arrow(self, columns: Sequence[str] | None = None) -> Any:
        """A `pyarrow.Table`."""
        import pyarrow

        return pyarrow.table(_Stream(self._answer, [columns] if isinstance(columns, str) else columns))

    def to_pandas(self, columns: Sequence[str] | None = None) -> Any:
        """A `DataFrame`. Whole numbers that may be missing, such as years, are `Int64`."""
        table = self.to_arrow(columns)
        optional = {field.name: "Int64" for field in table.schema if field.nullable and field.type == "int64"}
        return table.to_pandas().astype(optional)

    def to_numpy(self, columns: Sequence[str] | None = None) -> Any:
        """The numbers as a matrix, in which a missing one is NaN. For `embed`, a row is a vector."""
        import numpy

        return numpy.column_stack([array.to_numpy() for array in self.to_arrow(columns or self.numeric_columns)])

    def to_scipy(self, columns: Sequence[str] | None = None) -> Any:
        """The numbers as a CSR matrix, in which a missing one is 0. The zeros of terms are never spelt out."""
        import numpy
        import scipy.sparse

        names = [columns] if isinstance(columns, str) else columns or self.numeric_columns
        parts = tuple(map(numpy.frombuffer, self._answer.sparse(names), ("float64", "int64", "int64")))
        return scipy.sparse.csc_matrix(parts, shape=(len(self), len(names))).tocsr()

    def __repr__(self) -> str:
        return self._answer.bytes.decode().rstrip()


class Picture(_Result):
    """SVG or a page, which show in Jupyter; or DOT or a graph file. `str` and `bytes` give its content."""

    @property
    def format(self) -> str:
        return self._answer.format or ""

    def __bytes__(self) -> bytes:
        return self._answer.bytes

    def __str__(self) -> str:
        return bytes(self).decode()

    def __repr__(self) -> str:
        return f"<lexgraph.Picture: {self.format}, {len(bytes(self)):,} bytes>"

    def _repr_svg_(self) -> str | None:
        return str(self) if self.format == "svg" else None

    def _repr_html_(self) -> str | None:
        frame = 'sandbox="allow-scripts allow-downloads" style="width: 100%; height: 680px; border: 1px solid #ccc"'
        return f'<iframe {frame} srcdoc="{html.escape(str(self))}"></iframe>' if self.format == "html" else None
