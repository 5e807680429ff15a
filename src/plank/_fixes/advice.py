"""What is said about repairs."""

from collections.abc import Iterable, Sequence

from plank._formats.text.diagnosis.fixes import write_instead
from plank._messages.findings import Fault
from plank._messages.translation import Message, _, all_of, any_of, pgettext
from plank._records.explain import did_you_mean

from .candidates import Candidate


def fix_message(candidate: Candidate) -> Message:
    if candidate.earlier is None:
        return write_instead(candidate.text)
    return _("change move {number} to {move}", number=candidate.earlier, move=candidate.text)


def what_was_typed(texts: Iterable[str]) -> Message:
    typed = all_of(dict.fromkeys(" ".join(text.split()) for text in texts))
    return pgettext("a comment beside a repair", "typed as {text}", text=typed)


def advice(fault: Fault, candidates: Sequence[Candidate], jumps: bool) -> Message | None:
    """Better help than a fault had by itself, if the rest of the game gives any."""
    if fault.code == "move-number" and candidates:
        return _(
            "the later numbers are right, so this one should be '{number}'",
            number=candidates[0].text,
        )
    if jumps:
        return _("the later numbers go on from this one, so a move before it is probably missing")
    if fault.position is None or fault.code in ("wrong-seat", "move-mismatch") or not candidates:
        return None
    here = [each.text for each in candidates if each.earlier is None]
    earlier = [
        _("{move} at move {number}", move=each.text, number=each.earlier)
        for each in candidates
        if each.earlier is not None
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
