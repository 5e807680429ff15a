"""Making the fix that puts one piece of text in place of another."""

from plank._messages.findings import Edit, Fix, Span
from plank._messages.safe_text import harmless_line
from plank._messages.translation import Message, _


def write_instead(text: str) -> Message:
    return _("write {text}", text=harmless_line(text))


def replacing(span: Span, text: str, is_safe: bool) -> Fix:
    return Fix(is_safe, write_instead(text), (Edit(span, text),))
