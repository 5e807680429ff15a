"""Putting a syntax error into a player's words."""

import re

from plank._messages.faults import Fault
from plank._messages.safe_text import SPACES, character_name, quoted
from plank._notation.patterns import BLANKS, RESULT, TAG, TAG_NAME, bare

_MOVE_HELP = "moves look like Ra12, RBW:Bb12 or Ra12-c14"
_SENTENCE_HELP = (
    "moves read like 'A lays red-blue-white on row 12 and puts blue on b12.', "
    "'B puts red on a12.' or 'A moves red from a13 to c14.'"
)
_TAG_HELP = 'a tag is [Name "value"] on one line; write a quote inside the value as \\"'
_RESULT_HELP = "results are 1-0, 0-1, 1-0-0, 0-1-0, 0-0-1, 1/2-1/2 and *"
_WORD = re.compile(f"[^\n{SPACES},(){{}}\\[;]*")
_NUMBER = r"[0-9]+(?:\.+|…|\))"
_SQUARE = "[abc][-–—]?[0-9]+"
_PLATE = r"(?:[rwba]{3}:)?"
_UNSEEN = "\u200b-\u200d\u2060\ufeff"
_TOKEN = rf"(?i){_NUMBER}|[rwba]?{_SQUARE}|[^\W\d]+"

_SIGNS = {
    ";": (
        "a semicolon could be a comment or a separator, so it is not allowed",
        "put a comment in {braces}, and separate moves with spaces",
    ),
    "}": ("this '}' closes no comment", "remove it, or add the '{' that starts the comment"),
    "]": ("this ']' closes no tag", _TAG_HELP),
    "$": ("numbered glyphs are not part of the notation", "write ! ? !! ?? !? or ?!"),
    "%": ("'%' does not start a comment", "start the line with '#', or use {braces}"),
}

_AFTER_A_WORD = {
    **dict.fromkeys(("puts", "moves"), "a colour: red, white or blue"),
    **dict.fromkeys(("pone", "mueve"), "a colour: rojo, blanco or azul"),
    **dict.fromkeys(("lays", "coloca"), "a plate: three colours joined by hyphens"),
    **dict.fromkeys(("from", "to", "de"), "a square, such as a12"),
}

# A word that is nearly a move: its pattern, the message and the help. Groups fill the braces.
_SLIPS = (
    (r"[0-9]+", "the move number {0} has no dot", "write '{0}.'"),
    (r"[0-9½][-–—/:0-9½]+", "{0} is not a result", _RESULT_HELP),
    (r"[!?]+[+#]+|.*[!?][+#]+", "the mark goes before the glyph", "write it as in Ra12+!"),
    (r".*[!?]{3,}", "a glyph has one sign or two", "glyphs are ! ? !! ?? !? and ?!"),
    (r".*[0-9][+#]{2,}[!?]*", "a move takes one mark", "marks are +, ++ and #"),
    (r"[+#!?]+", "{0} does not follow a move", "write it straight after one, as in Ra12+!"),
    (rf"{_PLATE}[rwba]?[0-9]+[abc]", "{0} has its row before its column", _MOVE_HELP),
    (rf"{_PLATE}[rw]-?[0-9]+.*", "{0} has no column letter", _MOVE_HELP),
    (
        rf"{_PLATE}[rwba]?(?:{_SQUARE}-)?([d-z])-?[0-9]+.*",
        "there is no column {1}",
        "the columns are a, b and c, from the left",
    ),
    (
        rf"{_PLATE}([c-qs-vx-z]){_SQUARE}.*",
        "{1} is not a colour letter",
        "the colours are R, W and B or, in Spanish, R, B and A",
    ),
    (
        r"(?![rwba]{3})([a-z]{3}):.*",
        "{1} is not a plate",
        "a plate is its three colours from the left, such as RBW",
    ),
    (r"([a-z]{1,2}|[a-z]{4,}):.*", "{1} is not a plate, which has three colours", _MOVE_HELP),
    (rf"([rwba]{{3}})([rwba]?{_SQUARE}).*", "the plate needs a colon after it", _MOVE_HELP),
    (rf"{_PLATE}[rwba]?{_SQUARE}(?:[rwba]?{_SQUARE}|[rwba]{{3}}:).*", "{0} runs together",
     "put a space between two moves, or '-' between a marker's two squares"),
    (rf"{_PLATE}[rwba]?{_SQUARE}-[rwba]{_SQUARE}.*", "the second square takes no colour letter",
     "write it as in Ra12-c14"),
    (rf"{_PLATE}[rwba]?{_SQUARE}[-–—>→]+", "{0} does not say where the marker goes", _MOVE_HELP),
    (rf"{_PLATE}[rwba][abc]", "{0} has no row number", _MOVE_HELP),
)  # fmt: skip


