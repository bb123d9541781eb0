"""Writes Python's objects as the files that lexgraph reads, so that each gives just what its file would."""

import csv
import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any


class Texts:
    """Texts with their ids, which need not differ."""

    def __init__(self, pairs: Iterable[tuple[object, str]]) -> None:
        self.items = lambda: pairs


class Scratch:
    """Files that last as long as this object. The folder is made when the first is."""

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._count = 0

    def path(self, name: str) -> Path:
        if self._folder is None:
            self._folder = Path(tempfile.mkdtemp(prefix="lexgraph-"))
            weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self._count += 1
        (self._folder / str(self._count)).mkdir()
        return self._folder / str(self._count) / name

    def holds(self, path: str) -> bool:
        return self._folder is not None and Path(path).is_relative_to(self._folder)

    def source(self, value: Any) -> str:
        """The path that `value` is, or that of a file with its documents or its network."""
        if isinstance(value, Mapping | Texts) or _is_series(value):
            return self._json("texts.jsonl", (_document(id, text) for id, text in value.items()))
        if hasattr(value, "is_multigraph"):
            import networkx

            return self._json("network.json", [networkx.node_link_data(value, edges="edges")])
        if hasattr(value, "get_edgelist"):
            return self._json("network.json", [_node_link(value)])
        if isinstance(value, str | os.PathLike) or hasattr(value, "columns"):
            return self.table(value)
        kinds = "a path, a table, a dictionary of texts, or a graph of NetworkX or igraph"
        raise TypeError(f"a source is {kinds}, and this is a {type(value).__name__}")

    def table(self, value: Any) -> str:
        """The path that `value` is, or that of a file with its rows."""
        if isinstance(value, str | os.PathLike):
            return os.path.expanduser(os.fspath(value))
        path = self.path("table.csv")
        if _is_series(value):
            value.to_csv(path, index_label="id", header=[value.name or "class"], quoting=csv.QUOTE_NONNUMERIC)
        elif hasattr(value, "to_csv"):
            frame = _with_ids(value)
            has_names = list(frame.columns) != list(range(frame.shape[1]))
            frame.to_csv(path, index=False, header=has_names, quoting=csv.QUOTE_NONNUMERIC)
        elif hasattr(value, "save"):
            value.save(path)
        elif hasattr(value, "to_pandas"):
            return self.table(value.to_pandas())
        else:
            with path.open("w", encoding="utf-8", newline="") as file:
                rows = value.items() if isinstance(value, Mapping) else value
                csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
        return str(path)

    def _json(self, name: str, records: Iterable[object]) -> str:
        with self.path(name).open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(record, default=_plain) + "\n" for record in records)
            return file.name


def _document(id: object, text: object) -> dict[str, str]:
    if not isinstance(text, str):
        raise TypeError(f"the text of {id!r} is {text!r:.40}, and not a string")
    return {"id": str(id), "text": text}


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


def _plain(value: Any) -> object:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _node_link(graph: Any) -> dict[str, object]:
    key = next((own for own in ("name", "id") if own in graph.vs.attributes()), None)
    ids = graph.vs[key] if key else range(graph.vcount())
    nodes = [{name: own for name, own in node.attributes().items() if name != key} for node in graph.vs]
    return {
        "directed": graph.is_directed(),
        "nodes": [{**node, "id": id} for node, id in zip(nodes, ids, strict=True)],
        "edges": [{**edge.attributes(), "source": ids[edge.source], "target": ids[edge.target]} for edge in graph.es],
    }
