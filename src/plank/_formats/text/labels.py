"""The labels of the printed score sheet, such as `Player A: Ana`, and the tags that they make."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from plank._messages import Fault, Span
from plank._notation import (
    LETTERS,
    Result,
    WordedResult,
    alphabet_of,
    read_result,
    read_worded_result,
)
from plank._notation.lookalikes import like_a_tag, like_moves
from plank._notation.tokens import common, lookalikes, score_sheet, words
from plank._records import PLAYER_TAGS, english_name, named_winner
from plank._rules import PLATES, PLATES_OF_A_KIND

_LONGEST_LINE = 320
_SHAPES = {
    "Date": score_sheet.DATE_VALUE,
    "Deal": score_sheet.DEAL_VALUE,
    "Result": f"{common.RESULT}|{words.WINNER}|{words.LOSER}|{words.NAMED_WINNER}",
    **dict.fromkeys(PLAYER_TAGS, score_sheet.PLAYER_VALUE),
}
"""Of the values, by English name. A round or a table is a number."""


class Label(NamedTuple):
    name: str
    """That of its tag, in the language that was typed. A heading has none."""
    value: str
    place: Span
    is_title: bool

    @property
    def tag(self) -> str:
        """The English name."""
        return english_name(self.name)


class SheetTag(NamedTuple):
    name: str
    value: str
    labels: list[Label]
    """Those that it is made from: several, for a deal that is given hand by hand."""


def starts_with_label(line: str) -> bool:
    return bool(re.match(score_sheet.FIRST_LABEL, line))


def before_moves(line: str) -> str:
    """All of a line, or the part before the game's first move."""
    moves = re.search(score_sheet.MOVES_START, line)
    return (line[: moves.start()] if moves else line).rstrip()


def read_labels(line: str, offset: int = 0) -> list[Label]:
    """Those of a line that has nothing else but comments. `offset` is where the line starts."""
    first = re.match(score_sheet.FIRST_LABEL, line)
    if not first or len(line) >= _LONGEST_LINE or "\n" in line:
        return []
    line = re.sub(common.BRACE_COMMENT, lambda comment: " " * len(comment[0]), line)
    if re.search(r"[{}\x00-\x08\x0b-\x1f]", line):
        return []
    start = first.start("heading" if first["heading"] else "name")
    found = list(re.compile(score_sheet.LABEL).finditer(line, len(line[:start].rstrip("*_"))))
    labels: list[Label] = []
    end = len(line.rstrip())
    for index, label in reversed(list(enumerate(found))):
        name = re.sub(common.BLANK, "", label["name"] or "").capitalize()
        if english_name(name) in PLAYER_TAGS:
            name = name[:-1] + name[-1].upper()
        value = _trimmed(line[label.end() : end])
        if english_name(name) in PLAYER_TAGS[2:] and re.fullmatch(score_sheet.NOBODY, value):
            value = ""
        is_surname = not value and _is_surname(line, found[:index], label)
        if _is_value(name, value, bool(label["colon"])) and not is_surname:
            place = offset + label.start(), offset + len(line[:end].rstrip())
            is_title = bool(re.fullmatch(score_sheet.TITLE, label["heading"] or ""))
            labels.insert(0, Label(name, value, place, is_title))
            end = label.start()
        elif not index:
            return []
    return labels


def labels_in(paragraph: str) -> list[Label]:
    return [label for line in paragraph.split("\n") for label in read_labels(line)]


def labels_apart(text: str, paragraphs: Iterable[Span]) -> Iterator[Span]:
    """Paragraphs of prose, cut so that each line of labels stands by itself."""
    for start, end in paragraphs:
        is_signature = re.match(common.SIGNATURE, text[start:end])
        for line in re.compile(lookalikes.LINE).finditer(text, start, end):
            if not is_signature and read_labels(line[0]):
                if above := text[start : line.start()].rstrip():
                    yield start, start + len(above)
                yield line.span()
                start = end - len(text[line.end() : end].lstrip())
        if start < end:
            yield start, end


def _trimmed(value: str) -> str:
    """Without the line that it was written on, or the signs that part it from the next label."""
    padding = f"(?:{score_sheet.PADDING})?"
    inner = re.fullmatch(f"{padding}(.*?)(?:{score_sheet.VERSUS})?{padding}", value)
    return inner[1] if inner and not re.fullmatch(score_sheet.NO_VALUE, inner[1]) else ""


def _is_surname(line: str, before: list[re.Match[str]], label: re.Match[str]) -> bool:
    """Whether a label is only the last word of a name, as in `Jugador A: Ana Mesa`."""
    others = [each for each in before if not re.fullmatch(score_sheet.SURNAME, each[0])]
    if not (others and re.fullmatch(score_sheet.SURNAME, label[0])):
        return False
    follows_name = re.search(r"\w $", line[others[-1].end() : label.start()])
    return bool(follows_name and re.fullmatch(score_sheet.PLAYER, others[-1]["name"] or ""))


