"""What is said about explanations and fixes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from plank._messages import Fault, Message, _, all_of, any_of, pgettext, write_instead
from plank._notation import SEATS
from plank._records import did_you_mean

from .explanations import Explanation


class Suggestion(NamedTuple):
    text: str
    """The move, label or result as it would then be."""
    explanation: Explanation | None = None
    """The mistake in the moves that it puts right."""
    number: int = 0
    """By which people know the move where that mistake is."""
    is_earlier: bool = False
    """Whether that is before the move at fault."""
    is_last: bool = False
    """Whether it adds a move after all the others."""

    @property
    def rearranges(self) -> bool:
        return self.explanation is not None and self.explanation.kind != "slip"


def title(suggestion: Suggestion) -> Message:
    """Of its fix."""
    move, explanation, number, is_earlier, is_last = suggestion
    match explanation and explanation.kind:
        case "dropped" if is_last:
            return _("add {move} at the end", move=move)
        case "dropped":
            return _("add {move} before move {number}", move=move, number=number)
        case "doubled":
            return _("remove the second {move}", move=move)
        case "swapped":
            return _("swap moves {number} and {next}", number=number, next=number + 1)
        case "slip" if is_earlier:
            return _("change move {number} to {move}", number=number, move=move)
    return write_instead(move)


def story(suggestion: Suggestion) -> Message:
    """What seems to have happened to the moves."""
    move, explanation, number, _is_earlier, is_last = suggestion
    match explanation:
        case Explanation(kind="dropped") if is_last:
            return _("the last move seems to be missing")
        case Explanation(kind="dropped", position=position):
            return _(
                "a move by {seat} seems to be missing before move {number}",
                seat=SEATS[position.seat],
                number=number,
            )
        case Explanation(kind="doubled"):
            return _("move {number} repeats move {before}", number=number, before=number - 1)
        case Explanation(kind="swapped"):
            return _(
                "moves {number} and {next} seem to be in the wrong order",
                number=number,
                next=number + 1,
            )
    return _("move {number} may be a slip for {move}", number=number, move=move)


def comment_on(explanation: Explanation) -> Message:
    """What is left in the record beside moves that have been rearranged."""
    if explanation.kind == "dropped":
        return pgettext("a comment beside a repair", "not typed: supplied later")
    if explanation.kind == "doubled":
        return pgettext("a comment beside a repair", "typed twice")
    return pgettext("a comment beside a repair", "typed before the previous move")


def what_was_typed(texts: Iterable[str]) -> Message:
    typed = all_of(dict.fromkeys(" ".join(text.split()) for text in texts))
    return pgettext("a comment beside a repair", "typed as {text}", text=typed)


def advise(fault: Fault, suggestions: Sequence[Suggestion], jumps: bool) -> list[Suggestion]:
    """Give a fault the words that the rest of the game allows. Returns what its help names."""
    first = suggestions[0] if suggestions else None
    if fault.code in ("no-line", "copies-differ"):
        if first:
            fault.message = _("{fault}; {story}", fault=fault.message, story=story(first))
        return []
    if first and first.rearranges:
        fault.message = _("{story}; as typed, {fault}", story=story(first), fault=fault.message)
        fault.help = title(first)
        if len(suggestions) > 1:
            fault.help = _("more than one repair fits, so check how the game really went")
        return [first] if len(suggestions) == 1 else []
    plain = [each for each in suggestions if not each.rearranges]
    if fault.code == "move-number" and first:
        fault.help = _(
            "the later numbers are right, so this one should be '{number}'", number=first.text
        )
    elif jumps:
        fault.help = _(
            "the later numbers go on from this one, so a move before it is probably missing"
        )
    elif fault.code in ("result-mismatch", "result-unfinished"):
        return [each for each in plain if not each.explanation]
    elif fault.position is None or fault.code in ("wrong-seat", "move-mismatch") or not first:
        return []
    else:
        fault.help = _about_slips(fault, plain)
    return plain


def _about_slips(fault: Fault, suggestions: Sequence[Suggestion]) -> Message:
    here = [each.text for each in suggestions if not each.is_earlier]
    earlier = [
        _("{move} at move {number}", move=each.text, number=each.number)
        for each in suggestions
        if each.is_earlier
    ]
    if not earlier:
        return did_you_mean(here)
    if here:
        return _(
            "did you mean {moves}? Or the slip may be earlier: did you mean {earlier}?",
            moves=any_of(here),
            earlier=any_of(earlier),
        )
    if fault.code == "game-over":
        return _(
            "remove the moves after the win, or look for a slip before it: did you mean {earlier}?",
            earlier=any_of(earlier),
        )
    return _("the slip may be earlier: did you mean {earlier}?", earlier=any_of(earlier))
