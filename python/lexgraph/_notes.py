"""Where a command's notes and warnings go."""

import logging
import warnings

from .errors import UnreadableWarning


def tell(message: str, is_skipped_file: bool) -> None:
    if is_skipped_file:
        warnings.warn(f"skipped {message}", UnreadableWarning, stacklevel=4)
    else:
        # Python shows this level unless told otherwise, and a note often qualifies the result.
        logging.getLogger("lexgraph").warning("%s", message)
