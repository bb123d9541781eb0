import os
from collections.abc import Callable, Sequence
from typing import Literal, TypedDict, final, type_check_only

VERSION: str

@type_check_only
class Option(TypedDict):
    name: str
    help: str
    heading: str
    kind: Literal["flag", "whole", "number", "path", "text"]
    choices: list[str]
    is_repeated: bool
    is_pair: bool

@final
class Answer:
    @property
    def format(self) -> str | None: ...
    @property
    def bytes(self) -> _Bytes: ...
    @property
    def rows(self) -> int: ...
    @property
    def columns(self) -> list[tuple[str, bool]]: ...
    def stream(self, names: Sequence[str] | None = None) -> object: ...
    def sparse(self, names: Sequence[str]) -> list[_Bytes]: ...
    def save(self, path: str | os.PathLike[str], tell: Callable[[str, bool], None]) -> None: ...

@final
class Session:
    def read(self, words: Sequence[str], tell: Callable[[str, bool], None]) -> None: ...
    def run(self, words: Sequence[str], tell: Callable[[str, bool], None]) -> Answer | None: ...

_Bytes = bytes

def commands() -> list[tuple[str, str, bool, list[Option]]]: ...
def main(words: Sequence[str]) -> int: ...
