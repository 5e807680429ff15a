"""Goes when `_fixes` imports from `cells`."""

from .cells import row_at

__all__ = ["row_at"]
