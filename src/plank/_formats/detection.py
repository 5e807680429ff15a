"""Recognising a file's format by its content, and naming the documents that plank cannot read."""

import re
from collections.abc import Iterable
from typing import IO

from plank._messages import Fault, Message, _, quoted
from plank._notation.lookalikes import bare, blanked
from plank._notation.tokens import common, lookalikes, score_sheet, short, standard, words

from .game_text import ColumnJobs, FileStart, GameText, Notation
from .table import FORMATS, recognition_of

ENOUGH = 1 << 16
"""Characters. Nothing after these has any say."""
_MOST_LINES = 50
_PLAIN_START = re.compile(
    rf"(?>(?:(?:{standard.SIMPLE_TAG}|{standard.SIMPLE_COMMENT})\s++)*)1\. {standard.PLATE}:"
)
_MOVE_START = (
    rf"\s*(?:1[.)]\s*)?(?:{short.COLOUR}{{3}}:|(?i:a) {words.PUTS}{common.GAP}{words.COLOUR_WORD})"
)
_FIRST_MOVE = (
    rf"{common.REMARK}|{common.SEMICOLON_COMMENT}"
    rf"|\b(?P<words>{words.PUTS}|{words.MOVES}|{words.COLOUR_WORD}|{words.ENGLISH_PASSES}"
    rf"|{words.SEAT_LETTER}{common.GAP}{words.PASSES})"
    rf"|(?<!\w)(?P<short>{short.PLATE}|{short.MARKER}|{short.PASS_WORD}\b)"
)


def detect(head: str, final: bool, name: str = "", jobs: ColumnJobs = ()) -> Notation | None:
    """The format of a file, from its start; None to see more. Words count as short notation.

    It looks past titles and remarks for the first line that tells. However little of the file it
    is given, an answer is the one that it would give for the whole.
    """
    if _PLAIN_START.match(head):
        return "short"
    final = final or len(head) > ENOUGH
    lines = re.sub(f"^{common.GAP}", "", head[:ENOUGH]).split("\n")
    has_tags = False
    for index, line in enumerate(lines[:_MOST_LINES]):
        is_cut_short = index == len(lines) - 1 and not final
        if re.match(_MOVE_START, line):
            return "short"
        if re.match(rf"\s*{lookalikes.WORD_TAG_START}", line):
            rest = re.sub(rf"^(?>(?:{common.BLANKS}{common.TAG})+){common.BLANKS}", "", line)
            if rest and not (is_cut_short and rest.lstrip()[:1] in "["):
                return "short"
            has_tags = True
        if not jobs and _heads_a_score_sheet(lines[: index + 1]):
            return None if is_cut_short else "short"
        for notation, each in FORMATS.items():
            may_start = each.clue and (each.has_tags_above or not has_tags)
            if may_start and (re.match(each.clue, line) or (jobs and each.is_sheet and line)):
                is_clipped = len(head) > ENOUGH
                start = FileStart(name, lines[:index], lines[index:], final, is_clipped, jobs)
                verdict = recognition_of(notation).recognise(start)
                if verdict != "no":
                    return notation if verdict == "yes" else "short" if verdict == "text" else None
        if is_cut_short:
            return None
        if has_tags and line.lstrip()[:1] not in "[":
            break
    return "short"


def _heads_a_score_sheet(lines: list[str]) -> bool:
    """Whether the last line is only a heading, under a player's label."""
    *above, line = lines
    is_heading = above and re.fullmatch(score_sheet.HEADING_LINE, line)
    return bool(is_heading and re.search(score_sheet.PLAYER_LINE, "\n".join(above)))


def unknown_job(jobs: Iterable[tuple[str, str]]) -> Message | None:
    """What is wrong, if a column is given a job that plank does not know."""
    for _heading, job in jobs:
        from .csv.headings import column_named  # Most runs read no sheet.

        if not column_named(job):
            return _(
                "{job} is not a column's job; try move, result, PlayerA, PlayerB, Round or comment",
                job=quoted(job),
            )
    return None


