"""Goes when `_fixes` imports from `cells`."""

from .cells import result_in_words

__all__ = ["result_in_words"]
