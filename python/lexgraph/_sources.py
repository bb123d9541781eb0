"""Turns Python's objects into sources for the native module. None of them goes through a disk."""

import datetime
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .errors import UsageError

if TYPE_CHECKING:
    from ._native import Data


class Columns(NamedTuple):
    """A table in memory. `name` is what messages call it, and each column is an Arrow array of strings."""

    name: str
    headings: list[str]
    columns: list[Any]


class Content(NamedTuple):
    """The bytes of a file of this name."""

    name: str
    content: bytes


Source = str | Columns | Content


def native(source: Source) -> "Data":
    if not isinstance(source, Columns):
        return source
    return source.name, source.headings, [column.to_numpy(zero_copy_only=False).tolist() for column in source.columns]


def several(value: Any) -> list[Any]:
    """The items of a list or the like, or else the one value."""
    is_one = isinstance(value, str | bytes | os.PathLike | Mapping | Columns | Content) or any(
        hasattr(value, sign) for sign in ("columns", "is_multigraph", "get_edgelist")
    )
    return [value] if is_one or not isinstance(value, Iterable) else list(value)


def sources(value: Any) -> list[Source]:
    """Documents or networks. A Series is one source, whose values are texts."""
    return [source(item) for item in ([value] if _is_series(value) else several(value))]


def source(value: Any) -> Source:
    if isinstance(value, Mapping) or _is_series(value):
        return texts(value.items())
    if hasattr(value, "is_multigraph"):
        import networkx

        return _graph(networkx.node_link_data(value, edges="edges"))
    if hasattr(value, "get_edgelist"):
        return _graph(_node_link(value))
    if isinstance(value, str | os.PathLike | Columns | Content) or hasattr(value, "columns"):
        return table(value, "table")
    kinds = "a path, a table, a dictionary of texts, or a graph of NetworkX or igraph"
    raise TypeError(f"a source is {kinds}, and this is a {type(value).__name__}")


def texts(pairs: Iterable[tuple[object, object]]) -> Columns:
    """Texts with their ids, which need not differ."""
    rows = [(str(id), text) for id, text in pairs]
    for id, text in rows:
        if not isinstance(text, str):
            raise TypeError(f"the text of {id!r} is {text!r:.40}, and not a string")
    return _of_rows("the texts", rows)._replace(headings=["id", "text"] if rows else [])


def table(value: Any, name: str) -> Source:
    """A path, or else rows. Columns that are called 0, 1 and so on have no header."""
    if isinstance(value, str | os.PathLike):
        return os.path.expanduser(os.fsdecode(value))
    if isinstance(value, Columns | Content):
        return value
    if _is_series(value):
        return Columns(name, ["id", str(value.name or "class")], [_array(value.index), _array(value)])
    if hasattr(value, "to_csv"):
        frame = _with_ids(value)
        return Columns(name, list(map(str, frame.columns)), [_array(column) for _, column in frame.items()])
    if hasattr(value, "__arrow_c_stream__"):
        import pyarrow

        arrow = pyarrow.table(value)
        return Columns(name, arrow.column_names, list(map(_strings, arrow.columns)))
    if isinstance(value, Mapping):
        return _of_items(name, value.items())
    rows = list(value) if isinstance(value, Iterable) else [value]
    if rows and all(isinstance(row, Mapping) for row in rows):
        keys = list(dict.fromkeys(key for row in rows for key in row))
        return Columns(name, list(map(str, keys)), [_array([row.get(key) for row in rows]) for key in keys])
    for row in rows:
        if isinstance(row, Mapping) or not hasattr(row, "__len__"):
            raise TypeError(f"{name} takes a path, a table or a list of rows, and {row!r:.40} is no row")
    return _of_rows(name, rows)


def of_option(command: str, option: str, value: Any) -> Source:
    """The table of an option. In a table of pairs, a key that has a list is paired with each of its items."""
    if option in ("stop_words", "keep_words", "phrase_list", "stems") and (_is_list(value) or _is_series(value)):
        lines = (item if isinstance(item, str) else ",".join(item) for item in value)
        return Content(f"`{option}`.txt", utf8("\n".join(lines), f"`{option}`"))
    is_of_pairs = option in ("relevant", "pairs", "links") or command == "links" and option != "nodes"
    if is_of_pairs and (isinstance(value, Mapping) or _is_series(value)):
        pairs = [(key, item) for key, items in value.items() for item in (items if _is_list(items) else [items])]
        return _of_items(f"`{option}`", pairs)
    return table(value, f"`{option}`")


