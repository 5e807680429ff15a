"""Recognising a notation by its content."""

import re

from plank._messages.safe_text import SPACES

from .game_text import GameText, Notation

_ENOUGH = 1 << 16
_PLAIN_START = re.compile(r'\[[A-Za-z]+ "|1\. [RWBA]{3}:')


def detect(head: str, final: bool) -> Notation | None:
    """The format of a file, from its start; None to see more. Words count as short notation."""
    if _PLAIN_START.match(head):
        return "short"
    final = final or len(head) > _ENOUGH
    head = re.sub(f"^[\n{SPACES}]+", "", head)
    if not final and re.fullmatch(r"\[[\s{\]]*", head):
        return None
    if re.match(r'\[\s*(?:\{\s*(?:["}]|$)|\]\s*(?:[\[{]|$)|$)', head):
        return "json"
    return _by_lines(head, final)


def _json_or_text(head: str, final: bool) -> Notation | None:
    """For text that starts with a brace."""
    from plank._notation.patterns import COMMENT, COMMENT_BODY, TAG_START

    # A comment can look like JSON, but then a tag or a move comes after it.
    rest = re.sub(rf"^(?>(?:{COMMENT}\s*+|#.*\n\s*+)+)", "", head)
    if re.match(rf"{TAG_START}|[0-9]+[.)…]|(?i:[rwba]{{3}}\b)", rest):
        return "short"
    if not final and re.fullmatch(rf"{COMMENT_BODY}\\?|[^{{\n]{{0,200}}", rest):
        return None
    return "json" if re.search(r'(?m)^\{\s*"[^"\n]*"\s*:', head) else "short"


def _by_lines(head: str, final: bool) -> Notation | None:
    """Looks past titles and remarks for the first line that tells."""
    from plank._notation.patterns import TAG_START

    from .csv.cells import read_header

    lines = head.split("\n")
    for index, line in enumerate(lines[:50]):
        if line.lstrip().startswith("{"):
            return _json_or_text("\n".join(lines[index:]).lstrip(), final)
        if re.match(rf"\s*(?:{TAG_START}|(?:1[.)]\s*)?(?i:[rwba]{{3}}:|a (?:lays|coloca)))", line):
            return "short"
        if index == len(lines) - 1 and not final:
            return None
        if not re.match(r"#(?![,;\t])", line) and read_header(line):
            following = "".join(lines[index + 1 : index + 3]).strip()
            return "short" if re.match(TAG_START, following) and "," not in following else "csv"
    return "short"


def notation_of(game_text: GameText) -> Notation | None:
    """None for a game with no moves, which is the same in short notation and in words."""
    if not game_text.details.is_game:
        return None
    if game_text.kind != "text":
        return game_text.format
    from plank._notation.patterns import RESULT, bare, prose_as_comments

    text = prose_as_comments(game_text.text, game_text.details.prose)
    first = re.search(r"[^\W\d_].{0,40}", re.sub(RESULT, "", bare(text)), re.DOTALL)
    if first is None:
        return None
    verbs = "lays|puts|moves|passes|coloca|pone|mueve"
    in_words = re.match(rf"(?i)[a-d][\n{SPACES}]+[^\W\d]{{3}}|(?:\w+\s+)?(?:{verbs})\b", first[0])
    return "words" if in_words else "short"
