"""Graph analytics for legal citation and term networks.

>>> import lexgraph
>>> cases = lexgraph.open("fixtures")
>>> top = cases.rank(by=["authority"]).to_pandas()
"""

from . import distributed
from ._commands import add, agreement, remove
from ._native import VERSION
from .corpus import Corpus, from_texts, open
from .errors import CaseNotFoundError, Error, NoResultError, ReadError, UnreadableWarning, UsageError, WriteError
from .results import Picture, Table

__version__ = VERSION

__all__ = [
    "CaseNotFoundError",
    "Corpus",
    "Error",
    "NoResultError",
    "Picture",
    "ReadError",
    "Table",
    "UnreadableWarning",
    "UsageError",
    "WriteError",
    "add",
    "agreement",
    "distributed",
    "from_texts",
    "open",
    "remove",
]
