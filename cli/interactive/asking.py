"""`validate --fix --ask`: a person settles what plank cannot."""

from collections.abc import Sequence

from plank._fixes import Question
from plank._messages import Fault, Fix, Range, _, harmless_line
from plank._notation import short_move
from plank._render.reports import in_full

from ..console import Console
from .prompt import Prompt

_SKIP = ("", "s", "skip", "saltar")
_MOST_SHOWN = 16
"""Of the typed moves."""


class Asker:
    def __init__(self, console: Console) -> None:
        self._console, self._prompt = console, Prompt(console)

    def ask(self, question: Question) -> Fix[Range] | None:
        """The chosen fix, or None to skip. Raises `EOFError` when there are no more answers."""
        choices: Sequence[Fix[Range]] = question.finding.fixes
        self._show(question)
        self._list(choices)
        while True:
            line = self._prompt.read("> ")
            if line is None:
                raise EOFError
            answer = line.strip()
            numbered = {str(number): fix for number, fix in enumerate(choices, 1)}
            if answer.lower() in _SKIP:
                return None
            if answer.rstrip(".)") in numbered:
                return numbered[answer.rstrip(".)")]
            if answer.isdigit():
                self._prompt.say(_("there is no choice {number}", number=answer))
                continue
            try:
                choices = question.fixes_with(answer)
            except Fault as fault:
                self._prompt.say(fault.message)
                continue
            if len(choices) == 1:
                return choices[0]
            self._prompt.say(_("That move fits in more than one place:"))
            self._list(choices)

    def _show(self, question: Question) -> None:
        """The finding, with the board before the moves that are in question."""
        console = self._console
        finding = question.finding._replace(position=question.position, fixes=(), help=None)
        console.end_progress()
        console.write("\n" + in_full(finding, self._prompt.colours, console.locale))
        if question.moves:
            numbered = question.moves[:_MOST_SHOWN]
            moves = [f"{number}. {short_move(move, finding.language)}" for number, move in numbered]
            moves += ["..."] * (len(question.moves) > _MOST_SHOWN)
            self._prompt.say(_("From here the record has {moves}", moves=" ".join(moves)))

    def _list(self, choices: Sequence[Fix[Range]]) -> None:
        for number, fix in enumerate(choices, 1):
            text = harmless_line(fix.message.text(self._console.locale))
            self._console.write(f"{number:4}  {text}\n")
        if choices:
            self._prompt.say(
                _("Type a number, or the move that was played, or press Enter to skip.")
            )
        else:
            self._prompt.say(_("Type the move that was played, or press Enter to skip."))
