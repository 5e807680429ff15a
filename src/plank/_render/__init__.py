"""Boards, articles and reports for people: as text, SVG, a web page or paper.

Front: `ascii`, `coach`, `documents`, `paper.kit`, `paper.typesetting`, `paper.worksheet`, `replay`,
`reports`, `rules`, `scene`, `screen`, `steps`, `svg`, `wall`, `web.page`, `web.puzzle_page`.
"""
