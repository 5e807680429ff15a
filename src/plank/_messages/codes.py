"""The codes of findings, with what the manual says about each. `docs/codes.md` is made from this.

A code is a promise to scripts: once released, it keeps its name and its meaning.
"""

from typing import Literal, NamedTuple

from plank._rules import Rule

Severity = Literal["error", "warning", "note"]
Category = Literal["illegal", "contradiction", "unreadable", "request", "warning", "note"]

Code = Literal[
    Rule,
    "move-number",
    "wrong-seat",
    "move-mismatch",
    "result-mismatch",
    "bad-deal",
    "bad-position",
    "duplicate-tag",
    "syntax",
    "unclosed-comment",
    "unclosed-variation",
    "encoding",
    "limit",
    "bad-archive",
    "unknown-version",
    "unknown-deal",
    "no-such-move",
    "no-puzzle",
    "misplaced-mark",
    "result-unfinished",
    "partly-numbered",
    "legacy-encoding",
    "stray-text",
    "late-tag",
    "no-games",
    "left-out",
    "hidden-sheet",
    "formula-text",
    "late-comment",
    "variations-dropped",
    "stale-comment",
    "bad-diagram",
    "other-file-type",
    "rows-out-of-order",
    "bad-edit",
    "ambiguous-date",
    "bad-date",
    "misspelt-tag",
    "tag-ignored",
    "loose-json",
    "copies-differ",
    "no-line",
]


class Entry(NamedTuple):
    category: Category
    meaning: str
    example: str
    """A shell command that gives the code. Without `plank` in it, it prints a record that does."""


