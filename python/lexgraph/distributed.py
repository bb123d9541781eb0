"""`add` and exact path measures on a Dask cluster, with the result that one machine gives.

Every worker needs the same build of lexgraph, and must see the sources under the same paths.
"""

import os
from pathlib import Path
from typing import Any

from . import _commands, _native
from ._files import Scratch
from ._notes import tell
from ._words import path_options, several, words
from .corpus import Corpus
from .errors import UsageError
from .results import Table

# More shards than workers even out the load, and a worker that dies loses less.
_SHARDS_A_WORKER = 4
_MOST_PATH_SHARDS = 32

_SHARD_FILES = {"add": "shard.lexgraph", "rank": "shard.sums"}


def add(client: Any, corpus: Any, sources: Any, *, shards: int | None = None, **options: Any) -> None:
    """As `lexgraph.add`. Each worker reads a share of the files into a corpus of its own, and those are merged here."""
    scratch, count = Scratch(), _shard_count(client, shards)
    files, skipped = _gathered(client, "add", count, sources, options, scratch)
    for message in skipped:
        tell(message, True)
    _commands.add(corpus, files, reporters=options.get("reporters"))


def rank(client: Any, source: Any, *, shards: int | None = None, **options: Any) -> Table:
    """As `Corpus.rank`. For betweenness, closeness and harmonic, each worker searches from a share of the nodes."""
    scratch, count = Scratch(), min(_shard_count(client, shards), _MOST_PATH_SHARDS)
    files, _ = _gathered(client, "rank", count, source, options, scratch)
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
    client: Any, command: str, count: int, sources: Any, options: dict[str, Any], scratch: Scratch
) -> tuple[list[Path], list[str]]:
    """The file of each shard, and the sources that were skipped. Dask runs the task of a worker that dies again."""
    # A worker may have another working directory.
    files = path_options(command)
    options = {
        name: _absolute(value)[0] if name in files and isinstance(value, str | os.PathLike) else value
        for name, value in options.items()
    }
    shards = [f"{number}/{count}" for number in range(1, count + 1)]
    tasks = [client.submit(_run_shard, command, own, _absolute(sources), options, pure=False) for own in shards]
    saved, skipped = [], []
    for task in tasks:
        content, unreadable = task.result()
        saved.append(scratch.path(_SHARD_FILES[command]))
        saved[-1].write_bytes(content)
        skipped += unreadable
        task.release()
    return saved, sorted(set(skipped))


def _run_shard(command: str, shard: str, paths: list[str], options: dict[str, Any]) -> tuple[bytes, list[str]]:
    """The file that one shard of a command makes, and the sources that it could not read."""
    scratch, skipped = Scratch(), []

    def note(message: str, is_skipped_file: bool) -> None:
        if is_skipped_file:
            skipped.append(message)

    file = scratch.path(_SHARD_FILES[command])
    if command == "add":
        line = words(command, {**options, "shard": shard}, [str(file), *paths], scratch)
    else:
        line = words(command, {**options, "shard": shard, "output": file, "format": None}, paths, scratch)
    _native.Session().run(line, note)
    return file.read_bytes(), skipped