def diagnose(text: str, offset: int, notation: str) -> Fault:
    """The likeliest cause of the parser's stopping at an offset."""
    moves = bare(text)
    return (
        _in_tag(text, moves, offset)
        or _odd_character(text, offset)
        or _split_token(moves, offset)
        or _in_structure(text, moves, offset)
        or _unfinished_turn(text, moves, offset, notation)
        or _in_word(moves, offset, notation)
    )


def _syntax(message: str, start: int, end: int, advice: str = "") -> Fault:
    return Fault("syntax", message, (start, end), advice)


def _in_tag(text: str, moves: str, offset: int) -> Fault | None:
    line = text[offset : offset + 500].partition("\n")[0]
    among_moves = bool(moves[:offset].strip())
    if not line.startswith("["):
        if not among_moves and re.match(rf'{TAG_NAME}{BLANKS}["“]', line):
            return _syntax("this tag has no opening '['", offset, offset + len(line), _TAG_HELP)
        return None
    if among_moves or re.match(TAG, line):
        advice = "comments go in {braces}, variations in (parentheses), and tags before the moves"
        return _syntax("a '[' cannot stand among the moves", offset, offset + 1, advice)

    line = line[: line.find("]") + 1] if line.count("[") > 1 and "]" in line else line
    name = re.match(rf"\[{BLANKS}{TAG_NAME}{BLANKS}", line)
    value = line[name.end() :].rstrip() if name else ""
    quotes = len(re.findall('["“”„]', re.sub(r"\\.", "", value)))
    if not name:
        message = "a tag's name must start with a letter"
    elif not quotes:
        message = "the tag's value is not in double quotes"
    elif value[0] not in '"“”„':
        message = "a tag's name is one word, and its value follows in double quotes"
    elif quotes == 1 and value.endswith('\\"]'):
        message = "the backslash hides the value's closing quote; write it as \\\\"
    elif quotes == 1:
        message = "the tag's value has no closing quote"
    elif quotes > 2 and value.endswith("]"):
        message = "the tag's value has a quote inside it"
    elif value.endswith("]"):
        message = "there is text after the tag's value"
    else:
        message = "the tag has no closing ']'"
    return _syntax(message, offset, offset + len(line.rstrip()), _TAG_HELP)


def _odd_character(text: str, offset: int) -> Fault | None:
    """A sign from another notation, or a character that is easily taken for another."""
    if text[offset : offset + 1] in _SIGNS:
        message, advice = _SIGNS[text[offset]]
        return _syntax(message, offset, offset + 1, advice)
    word = re.compile(f"[^\n{SPACES}{{]*").match(text, offset, offset + 40)
    odd = re.search("[^!-~–—…→½]", word[0]) if word else None
    if not odd or (odd[0].isalpha() and "À" <= odd[0] <= "ÿ"):
        return None
    at = offset + odd.start()
    message = f"{character_name(odd[0])} is not part of the notation"
    return _syntax(message, at, at + 1, "remove it, or type the plain character that it looks like")


def _split_token(moves: str, offset: int) -> Fault | None:
    """A space inside a number, square or word. One of no width leaves the text looking right."""
    lead = max(0, offset - 40)
    near = moves[lead : offset + 40]
    for found in re.finditer(rf"[\w{_UNSEEN}]+\.?", near):
        inside = re.search(rf"(?<=\w)[{_UNSEEN}]+(?=[\w.])", found[0])
        if inside and found.start() <= offset - lead <= found.end():
            whole = re.sub(f"[{_UNSEEN}]", "", found[0])
            if re.fullmatch(rf"{_TOKEN}|{_SQUARE}\.", whole):
                at = lead + found.start() + inside.start()
                message = f"an unseen {character_name(moves[at])} splits {quoted(whole)}"
                return _syntax(message, at, at + 1, f"type {quoted(whole)} again")
    if found_dot := re.compile(rf"([0-9]{{1,9}})[{SPACES}]+\.").match(moves, offset):
        message = f"there is a space between the move number {quoted(found_dot[1])} and its dot"
        return _syntax(message, *found_dot.span(), f"write '{found_dot[1]}.'")
    return None


