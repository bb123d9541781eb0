"""Writes Python's objects as the files that lexgraph reads, so that each gives just what its file would."""

import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any


class Scratch:
    """Files that last as long as this object. The folder is made when the first is."""

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._count = 0

    def __reduce__(self) -> tuple[type["Scratch"], tuple[()]]:
        return Scratch, ()

    def path(self, name: str) -> Path:
        if self._folder is None:
            self._folder = Path(tempfile.mkdtemp(prefix="lexgraph-"))
            weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        self._count += 1
        (self._folder / str(self._count)).mkdir()
        return self._folder / str(self._count) / name

    def file_of(self, value: Any) -> str:
        """The path that `value` is, or that of a file which holds it."""
        if isinstance(value, str | os.PathLike):
            return os.path.expanduser(os.fspath(value))
        if hasattr(value, "to_csv"):
            path, is_series = self.path("table.csv"), value.ndim == 1
            # The index of a DataFrame is only row numbers, unless it has a name.
            index = {"index_label": value.index.name or "id"} if is_series or value.index.name else {"index": False}
            value.to_csv(path, **index)
            return str(path)
        if isinstance(value, Mapping):
            return self._json("texts.jsonl", ({"id": str(id), "text": text} for id, text in value.items()))
        if hasattr(value, "is_multigraph"):
            import networkx

            return self._json("network.json", [networkx.node_link_data(value, edges="edges")])
        if hasattr(value, "get_edgelist"):
            return self._json("network.json", [_node_link(value)])
        kinds = "a path, a pandas table, a dictionary of texts, or a graph of NetworkX or igraph"
        raise TypeError(f"expected {kinds}, and got {type(value).__name__}")

    def _json(self, name: str, records: Iterable[object]) -> str:
        with self.path(name).open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(record, default=_plain) + "\n" for record in records)
            return file.name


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
