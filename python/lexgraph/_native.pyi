import os
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, TypedDict, final, type_check_only

VERSION: str

@type_check_only
class Option(TypedDict):
    name: str
    help: str
    heading: str
    kind: Literal["flag", "whole", "number", "source", "path", "text"]
    choices: list[str]
    is_repeated: bool
    is_list: bool
    is_pair: bool

@final
class Answer:
    @property
    def format(self) -> str | None: ...
    @property
    def bytes(self) -> _Bytes: ...
    @property
    def scores(self) -> list[tuple[str, float]]: ...
    @property
    def rows(self) -> int: ...
    @property
    def columns(self) -> list[tuple[str, bool]]: ...
    def stream(self, names: Sequence[str] | None = None) -> object: ...
    def sparse(self, names: Sequence[str]) -> list[_Bytes]: ...
    def save(self, path: str | os.PathLike[str], tell: _Tell) -> None: ...

@final
class Input:
    def __new__(cls, keywords: str, data: Sequence[Data], threads: int | None, tell: _Tell) -> Input: ...

_Tell: TypeAlias = Callable[[str, bool], None]
Data: TypeAlias = str | tuple[str, bytes] | tuple[str, list[str], list[list[str]]]
_Bytes = bytes

def commands() -> list[tuple[str, str, bool, list[Option]]]: ...
def run(
    name: str, keywords: str, data: Sequence[Data], threads: int | None, input: Input | None, tell: _Tell
) -> Answer | None: ...
def main(words: Sequence[str]) -> int: ...