def _of_items(name: str, items: Iterable[tuple[Any, Any]]) -> Columns:
    columns = _of_rows(name, items)
    return columns._replace(headings=["id", "class"] if columns.headings else [])


def _of_rows(name: str, rows: Iterable[Sequence[Any]]) -> Columns:
    rows = list(rows)
    width = max(map(len, rows), default=0)
    columns = ([row[place] if place < len(row) else None for row in rows] for place in range(width))
    return Columns(name, list(map(str, range(width))), list(map(_array, columns)))


def _array(values: Any) -> Any:
    """The values as an Arrow array of strings. Numbers are thus copied, and the caller may change its own."""
    import pyarrow

    try:
        column = pyarrow.array(values, from_pandas=True)
    except (pyarrow.ArrowException, OverflowError, UnicodeError):
        # Arrow takes no column of mixed types.
        return _cells(values)
    # Arrow would give the number under an extension type, such as a period of pandas.
    return _strings(column) if _is_plain(column.type) else _cells(values)


def _strings(column: Any) -> Any:
    """As `_array`, for a column of Arrow."""
    import pyarrow

    if not _is_plain(column.type):
        is_of_pandas = getattr(column.type, "extension_name", "").startswith("pandas.")
        return _cells(column.to_pandas() if is_of_pandas else column.to_pylist())
    if pyarrow.types.is_timestamp(column.type):
        column = column.cast(pyarrow.date32(), safe=False)
    return column.cast(pyarrow.large_string()).fill_null("")


def _is_plain(kind: Any) -> bool:
    """Whether Arrow writes this type as a file would have it."""
    return str(kind).startswith(("string", "large_string", "int", "uint", "float", "double", "date", "timestamp"))


def _cells(values: Iterable[Any]) -> Any:
    import pyarrow

    return pyarrow.array([utf8(_cell(value), "a cell") for value in values], pyarrow.large_string())


def _cell(value: Any) -> str:
    if _is_list(value):
        return "; ".join(map(_cell, value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if value is None or str(value) in ("nan", "<NA>", "NaT") and not isinstance(value, str):
        return ""
    return str(value.date() if isinstance(value, datetime.datetime) else value)


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | set | frozenset) or getattr(value, "ndim", 0) > 0


def utf8(text: str, name: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise UsageError(f"{name} holds {text[error.start]!r}, which is not valid in UTF-8") from None


def _is_series(value: Any) -> bool:
    return hasattr(value, "to_csv") and value.ndim == 1


def _with_ids(frame: Any) -> Any:
    """A DataFrame with its index as columns, unless that is only numbers without a name."""
    index = frame.index
    if (index.names == [None] and index.dtype.kind in "iu") or "id" in frame.columns or len(index) == 0:
        return frame
    is_of_edges = "source" in [*index.names, *frame.columns]
    if index.nlevels > 1 or is_of_edges:
        return frame.reset_index(drop=not any(index.names) or any(name in frame.columns for name in index.names))
    return frame.rename_axis("id").reset_index()


def _graph(node_link: Mapping[str, object]) -> Content:
    def plain(value: Any) -> object:
        return value.tolist() if hasattr(value, "tolist") else str(value)

    # The reader knows the format by its first key.
    text = json.dumps({"directed": None, **node_link}, default=plain, ensure_ascii=False)
    return Content("the graph", utf8(text, "the graph"))


def _node_link(graph: Any) -> dict[str, object]:
    key = next((key for key in ("name", "id") if key in graph.vs.attributes()), None)
    ids = graph.vs[key] if key else range(graph.vcount())
    nodes = [{name: value for name, value in node.attributes().items() if name != key} for node in graph.vs]
    return {
        "directed": graph.is_directed(),
        "multigraph": graph.has_multiple(),
        "nodes": [{**node, "id": id} for node, id in zip(nodes, ids, strict=True)],
        "edges": [{**edge.attributes(), "source": ids[edge.source], "target": ids[edge.target]} for edge in graph.es],
    }
