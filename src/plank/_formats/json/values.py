"""Goes when `_fixes` imports from `reader`."""

from .reader import locate

__all__ = ["locate"]
