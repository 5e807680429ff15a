"""A game with its tags, comments and variations, and checking and editing it.

Front: `check`, `draft`, `editing`, `explain`, `game`, `move_checks`, `outcome`, `rearranging`,
`requests`, `study`, `tag_names`, `tags`.
"""