def _in_structure(text: str, moves: str, offset: int) -> Fault | None:
    opened: list[int] = []
    for found in re.finditer(r"[()]", moves[:offset]):
        if found[0] == "(":
            opened.append(found.start())
        elif opened:
            opened.pop()
    before, sign = moves[:offset].rstrip(), text[offset : offset + 1]
    result = re.compile(RESULT).match(moves, offset)
    if opened and (result or not sign):
        if result and moves.count(")", offset) > moves.count("(", offset):
            advice = "remove it, or put it in a {comment}"
            return _syntax("a variation cannot have a result", *result.span(), advice)
        place = opened[-1], opened[-1] + 1
        return Fault("unclosed-variation", "this variation is never closed", place, "add its ')'")
    if sign and re.search(rf"{RESULT}[,\s]*$", before[-40:]):
        advice = "a game ends at its result; put a remark in {braces}"
        end = offset + len(moves[offset : offset + 80].partition("\n")[0].rstrip())
        return _syntax("there is text after the result", offset, end, advice)
    if sign == ")" and not opened:
        return _syntax("this ')' closes no variation", offset, offset + 1, "remove it, or add '('")
    if sign == ")" and before.endswith("("):
        advice = "a variation holds moves; put a remark in {braces}"
        return _syntax("this variation has no moves", opened[-1], offset + 1, advice)
    if sign == "(" and (not before or before.endswith("(")):
        advice = "a variation follows the move that it replaces"
        return _syntax("there is no move before this variation", offset, offset + 1, advice)
    if sign == ",":
        return _syntax("a comma may only stand between moves", offset, offset + 1, "remove it")
    return None


def _unfinished_turn(text: str, moves: str, offset: int, notation: str) -> Fault | None:
    """The parser met the start of something else, so the fault lies in what came before."""
    if not re.compile(rf"\Z|[(){{]|{_NUMBER}|{RESULT}").match(text, offset):
        return None
    end = len(moves[:offset].rstrip())
    lead = max(0, end - 80)
    if number := re.search(rf"(?<![\w-]){_NUMBER}$", moves[lead:end]):
        message = f"there is no move after the number {quoted(number[0])}"
        return _syntax(message, lead + number.start(), end, "add the move, or remove the number")
    if notation == "words":
        start = max(moves.rfind("\n", 0, end) + 1, lead)
        return _syntax("this sentence stops too soon", start, end, _SENTENCE_HELP)
    if plate := re.search(r"(?i)\b([rwba]{3})\s*:?$", moves[lead:end]):
        message = f"the plate {quoted(plate[1])} has no marker after it"
        advice = "every turn plays a marker, on the new plate if there is one, as in RBW:Bb12"
        return _syntax(message, lead + plate.start(), end, advice)
    if end < offset or offset == len(text):
        return _in_word(moves, max(0, end - 1), notation)
    return None


def _in_word(moves: str, offset: int, notation: str) -> Fault:
    lead = max(0, offset - 80)
    head = _WORD.match(moves[lead:offset][::-1])
    tail = _WORD.match(moves, offset, offset + 80)
    start = offset - (head.end() if head else 0)
    end = max(tail.end() if tail else 0, offset + 1)
    if (number := re.compile(_NUMBER).match(moves, start)) and number.end() <= offset:
        start = number.end()
    word = moves[start:end]
    if notation == "words" and not re.fullmatch(r"(?i)[d-z]-?[0-9]+\W*", word):
        before = moves[lead:start].lower().split()[-1:] or ["."]
        wanted = _AFTER_A_WORD.get(before[0], "a seat: A, B, C or D" * before[0].endswith("."))
        cause = f"is not {wanted}" if wanted else "does not fit here"
        return _syntax(f"{quoted(word)} {cause}", start, end, _SENTENCE_HELP)
    for pattern, message, advice in _SLIPS:
        if found := re.fullmatch(pattern, word, re.IGNORECASE):
            names = [quoted(part) for part in (word, *found.groups())]
            return _syntax(message.format(*names), start, end, advice.replace("{0}", word[:20]))
    advice = _MOVE_HELP if re.search("[0-9:]", word) else "put a remark in {braces}"
    return _syntax(f"{quoted(word)} is not a move", start, end, advice)
