"""Sources that have been read, and can be asked any number of questions."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._commands import Commands, run
from ._files import Scratch, Texts
from ._notes import tell
from ._words import path_options, several, several_sources, words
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
        self._paths = [self._scratch.source(own) for own in several_sources(source)]
        # A table is written once, so that every question names the same file.
        paths = path_options("info")
        self._options = {
            name: self._scratch.table(value) if name in paths and value is not None else value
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
        """The graph that measures see. With `flatten=False` it is a multigraph, whose edges have their `layer`."""
        import networkx

        return networkx.node_link_graph(self._node_link(options), edges="edges")

    def to_igraph(self, **options: Unpack[ExportOptions]) -> Any:
        """As `to_networkx`, with each id as `name`."""
        import igraph

        data = self._node_link(options)
        nodes = [{("name" if key == "id" else key): value for key, value in node.items()} for node in data["nodes"]]
        graph = igraph.Graph.DictList(nodes, data["edges"], directed=data["directed"])
        if data["edges"]:
            del graph.es["source"], graph.es["target"]
        return graph

    def _node_link(self, options: Mapping[str, Any]) -> Any:
        return json.loads(bytes(self._ask("export", {"flatten": True, **options, "format": "json"})))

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

    def __getstate__(self) -> tuple[list[str], dict[str, Any], dict[str, bytes]]:
        # What came from memory goes along, since its files end with this object.
        paths = [own for own in (*self._paths, *self._options.values()) if isinstance(own, str)]
        return self._paths, self._options, {own: Path(own).read_bytes() for own in paths if self._scratch.holds(own)}

    def __setstate__(self, state: tuple[list[str], dict[str, Any], dict[str, bytes]]) -> None:
        paths, options, contents = state
        self._scratch, self._session = Scratch(), _native.Session()
        copies = {own: str(self._scratch.path(Path(own).name)) for own in contents}
        for own, content in contents.items():
            Path(copies[own]).write_bytes(content)
        self._paths = [copies.get(own, own) for own in paths]
        self._options = {name: copies.get(own, own) if isinstance(own, str) else own for name, own in options.items()}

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
    return open(Texts(items), **options)