def detect_in_stall(head: str, name: str) -> Notation | None:
    """For a pipe that has long been still: a game is not held back for being like a comment."""
    for notation, each in FORMATS.items():
        if each.last_sign and head.endswith(f"{each.last_sign}\n"):
            return notation if detect(head, True, name) == notation else None
    return None


def notation_of(game_text: GameText) -> Notation | None:
    """The notation in which a game is written back.

    None for a game with no moves, which is the same in short notation and in words.
    """
    if not game_text.details.is_game:
        return None
    if game_text.kind != "text":
        is_kept = FORMATS[game_text.format].is_rewritable and not game_text.details.is_own_layout
        return game_text.format if is_kept else "short"
    if _PLAIN_START.match(game_text.text):
        return "short"
    moves = bare(blanked(game_text.text, game_text.details.prose))
    for found in re.finditer(_FIRST_MOVE, moves):
        if found["words"] or found["short"]:
            return "words" if found["words"] else "short"
    return None


ZIP = b"PK\3\4"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_STARTS = (ZIP, _OLD_OFFICE, b"%PDF-1.", b"%PDF-2.", b"{\\rtf1\\", b"\x89PNG\r\n", b"\xff\xd8\xff")


def is_document(head: bytes) -> bool | None:
    """Whether a file that starts so is something other than text. None to see more."""
    if head.startswith(_STARTS):
        return True
    return None if any(start.startswith(head) for start in _STARTS) else False


def identify(file: IO[bytes]) -> Notation | Fault:
    """The format of a whole document, or else one line on what it is and how to save it."""
    file.seek(0)
    head = file.read(1 << 16)
    if head.startswith(ZIP):
        return _by_members(file, head)
    if head.startswith(_OLD_OFFICE):
        file.seek(0)
        return _other_type(_old_office(file))
    if head.startswith(b"%PDF"):
        return _other_type(_("this is a PDF file; copy its text into a plain text file (.txt)"))
    if head.startswith(b"{"):
        return _other_type(_("this is a rich text document (.rtf); save it as plain text (.txt)"))
    return _other_type(_("this is a picture; type the moves into a plain text file (.txt)"))


def _other_type(message: Message) -> Fault:
    return Fault("other-file-type", message)


def _old_office(file: IO[bytes]) -> Message:
    """The name of the main part is in its list of contents, in UTF-16."""
    kinds = {
        "EncryptedPackage": _("this file is locked with a password; save it without one"),
        "WordDocument": _("this is a Word document (.doc); save it as plain text (.txt)"),
    }
    while block := file.read(1 << 16):
        for name, message in kinds.items():
            if name.encode("utf-16-le") in block:
                return message
    return _("this is an old Excel workbook (.xls); save it as .xlsx or as CSV")


def _by_members(file: IO[bytes], head: bytes) -> Notation | Fault:
    import zipfile  # It would add a tenth to the time that plank takes to start.

    try:
        names = zipfile.ZipFile(file).namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        message = _("this workbook or zip file is damaged or cut short")
        return Fault("bad-archive", message, help=_("get a whole copy, or save it again"))
    for notation, each in FORMATS.items():
        if each.zip_member and any(re.fullmatch(each.zip_member, name) for name in names):
            return notation
    if b"opendocument.spreadsheet" in head:
        message = _("this is an OpenDocument spreadsheet (.ods); save it as .xlsx or as CSV")
    elif b"opendocument.text" in head:
        message = _("this is an OpenDocument text (.odt); save it as plain text (.txt)")
    elif any(name.startswith("word/") for name in names):
        message = _("this is a Word document (.docx); save it as plain text (.txt)")
    elif "xl/workbook.bin" in names:
        message = _("this is a binary Excel workbook (.xlsb); save it as .xlsx or as CSV")
    elif "Index/Document.iwa" in names:
        message = _("this is a Numbers or Pages document; export it as .xlsx or as plain text")
    else:
        message = _("this is a zip file; unpack it, and give plank the folder")
    return _other_type(message)