def _is_value(name: str, value: str, has_colon: bool) -> bool:
    """Nothing that may be a move is taken for a value."""
    if not (name and value):
        return not value
    tag = english_name(name)
    fits = bool(re.fullmatch(_SHAPES.get(tag, score_sheet.NUMBER_VALUE), value))
    if fits and tag not in (*PLAYER_TAGS, "Date", "Result"):
        return True
    if tag == "Result" and read_result(value):
        return True
    if tag in PLAYER_TAGS and re.match(score_sheet.DEED, value):
        return False
    return (has_colon or fits) and not (like_moves(value) or like_a_tag(value))


def stated_result(line: str, tags: list[tuple[str, str]]) -> Result | WordedResult | None:
    """That of the Result label, of a line in bold type, or of a named player's resignation."""
    if bold := re.fullmatch(lookalikes.IN_STARS, line):
        return read_result(bold["part"]) or read_worded_result(bold["part"])
    labels = [] if "{" in line else read_labels(line)
    value = labels[0].value if [label.tag for label in labels] == ["Result"] else ""
    won = f"{value} wins"
    try:
        if loser := re.fullmatch(words.NAMED_LOSER, value or line):
            if named := named_winner(f"{loser['name']} wins", tags, ()):
                return named._replace(resigns=True)
        if not value:
            return None
        return (
            read_result(value)
            or read_worded_result(value)
            or read_worded_result(won)
            or named_winner(value, tags, ())
            or named_winner(won, tags, ())
        )
    except Fault:  # The name is not clearly one player's, so the line gets a warning.
        return None


def sheet_tags(labels: list[Label], taken: Collection[str]) -> list[SheetTag]:
    """The tags of a game's labels. `taken` has the English names of those that it has already."""
    labels = sheets(labels)[-1]  # One with no moves may stand before the game's own.
    tags: dict[str, SheetTag] = {}
    for label in labels:
        if label.value and label.tag not in taken and label.tag not in tags:
            is_deal = label.tag == "Deal"
            tags[label.tag] = _deal(labels) if is_deal else SheetTag(*label[:2], [label])
    return list(tags.values())


def sheets(labels: Iterable[Label]) -> list[list[Label]]:
    """Labels sheet by sheet. The title starts another, and so does a label that comes again."""
    found: list[list[Label]] = [[]]
    seen: set[str] = set()
    for label in labels:
        starts_again = label.is_title or (label.tag in seen and label.tag != "Deal")
        if starts_again and not seen.isdisjoint((*PLAYER_TAGS, "Result")):
            found.append([])
            seen = set()
        found[-1].append(label)
        if label.name:
            seen.add(label.tag)
    return found


def sheets_without_moves(text: str, paragraphs: Iterable[Span]) -> list[tuple[int, list[Span]]]:
    """For a text that is all prose: the length of each sheet that it holds, and its lines of prose.

    There are none unless a label names a player.
    """
    lines = list(labels_apart(text, paragraphs))
    labels = [label for start, end in lines for label in read_labels(text[start:end], start)]
    if not any(label.value and label.tag in PLAYER_TAGS for label in labels):
        return []
    starts = (text.rfind("\n", 0, first.place[0]) + 1 for first, *_others in sheets(labels)[1:])
    edges = sorted({0, *starts, len(text)})
    found = []
    for start, end in pairwise(edges):
        inside = lines[bisect_left(lines, (start,)) : bisect_left(lines, (end,))]
        found.append((end - start, [(first - start, last - start) for first, last in inside]))
    return found


def _deal(labels: list[Label]) -> SheetTag:
    """One label may have the whole deal. Otherwise each has the hand of the player before it."""
    hands = dict(_hands(labels))
    used = list(hands.values())
    first = used[0]
    if len({each.value for each in used}) == 1 and sum(map(str.isalpha, first.value)) > PLATES // 2:
        return SheetTag(first.name, first.value, used)
    letters = {seat: re.sub(score_sheet.HAND_GAP, "", each.value) for seat, each in hands.items()}
    players = min(len(PLAYER_TAGS), PLATES // max(1, *map(len, letters.values())))
    seats = range(max(players, max(letters) + 1))
    if len(letters) == len(seats) - 1:  # The last player has the plates that are left.
        dealt = "".join(letters.values()).upper()
        language = alphabet_of(dealt) or ("en" if first.name == "Deal" else "es")
        left = Counter(LETTERS[language] * PLATES_OF_A_KIND) - Counter(dealt)
        letters = dict.fromkeys(seats, "".join(left.elements())) | letters
    return SheetTag(first.name, "/".join(letters[seat] for seat in sorted(letters)), used)


def _hands(labels: list[Label]) -> Iterator[tuple[int, Label]]:
    """Each with its seat. Hands that stand apart from the names are in the order of the seats."""
    deals = [label for label in labels if label.tag == "Deal" and label.value]
    seat, seats = -1, []
    for label in labels:
        if label.tag in PLAYER_TAGS:
            seat = PLAYER_TAGS.index(label.tag)
        elif label in deals:
            seats.append(seat)
    are_beside_names = min(seats) >= 0 and len(set(seats)) == len(seats)
    return zip(seats if are_beside_names else range(len(deals)), deals, strict=True)
