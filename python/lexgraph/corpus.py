"""Sources that have been read, and can be asked any number of questions."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._commands import Commands, run
from ._files import Scratch
from ._notes import tell
from ._words import options_of, several, words
from .results import Picture

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from ._commands import ExportOptions, InputOptions


class Corpus(Commands):
    """Documents or a network, with a method for each command. `lexgraph.open` makes one.

    It answers from the sources as they were when they were first read. `close` lets go of them.
    """

    def __init__(self, source: Any, **options: Unpack[InputOptions]) -> None:
        self._scratch = Scratch()
        self._paths = [self._scratch.file_of(own) for own in several(source)]
        # A table is written once, so that every question names the same file.
        paths = {name for name, option in options_of("info").items() if option["kind"] == "path"}
        self._options = {
            name: self._scratch.file_of(value) if name in paths and value is not None else value
            for name, value in options.items()
        }
        self._session = _native.Session()

    def _ask(self, command: str, options: Mapping[str, Any]) -> Any:
        return run(self._session, command, {**self._options, **options}, self._paths)

    def draw(self, **options: Unpack[ExportOptions]) -> Picture:
        """A picture of the network, which shows in Jupyter."""
        picture: Picture = self._ask("export", {**options, "format": "svg"})
        return picture

    def to_networkx(self, **options: Unpack[ExportOptions]) -> Any:
        """The network, as a multigraph if it has several layers. Each edge has its `layer`."""
        import networkx

        return networkx.node_link_graph(self._node_link(options), edges="edges")

    def to_igraph(self, **options: Unpack[ExportOptions]) -> Any:
        """The network, with each id as `name`, and an edge for each layer that joins a pair."""
        import igraph

        data = self._node_link(options)
        nodes = [{("name" if key == "id" else key): value for key, value in node.items()} for node in data["nodes"]]
        graph = igraph.Graph.DictList(nodes, data["edges"], directed=data["directed"])
        if data["edges"]:
            del graph.es["source"], graph.es["target"]
        return graph

    def _node_link(self, options: Mapping[str, Any]) -> Any:
        return json.loads(bytes(self._ask("export", {**options, "format": "json"})))

    def close(self) -> None:
        """Frees what has been read. A later question reads the sources anew."""
        self._session = _native.Session()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __deepcopy__(self, _: object) -> Corpus:
        # scikit-learn copies every parameter for every fold.
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_session"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _session=_native.Session())

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._options.items())
        source = self._paths[0] if len(self._paths) == 1 else self._paths
        return f"lexgraph.open({source!r}{options})"


def open(source: Any, **options: Unpack[InputOptions]) -> Corpus:
    """Reads a source, or a list of them.

    A source is the path of a file, a folder or a corpus file; a DataFrame of edges or of documents; a dictionary from
    ids to texts; or a graph of NetworkX or igraph. The options hold for every question that gives no other.
    """
    corpus = Corpus(source, **options)
    corpus._session.read(words("info", corpus._options, corpus._paths, corpus._scratch), tell)
    return corpus


def from_texts(texts: Iterable[str] | Mapping[Any, str], **options: Unpack[InputOptions]) -> Corpus:
    """Reads documents from strings. Their ids are their keys, or else their positions from 0."""
    items = texts.items() if hasattr(texts, "items") else enumerate(several(texts))
    return open(dict(items), **options)
