"""What lexgraph raises."""


class Error(Exception):
    """Any failure of a command."""

    def __str__(self) -> str:
        return str(self.args[0])


class ReadError(Error):
    """An input could not be read. The `line` of a file counts from 1, and the `row` of a table in memory from 0."""

    def __init__(self, message: str, path: str, line: int | None, row: int | None = None) -> None:
        super().__init__(message, path, line, row)
        self.path, self.line, self.row = path, line, row


class WriteError(Error):
    """An output could not be written."""


class UsageError(Error, ValueError):
    """The options are unknown or out of range, contradict each other, or do not suit the source."""


class CaseNotFoundError(Error, LookupError):
    """A name fits no case, or several. `candidates` are the nearest."""

    def __init__(self, message: str, candidates: list[str]) -> None:
        super().__init__(message, candidates)
        self.candidates = candidates


class NoResultError(Error):
    """The sources hold no answer to the question."""


class UnreadableWarning(UserWarning):
    """A file could not be read, and the work went on without it."""
