"""A method or a function for each command. Their types are in _commands.pyi, which write_stubs.py makes."""

import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _native
from ._files import Scratch
from ._notes import tell
from ._words import COMMANDS, options_of, several, several_sources, words
from .results import Picture, Table


def run(session: _native.Session, command: str, options: Mapping[str, Any], positional: Iterable[str]) -> Any:
    scratch = Scratch()
    answer = session.run(words(command, options, positional, scratch), tell)
    return answer and (Picture(answer) if answer.format else Table(answer))


def _documented(function: Callable[..., Any], command: str) -> Callable[..., Any]:
    about = next(about for name, about, _, _ in COMMANDS if name == command)
    lines = (
        textwrap.fill(f"{name}: {own['help']}{' (' + ', '.join(own['choices']) + ')' if own['choices'] else ''}", 100)
        for name, own in options_of(command).items()
    )
    function.__name__ = function.__qualname__ = command
    function.__doc__ = "\n".join([f"{about}.\n", *(line.replace("\n", "\n    ") for line in lines)])
    return function


class Commands:
    def _ask(self, command: str, options: Mapping[str, Any]) -> Any:
        raise NotImplementedError

    def show(self, case: Any, **options: Any) -> Any:
        return self._ask("show", {"case": case, **options})

    def report(self, output: Any, **options: Any) -> Any:
        return self._ask("report", {"output": output, **options})


def _method(command: str) -> Callable[..., Any]:
    return lambda self, **options: self._ask(command, options)


for _name, _, _has_sources, _ in COMMANDS:
    if _has_sources:
        setattr(Commands, _name, _documented(getattr(Commands, _name, _method(_name)), _name))


def add(corpus: Any, sources: Any, **options: Any) -> Any:
    scratch = Scratch()
    return run(_native.Session(), "add", options, map(scratch.source, [corpus, *several_sources(sources)]))


def remove(corpus: Any, cases: Any, **options: Any) -> Any:
    return run(_native.Session(), "remove", options, [Scratch().source(corpus), *map(str, several(cases))])


def agreement(sheets: Any, **options: Any) -> Any:
    scratch = Scratch()
    return run(_native.Session(), "agreement", options, map(scratch.table, several(sheets)))


for _function in (add, remove, agreement):
    _documented(_function, _function.__name__)