REGISTRY: dict[Code, Entry] = {
    "no-such-square": Entry(
        "illegal",
        "The square is not on the table, and the move lays no plate.",
        "echo 'RBW:Bb12 Ra13'",
    ),
    "plate-misplaced": Entry(
        "illegal",
        "A new plate must touch the top or the bottom of the table.",
        "echo 'RBW:Bb12 WBR:Rc14'",
    ),
    "plate-not-held": Entry(
        "illegal",
        "The player has no plate with this centre colour.",
        "echo '[Deal \"rrrrww/wwbbbb\"] RBW:Bb12'",
    ),
    "square-taken": Entry(
        "illegal",
        "The square has a marker on it.",
        "echo 'RBW:Bb12 Bb12'",
    ),
    "wrong-colour": Entry(
        "illegal",
        "The colour letter, or the marker that moves, does not match the square.",
        "echo 'RBW:Rb12'",
    ),
    "no-marker-left": Entry(
        "illegal",
        "Both of the player's markers of this colour are down.",
        "echo 'RBW:a1 b1 RBW:a2 b2 RBW:a3'",
    ),
    "must-place": Entry(
        "illegal",
        "Markers move only once all six are down.",
        "echo 'RBW:a1 RBW:b2 a1-a2'",
    ),
    "must-move": Entry(
        "illegal",
        "The player has no marker left to place.",
        "echo 'RBW:a1 RBW:c2 RBW:a3 RBW:c4 RWB:b5 RWB:a6 RWB:b7 RWB:a8 c5 b1 c7 b3 a2'",
    ),
    "not-your-marker": Entry(
        "illegal",
        "The move starts from a square without one of the player's markers.",
        "echo 'RBW:a1 RBW:c2 RBW:a3 RBW:c4 RWB:b5 RWB:a6 RWB:b7 RWB:a8 c5 b1 c7 b3 b1-b2'",
    ),
    "cannot-pass": Entry(
        "illegal",
        "Only a player with no legal move may pass.",
        "echo 'RBW:Bb12 pass'",
    ),
    "game-over": Entry(
        "illegal",
        "A move follows the winning one.",
        "echo 'RBW:a1 RBW:a2 b1 b2 c1 c2'",
    ),
    "move-number": Entry(
        "contradiction",
        "A number fits neither counting by moves nor counting by rounds.",
        "echo '1. RBW:Bb12 2. Ra12 4. Wc12'",
    ),
    "wrong-seat": Entry(
        "contradiction",
        "The record names the wrong player for a move.",
        "echo 'B lays red-blue-white on row 1 and puts red on a1.'",
    ),
    "move-mismatch": Entry(
        "contradiction",
        "In JSON or CSV, `move` and the other fields disagree, though each is legal.",
        'echo \'{"moves": [{"move": "RBW:Bb12", "to": "b5"}]}\'',
    ),
    "result-mismatch": Entry(
        "contradiction",
        "The result disagrees with the table, the `Result` tag or the number of players.",
        "echo '[Result \"0-1\"] RBW:Bb12 1-0'",
    ),
    "bad-deal": Entry(
        "contradiction",
        "The deal is not an even share of a real set, or disagrees with `Players`.",
        "echo '[Deal \"rrrrrb/wwwbbb\"]'",
    ),
    "bad-position": Entry(
        "contradiction",
        "The position string is malformed or impossible.",
        "echo '[Position \"rbw.A. 12 rrwbb/rrwwwb A 2\"]'",
    ),
    "duplicate-tag": Entry(
        "contradiction",
        "A game has the same tag twice.",
        'echo \'[Site "Lugo"] [site "Soria"]\'',
    ),
    "syntax": Entry(
        "unreadable",
        "The text is not in the notation. The message says how.",
        "echo '1. RBW:Bb12 2. Rd12'",
    ),
    "unclosed-comment": Entry(
        "unreadable",
        "A `{` has no `}`.",
        "echo 'RBW:Bb12 {Bold. Ra12 {Calm.}'",
    ),
    "unclosed-variation": Entry(
        "unreadable",
        "A `(` has no `)`.",
        "echo 'RBW:Bb12 Ra12 (Wc12 *'",
    ),
    "encoding": Entry(
        "unreadable",
        "Some bytes are not text in the file's encoding.",
        "printf 'RBW:Bb12 {\\201}'",
    ),
    "limit": Entry(
        "unreadable",
        "The game, or an archive, is past one of the [limits](pipelines.md#limits).",
        "echo 'RBW:Bb1234567890'",
    ),
    "bad-archive": Entry(
        "unreadable",
        "A compressed file is cut short or damaged. The games before that point are read.",
        "plank example | gzip | head -c 10 | plank validate --format concise",
    ),
    "unknown-version": Entry(
        "unreadable",
        "The JSON is in a format that this plank does not know.",
        'echo \'{"version": 2, "moves": []}\'',
    ),
    "unknown-deal": Entry(
        "request",
        "`solve` needs to know the plates in hand. For `annotate` this is only a "
        "warning: it marks what holds under every deal that fits.",
        "plank solve --deal '??????/??????'",
    ),
    "no-such-move": Entry(
        "request",
        "`--at` names a move that the game does not have. The exit status is 2.",
        "plank example | plank position --at 13",
    ),
    "no-puzzle": Entry(
        "request",
        "`render --puzzles` needs a position in which the side to move can force a win. This is "
        "only a warning if that win is shorter or longer than the record's.",
        "plank example | plank render --puzzles --format html",
    ),
    "misplaced-mark": Entry(
        "warning",
        "`#` stands on a move that does not win. It is not written back.",
        "echo 'RBW:Bb12#'",
    ),
    "result-unfinished": Entry(
        "warning",
        "The result is `*`, but someone has a line. The win is written back.",
        "echo 'RBW:a1 RBW:a2 b1 b2 c1 *'",
    ),
    "partly-numbered": Entry(
        "warning",
        "Only some of the main line is numbered.",
        "echo '1. RBW:Bb12 2. Ra12 Wc12'",
    ),
    "legacy-encoding": Entry(
        "warning",
        "The file was read as Windows-1252. This comes once a file.",
        "printf 'RBW:Bb12 {a\\361o}'",
    ),
    "stray-text": Entry(
        "warning",
        "Prose between games, or after the last move, has been kept as a comment. So has a "
        "comment that looks like moves, or like a game in JSON.",
        "printf 'Club night\\nRBW:Bb12'",
    ),
    "late-tag": Entry(
        "warning",
        "A `Result` tag comes straight after a game's moves. Like any tag there, it starts "
        "the next game.",
        "echo 'RBW:Bb12 [Result \"1-0\"]'",
    ),
    "no-games": Entry(
        "warning",
        "The file has comments and nothing else.",
        "echo '# To do'",
    ),
    "left-out": Entry(
        "warning",
        "A JSON key, or a column or title in a sheet, is not part of the game. `fmt` leaves "
        "such a file alone.",
        "printf 'move,clock\\nRBW:Bb12,5'",
    ),
    "hidden-sheet": Entry(
        "warning",
        "A workbook has games on a hidden sheet. They are read.",
        "plank validate --format concise workbook.xlsx 2>&1 | grep hidden",
    ),
    "formula-text": Entry(
        "warning",
        "A formula in a workbook has no value, so its own text is read.",
        "plank validate --format concise workbook.xlsx 2>&1 | grep formula",
    ),
    "late-comment": Entry(
        "warning",
        "A comment came through a pipe after the last game had been passed on.",
        "(echo 'RBW:Bb12 *'; sleep 4; echo '{The end.}')",
    ),
    "variations-dropped": Entry(
        "warning",
        "CSV cannot hold variations.",
        "echo 'RBW:Bb12 (RBW:Ra12)' | plank convert -o game.csv",
    ),
    "stale-comment": Entry(
        "warning",
        "Squares have been renamed, but comments keep their text.",
        "plank example | plank convert --mirror left-right -o mirrored.plank",
    ),
    "bad-diagram": Entry(
        "unreadable",
        "A numbered diagram does not give a whole game.",
        r"printf 'r b1 w3' | plank validate --from diagram --format concise",
    ),
    "other-file-type": Entry(
        "unreadable",
        "The file is a kind of document that plank cannot read.",
        "echo '%PDF-1.7'",
    ),
    "rows-out-of-order": Entry(
        "contradiction",
        "The rows of a sheet mix one game with another.",
        r"printf 'game;move\n1;RBW:Bb12\n2;RBW:Ra12\n1;Ra12\n2;Bb12'",
    ),
    "bad-edit": Entry(
        "request",
        "The change that was asked for cannot be made to this game.",
        "echo 'RBW:Bb12' | plank edit --at 1 --promote",
    ),
    "ambiguous-date": Entry(
        "request",
        "A date such as 03/04/2026 needs `--date-order`.",
        """echo '[Date "03/04/2026"] RBW:Bb12' | plank sort --by date""",
    ),
    "bad-date": Entry(
        "warning", "The date does not exist.", """echo '[Date "2026-13-45"] RBW:Bb12'"""
    ),
    "misspelt-tag": Entry(
        "warning",
        "A tag's name is one slip from one that the game lacks.",
        """echo '[Reslut "1-0"] RBW:Bb12'""",
    ),
    "tag-ignored": Entry(
        "warning",
        "The game is valid only if a Spanish tag or a score sheet's label is taken for text.",
        """echo '[Jugadores "Ana y Luis"] RAB:Ab12'""",
    ),
    "loose-json": Entry(
        "warning",
        "The commas between games are not as JSON requires.",
        """echo '[{"moves": ["RBW:Bb12"]} {"moves": ["RBW:Ra12"]}]'""",
    ),
    "copies-differ": Entry(
        "warning",
        "With `--compare`, two records of one game do not agree.",
        """printf '[PlayerA "Ana"] [PlayerB "Luis"] RBW:Bb12 %s *\\n' Ra12 Wc12 |\n"""
        "    plank validate --compare --format concise",
    ),
    "no-line": Entry(
        "note",
        "The winner has no line and no reason is given, but one mistake would explain that.",
        "echo 'ABR:Aa12 BAR:Ab11 BAR:Rc13 BRA:Rb10 Bb12 0-1'",
    ),
}
