"""A method or a function for each command. Their types are in _commands.pyi, which write_stubs.py makes."""

import inspect
import os
import textwrap
from collections.abc import Callable, Mapping
from typing import Any

from . import _native, _sources
from ._keywords import COMMANDS, Keywords, options_of
from ._notes import tell
from .results import Picture, Table


def run(command: str, keywords: Keywords, input: _native.Input | None = None) -> Any:
    answer = _native.run(command, *keywords.native(), input, tell)
    return answer and (Picture(answer) if answer.format else Table(answer))


def documented(function: Callable[..., Any], options: Mapping[str, Any], about: str) -> Callable[..., Any]:
    """Spells out a function's `**options`, in its signature and in its help."""
    named = [parameter for parameter in inspect.signature(function).parameters.values() if parameter.name != "options"]
    named = [parameter.replace(annotation=parameter.empty) for parameter in named]
    keywords = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=False if option["kind"] == "flag" else None)
        for name, option in options.items()
        # The query of a search comes first, under a name that is no keyword of Python's.
        if name != "for_" and all(name != parameter.name for parameter in named)
    ]
    lines = (
        f"{name}: {option['help']}{' (' + ', '.join(option['choices']) + ')' if option['choices'] else ''}"
        for name, option in options.items()
    )
    function.__dict__["__signature__"] = inspect.Signature([*named, *keywords])
    function.__doc__ = "\n".join([f"{about}\n", *(textwrap.fill(line, 100, subsequent_indent="    ") for line in lines)])
    return function


class Commands:
    def _ask(self, command: str, options: Mapping[str, Any]) -> Any:
        raise NotImplementedError

    def show(self, case: Any, **options: Any) -> Any:
        return self._ask("show", {"case": case, **options})

    def read(self, case: Any, **options: Any) -> Any:
        text = self._ask("read", {"case": case, **options})
        return text and str(text)

    def check(self, draft: Any, **options: Any) -> Any:
        return self._ask("check", {"draft": draft, **options})

    def search(self, query: Any, **options: Any) -> Any:
        return self._ask("search", {"for_": query, **options})

    def report(self, output: Any, **options: Any) -> Any:
        return self._ask("report", {"output": os.fspath(output), **options})


def add(corpus: Any, sources: Any, **options: Any) -> Any:
    return run("add", add_keywords(corpus, sources, options))


def add_keywords(corpus: Any, sources: Any, options: Mapping[str, Any]) -> Keywords:
    return Keywords("add", options, corpus=_path(corpus)).having("paths", _sources.sources(sources))


def remove(corpus: Any, cases: Any, **options: Any) -> Any:
    return run("remove", Keywords("remove", options, corpus=_path(corpus), cases=[*map(str, _sources.several(cases))]))


def agreement(sheets: Any, **options: Any) -> Any:
    tables = [_sources.table(sheet, f"sheet {number}") for number, sheet in enumerate(_sources.several(sheets), 1)]
    return run("agreement", Keywords("agreement", options).having("sheets", tables))


def _path(path: Any) -> str:
    return os.path.expanduser(os.fsdecode(path))


def _method(command: str) -> Callable[..., Any]:
    def method(self: Commands, **options: Any) -> Any:
        return self._ask(command, options)

    method.__name__, method.__qualname__ = command, f"Corpus.{command}"
    return method


for _name, _about, _has_sources, _ in COMMANDS:
    _function = getattr(Commands, _name, _method(_name)) if _has_sources else globals()[_name]
    documented(_function, options_of(_name), f"{_about}.")
    if _has_sources:
        setattr(Commands, _name, _function)
