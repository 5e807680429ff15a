"""Search, and what is built on it: solving, annotation, puzzles and bots.

Front: `playing.bots`, `playing.match`, `playing.referee`, `playing.series`, `playing.typed_lines`,
`puzzle`, `puzzle_search`, `puzzle_tree`, `search.search`, `search.solver`, `teaching.analysis`,
`teaching.annotation`, `teaching.mistakes`, `ugi`.
"""
