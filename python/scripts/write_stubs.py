"""Prints lexgraph/_commands.pyi, from the commands of the lexgraph that is installed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lexgraph import _native
from lexgraph._keywords import options_of

if TYPE_CHECKING:
    from lexgraph._native import Option

HEAD = """\
# Made by write_stubs.py; a test checks that it is current.

import datetime
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, overload

from typing_extensions import Unpack

from . import _native
from ._keywords import Keywords
from .results import Picture, Table

_Path: TypeAlias = str | os.PathLike[str]
_PathOrTable: TypeAlias = Any
_Text: TypeAlias = str | int | datetime.date

def run(command: str, keywords: Keywords, input: _native.Input | None = None) -> Any: ...
def documented(function: Callable[..., Any], options: Mapping[str, Any], about: str) -> Callable[..., Any]: ...
def add_keywords(corpus: _Path, sources: Any, options: Mapping[str, Any]) -> Keywords: ...
def add(corpus: _Path, sources: Any, **options: Unpack[AddOptions]) -> None: ...
def remove(corpus: _Path, cases: _Text | Iterable[_Text], **options: Unpack[RemoveOptions]) -> None: ...
def agreement(sheets: Any, *, output: _Path | None = None, **options: Unpack[AgreementOptions]) -> Table: ...
"""

TYPES = {"flag": "bool", "whole": "int", "number": "float", "source": "_PathOrTable", "path": "_Path", "text": "_Text"}

# These options are parameters of their own, since they decide what a method gives.
APART = {"output", "format", "for_"}
POSITIONAL = {"show": ["case"], "search": ["query"], "read": ["case"], "check": ["draft"]}
PICTURES = {
    "rank": ["svg"],
    "check": ["html"],
    "trace": ["svg", "dot"],
    "concepts": ["svg"],
    "export": ["svg", "html", "dot", "graphml", "gexf", "json", "mpx"],
}


def field(name: str, option: "Option") -> str:
    one = TYPES[option["kind"]]
    if option["kind"] == "source":
        return f"    {name}: {one}"
    if option["choices"] and option["kind"] == "text" and not option["is_repeated"]:
        one = literal(option["choices"]) if len(literal(option["choices"])) < 96 else "str"
    more = " | Mapping[str, str]" if name == "columns" else " | Mapping[str, float]" if name.endswith("_weights") else ""
    return f"    {name}: {one}{f' | Sequence[{one}]' if option['is_repeated'] else ''}{more} | None"


def literal(choices: list[str]) -> str:
    return "Literal[" + ", ".join(f'"{choice}"' for choice in choices) + "]"


def dictionaries(commands: list[str]) -> Iterator[str]:
    network = {name: option for name, option in options_of("layers").items() if option["heading"] in ("Network", "Vocabulary")}
    shared = {"InputOptions": options_of("info"), "NetworkOptions": network}
    everything = {**shared, **{f"{command.title()}Options": options_of(command) for command in commands}}
    for title, options in everything.items():
        bases = [base for base, names in shared.items() if title not in shared and names.keys() - APART <= options.keys()]
        inherited = APART.union(*(shared[base] for base in bases), POSITIONAL.get(title.removesuffix("Options").lower(), []))
        yield f"class {title}({', '.join(bases or ['TypedDict'])}, total=False):"
        yield from [field(name, option) for name, option in options.items() if name not in inherited] or ["    ..."]
        yield ""


def methods(command: str) -> Iterator[str]:
    kind = "_PathOrTable" if command == "check" else "_Text"
    start = f"    def {command}(self, " + "".join(f"{name}: {kind}, " for name in POSITIONAL.get(command, []))
    rest = f"**options: Unpack[{command.title()}Options])"
    if command == "report":
        yield f"{start}output: _Path, {rest} -> None: ..."
        return
    forms = {"": "str" if command == "read" else "Table", "*, output: _Path, format: str | None = None, ": "None"}
    if command in PICTURES:
        forms[f"*, format: {literal(PICTURES[command])}, "] = "Picture"
    for parameters, result in forms.items():
        yield from ["    @overload", f"{start}{parameters}{rest} -> {result}: ..."]


def stubs() -> str:
    commands = {name: has_sources for name, _, has_sources, _ in _native.commands()}
    lines = [line for name, has_sources in commands.items() if has_sources for line in methods(name)]
    asking = "    def _ask(self, command: str, options: Mapping[str, Any]) -> Any: ..."
    return "\n".join([HEAD, *dictionaries(list(commands)), "class Commands:", asking, *lines])


if __name__ == "__main__":
    print(stubs())
