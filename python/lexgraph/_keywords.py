"""Checks keyword arguments, and puts them in the form that the native module fills its options from."""

import difflib
import functools
import json
import keyword
import math
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _native, _sources
from ._sources import Source, several
from .errors import UsageError

if TYPE_CHECKING:
    from ._native import Data, Option

COMMANDS = _native.commands()


@functools.cache
def options_of(command: str) -> dict[str, "Option"]:
    """By keyword: `from` is `from_`."""
    options = next(options for name, _, _, options in COMMANDS if name == command)
    return {option["name"] + "_" * keyword.iskeyword(option["name"]): option for option in options}


# They say how sources are read, and the others what is asked of them.
INPUT_OPTIONS = {name for name, option in options_of("info").items() if option["heading"] == "Input"}


class Keywords:
    """The options of one call. A source stands in `values` as its place in `sources`."""

    def __init__(self, command: str, given: Mapping[str, Any], **positional: Any) -> None:
        self.sources: list[Source] = []
        self.values: dict[str, Any] = positional
        known = options_of(command)
        for name, value in given.items():
            if name not in known:
                nearest = "".join(f"; did you mean {near}?" for near in difflib.get_close_matches(name, known, n=1))
                raise UsageError(f"{command} has no option {name}{nearest}")
            if value is not None and value is not False:
                self.values[known[name]["name"]] = self._value(command, name, known[name], value)

    def having(self, name: str, sources: Iterable[Source]) -> "Keywords":
        self.values[name] = list(map(self._place, sources))
        return self

    def __eq__(self, other: object) -> bool:
        # Equal tables are known by their identity, since comparing them would cost as much as reading them.
        def key(keywords: Keywords) -> object:
            return keywords.values, [source if isinstance(source, str) else id(source) for source in keywords.sources]

        return isinstance(other, Keywords) and key(self) == key(other)

    def native(self) -> "tuple[str, list[Data], int | None]":
        for name, value in self.values.items():
            _sources.utf8(json.dumps(value, ensure_ascii=False), f"`{name}`")
        return json.dumps(self.values), list(map(_sources.native, self.sources)), self.values.get("threads")

    def _place(self, source: Source) -> str:
        self.sources.append(source)
        return str(len(self.sources) - 1)

    def _value(self, command: str, name: str, option: "Option", value: Any) -> Any:
        if option["is_pair"]:
            given = several(value)
            if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in given):
                raise TypeError(f"`{name}` takes a list of pairs, as in [(act, links)]")
            pairs = ((_sources.source(act), _sources.of_option(command, name, links)) for act, links in given)
            return [self._place(source) for pair in pairs for source in pair]
        if option["kind"] == "source" and option["is_repeated"]:
            return list(map(self._place, _sources.sources(value)))
        if option["kind"] == "source":
            return self._place(_sources.of_option(command, name, value))
        if name == "columns" and isinstance(value, Mapping):
            return [f"{role}={heading}" for role, heading in value.items()]
        if name.endswith("_weights") and isinstance(value, Mapping):
            return [f"{key}={weight}" for key, weight in value.items()]
        items = [_checked(name, option["kind"], item) for item in several(value)]
        if option["is_list"]:
            return [part for item in items for part in item.split(",")]
        if not option["is_repeated"] and len(items) != 1:
            raise UsageError(f"`{name}` takes one value, not {len(items)}")
        return items if option["is_repeated"] else items[0]


def _checked(name: str, kind: str, value: Any) -> Any:
    if kind == "flag":
        if value not in (False, True):
            raise TypeError(f"`{name}` is True or False, not {value!r}")
        return bool(value)
    if kind == "path":
        if not isinstance(value, str | os.PathLike):
            raise TypeError(f"`{name}` takes a path, not a {type(value).__name__}")
        return os.path.expanduser(os.fsdecode(value))
    if kind in ("whole", "number"):
        if not isinstance(value, numbers.Integral) and not (isinstance(value, numbers.Real) and math.isfinite(value)):
            raise UsageError(f"`{name}` takes a number, not {value!r}")
        if kind == "number":
            return float(value)
        # A float would round a large seed.
        whole = int(value if isinstance(value, numbers.Integral) else math.floor(value))
        if whole != value or not 0 <= whole < 2**64:
            raise UsageError(f"`{name}` takes a whole number from 0 to 2**64 - 1, not {value!r}")
        return whole
    if isinstance(value, os.PathLike | Mapping):
        raise TypeError(f"`{name}` takes text or numbers, not a {type(value).__name__}")
    return str(value)
