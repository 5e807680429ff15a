"""What the web page's script is given about a game: each step's drawing, and the ways between."""

import json

from plank._messages.safe_text import harmless
from plank._messages.translation import _

from ..steps import Tree
from ..svg import Drawing, lay_out


class PageData:
    """Remembers the fragments of drawing that it has given, since games share most of them."""

    def __init__(self, numbered: bool) -> None:
        self._numbered = numbered
        self._fragments: dict[str, int] = {}

    def game(self, tree: Tree, number: int, shown: int) -> str:
        """JSON that is safe inside a `script` element. `shown` is the step to open at."""
        drawings = _drawings(tree, self._numbered)
        parts = dict.fromkeys(part for drawing in drawings for part in drawing.parts)
        fresh = [part for part in parts if part not in self._fragments]
        for part in fresh:
            self._fragments[part] = len(self._fragments)
        width = max(drawing.width for drawing in drawings)
        height = max(drawing.height for drawing in drawings)
        lines, signs = _lines(tree)
        steps = [
            {
                "move": step.scene.position.number - 1 if index else 0,
                "line": line,
                "box": f"{(drawing.width - width) // 2} 0 {width} {height}",
                "parts": [self._fragments[part] for part in drawing.parts],
                "words": step.scene.in_words(),
                "comments": list(map(harmless, tree.comments(index))),
                "back": step.previous,
                "forward": tree.forward.get(index),
                "into": tree.into.get(index),
                "out": step.replaces,
            }
            for index, (step, line, drawing) in enumerate(
                zip(tree.steps, lines, drawings, strict=True)
            )
        ]
        data = {
            "number": number,
            "fragments": fresh,
            "signs": signs,
            "steps": steps,
            "shown": shown,
        }
        return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _lines(tree: Tree) -> tuple[list[int], list[str]]:
    """Each step's line, and each line's sign. The main line is 0, and the variations follow."""
    say = tree.steps[0].scene.say
    lines, signs = [0], [say(_("Main line"))]
    for step in tree.steps[1:]:
        if step.opens and step.replaces is not None:
            lines.append(len(signs))
            replaced = tree.steps[step.replaces].label
            signs.append(say(_("Variation: instead of {move}", move=replaced)))
        else:
            lines.append(lines[step.previous])
    return lines, signs


def _drawings(tree: Tree, numbered: bool) -> list[Drawing]:
    """Each step, with room for the rows of every line, so that the first plate never moves."""
    anchors: list[int] = []  # A variation of the first move may give that plate another row.
    above, below = 0, 1
    for index, step in enumerate(tree.steps):
        position = step.scene.position
        inherits = index and tree.steps[step.previous].scene.position.faces
        anchors.append(anchors[step.previous] if inherits else position.top)
        above = max(above, anchors[-1] - position.rows.start)
        below = max(below, position.rows.stop - anchors[-1])

    drawings = []
    numbers: list[dict[int, int]] = []
    for index, (step, anchor) in enumerate(zip(tree.steps, anchors, strict=True)):
        scene = step.scene
        if numbered:
            placed = {scene.last.target: scene.position.number - 1} if scene.last else {}
            numbers.append((numbers[step.previous] if index else {}) | placed)
            scene = scene._replace(numbers=numbers[index])
        drawings.append(lay_out(scene, range(anchor - above, anchor + below)))
    return drawings
