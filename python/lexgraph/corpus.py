"""Sources that have been read, and can be asked any number of questions."""

from __future__ import annotations

import inspect
import json
import threading
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _native, _sources
from ._commands import Commands, documented, run
from ._keywords import INPUT_OPTIONS, Keywords, options_of
from ._notes import tell
from ._sources import Source
from .errors import UsageError
from .results import Picture

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from ._commands import ExportOptions, InputOptions


class Corpus(Commands):
    """Documents or a network, with a method for each command. `lexgraph.open` makes one.

    It answers from the sources as they were when they were first read, and from any number of threads at once.
    """

    _sources: list[Source]
    _options: dict[str, Any]
    _inputs: list[tuple[Keywords, _native.Input]]
    _lock: threading.Lock

    def __init__(self, source: Any, **options: Unpack[InputOptions]) -> None:
        self.__setstate__((_sources.sources(source), _in_memory(options)))
        if not self._sources:
            raise UsageError("the list of sources is empty")

    def _ask(self, command: str, options: Mapping[str, Any]) -> Any:
        options = {**self._options, **options}
        keywords = Keywords(command, {name: value for name, value in options.items() if name not in INPUT_OPTIONS})
        return run(command, keywords, self._read(options))

    def _read(self, options: Mapping[str, Any]) -> _native.Input:
        """The sources as the options have them. It keeps the reading that it was opened with, and the last other."""
        keywords = self._keywords(options)

        def kept() -> _native.Input | None:
            return next((input for other, input in self._inputs if other == keywords), None)

        # The lock is held for a whole reading, which other questions need not wait for.
        if (input := kept()) is not None:
            return input
        with self._lock:
            input = kept()
            if input is None:
                self._inputs = [reading for reading in self._inputs if reading[0] == self._keywords(self._options)]
                values, data, _ = keywords.native()
                threads = Keywords("info", {"threads": options.get("threads")}).values.get("threads")
                input = _native.Input(values, data, threads, tell)
                self._inputs.append((keywords, input))
            return input

    def _keywords(self, options: Mapping[str, Any]) -> Keywords:
        given = {name: value for name, value in options.items() if name in INPUT_OPTIONS}
        return Keywords("info", given).having("paths", self._sources)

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
        self._inputs = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __deepcopy__(self, _: object) -> Corpus:
        # scikit-learn copies every parameter for every fold.
        return self

    def __getstate__(self) -> tuple[list[Source], dict[str, Any]]:
        return self._sources, self._options

    def __setstate__(self, state: tuple[list[Source], dict[str, Any]]) -> None:
        self._sources, self._options = state
        self._inputs, self._lock = [], threading.Lock()

    def __repr__(self) -> str:
        options = "".join(f", {name}={_shown(value)}" for name, value in self._options.items())
        sources = ", ".join(map(_shown, self._sources))
        return f"lexgraph.open({sources if len(self._sources) == 1 else f'[{sources}]'}{options})"


def _in_memory(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options with each table converted once, so that every question has the same one."""
    tables = {name for name, option in options_of("info").items() if option["kind"] == "source"}
    options = {name: value for name, value in options.items() if value is not None}
    for name in tables & options.keys():
        if options[name] is not False:
            options[name] = _sources.of_option("info", name, options[name])
    Keywords("info", options)
    return options


def _shown(value: object) -> str:
    return f"<{value.name}>" if isinstance(value, _sources.Columns | _sources.Content) else repr(value)


def open(source: Any, **options: Unpack[InputOptions]) -> Corpus:
    """Reads a source, or a list of them.

    A source is the path of a file, a folder or a corpus file; a DataFrame of edges or of documents; a dictionary from
    ids to texts; or a graph of NetworkX or igraph. The options hold for every question that gives no other.
    """
    corpus = Corpus(source, **options)
    corpus._read(corpus._options)
    return corpus


def from_texts(texts: Iterable[str] | Mapping[Any, str], **options: Unpack[InputOptions]) -> Corpus:
    """Reads documents from strings. Their ids are their keys, or else their positions from 0."""
    items = texts.items() if hasattr(texts, "items") else enumerate(_sources.several(texts))
    return open(_sources.texts(items), **options)


_OF_OPEN = {name: option for name, option in options_of("info").items() if name not in ("output", "format")}
_OF_EXPORT = {name: option for name, option in options_of("export").items() if name not in ("output", "format")}
for _function in (open, from_texts):
    documented(_function, _OF_OPEN, inspect.getdoc(_function) or "")
for _method in (Corpus.draw, Corpus.to_networkx, Corpus.to_igraph):
    documented(_method, _OF_EXPORT, inspect.getdoc(_method) or "")
