"""`add` and exact path measures on a Dask cluster, with the result that one machine gives.

Every worker needs the same build of lexgraph, and must see the sources under the same paths.
"""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import _commands, _native
from ._keywords import options_of
from ._notes import tell
from ._sources import Content, several
from .corpus import Corpus
from .errors import UsageError
from .results import Table

# More shards than workers even out the load, and a worker that dies loses less.
_SHARDS_A_WORKER = 4
_MAX_PATH_SHARDS = 32


def add(client: Any, corpus: Any, sources: Any, *, shards: int | None = None, **options: Any) -> None:
    """As `lexgraph.add`. Each worker reads a share of the files into a corpus of its own, and those are merged here."""
    # SQLite reads a corpus only from a file.
    with tempfile.TemporaryDirectory(prefix="lexgraph-") as folder:
        files: list[Path] = []
        skipped: set[str] = set()
        for content, unreadable in _gathered(client, "add", _shard_count(client, shards), sources, options):
            files.append(Path(folder) / f"{len(files)}.lexgraph")
            files[-1].write_bytes(content)
            skipped.update(unreadable)
        for message in sorted(skipped):
            tell(message, True)
        _commands.add(corpus, files, reporters=options.get("reporters"))


def rank(client: Any, source: Any, *, shards: int | None = None, **options: Any) -> Table:
    """As `Corpus.rank`. For betweenness, closeness and harmonic, each worker searches from a share of the nodes."""
    count = min(_shard_count(client, shards), _MAX_PATH_SHARDS)
    files = [Content("shard.sums", sums) for sums, _ in _gathered(client, "rank", count, source, options)]
    table: Table = Corpus(source).rank(sums=files, **options)
    return table


def _shard_count(client: Any, shards: int | None) -> int:
    if shards is not None and shards < 1:
        raise UsageError("shards must be at least 1")
    return shards or _SHARDS_A_WORKER * max(1, len(client.nthreads()))


def _absolute(paths: Any) -> list[str]:
    if not all(isinstance(path, str | os.PathLike) for path in several(paths)):
        raise UsageError("workers read files, so save the data where they can see it and give its path")
    return [os.path.abspath(os.path.expanduser(path)) for path in several(paths)]


def _gathered(
    client: Any, command: str, count: int, sources: Any, options: dict[str, Any]
) -> Iterator[tuple[bytes, list[str]]]:
    """What each shard gives. Dask runs the task of a worker that dies again."""
    # A worker may have another working directory.
    files = {name for name, option in options_of(command).items() if option["kind"] in ("source", "path")}
    options = {
        name: _absolute(value)[0] if name in files and isinstance(value, str | os.PathLike) else value
        for name, value in options.items()
    }
    shards = [f"{number}/{count}" for number in range(1, count + 1)]
    tasks = [client.submit(_run_shard, command, shard, _absolute(sources), options, pure=False) for shard in shards]
    for task in tasks:
        yield task.result()
        task.release()


def _run_shard(command: str, shard: str, paths: list[str], options: dict[str, Any]) -> tuple[bytes, list[str]]:
    """The file that one shard of a command makes, and the sources that it could not add."""
    if command == "rank":
        return bytes(Corpus(paths)._ask("rank", {**options, "shard": shard, "output": None, "format": "sums"})), []
    notes: list[tuple[str, bool]] = []
    with tempfile.TemporaryDirectory(prefix="lexgraph-") as folder:
        file = Path(folder) / "shard.lexgraph"
        keywords = _commands.add_keywords(file, paths, {**options, "shard": shard})
        _native.run("add", *keywords.native(), None, lambda *note: notes.append(note))
        return file.read_bytes(), [message for message, is_skipped_file in notes if is_skipped_file]
