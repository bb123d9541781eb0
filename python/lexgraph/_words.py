"""Turns keyword arguments into the words of a command line."""

import difflib
import functools
import keyword
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._files import Scratch
from .errors import UsageError

if TYPE_CHECKING:
    from ._native import Option

COMMANDS = _native.commands()


def python_name(option: "Option") -> str:
    name = option["name"].replace("-", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


@functools.cache
def options_of(command: str) -> dict[str, "Option"]:
    return {python_name(option): option for name, _, _, own in COMMANDS if name == command for option in own}


def path_options(command: str) -> set[str]:
    return {name for name, option in options_of(command).items() if option["kind"] == "path"}


def several(value: Any) -> list[Any]:
    """The items of a list or the like, or else the one value."""
    is_one = isinstance(value, str | os.PathLike | Mapping) or any(
        hasattr(value, sign) for sign in ("columns", "is_multigraph", "get_edgelist")
    )
    return [value] if is_one or not isinstance(value, Iterable) else list(value)


def several_sources(value: Any) -> list[Any]:
    """As `several`, but a Series is one source, whose values are texts."""
    return [value] if hasattr(value, "to_csv") else several(value)


def words(command: str, options: Mapping[str, Any], positional: Iterable[str], scratch: Scratch) -> list[str]:
    known, line = options_of(command), [command]
    for name, value in options.items():
        if name not in known:
            nearest = "".join(f"; did you mean {own}?" for own in difflib.get_close_matches(name, known, n=1))
            raise UsageError(f"{command} has no option {name}{nearest}")
        if value is not None and value is not False:
            line += _words_of(known[name], value, scratch)
    return [*line, "--", *positional]


def _words_of(option: "Option", value: Any, scratch: Scratch) -> Iterator[str]:
    flag = f"--{option['name']}"
    if option["kind"] == "flag":
        if value not in (False, True):
            raise TypeError(f"{python_name(option)} is True or False, not {value!r}")
        yield from [flag] if value else []
    elif option["is_pair"]:
        for act, links in value:
            yield from [flag, scratch.source(act), scratch.table(links)]
    elif option["kind"] == "path" and option["is_repeated"]:
        yield from (f"{flag}={scratch.source(own)}" for own in several_sources(value))
    elif option["kind"] == "path":
        yield f"{flag}={scratch.table(value)}"
    elif flag == "--columns" and isinstance(value, Mapping):
        yield from (f"{flag}={role}={heading}" for role, heading in value.items())
    else:
        for own in several(value):
            if isinstance(own, os.PathLike | Mapping):
                raise TypeError(f"{python_name(option)} takes text or numbers, not a {type(own).__name__}")
            yield f"{flag}={own}"
