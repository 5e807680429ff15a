"""Boards, articles and reports for people: as text, SVG, a web page or paper.

Front: the names below for boards and steps, `documents`, `reports`, and the viewer's `screen`.
"""

from .ascii import draw_ascii
from .paper import Paper
from .replay import replay_frames
from .rules import rules_text
from .scene import Scene, scene_at
from .steps import Tree, file_and_title, title
from .svg import draw_svg
