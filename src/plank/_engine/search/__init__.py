"""Proving wins: the solver, and the Python twin of the search in `core/`."""

# What a search can prove about one side. core/search.h uses the same numbers.
NOT_YET = 0
"""It cannot force a line within the moves allowed."""
WON = 1
"""It can."""
NEVER = 2
"""It cannot in any number of moves, because the others can force a line first."""

CHECK_EVERY = 512
"""Nodes between looks at a search's budget, as in core/search.c."""
