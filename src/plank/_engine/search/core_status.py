"""Which core is in use, for `plank --version`."""

from plank._messages.translation import Message, _
from plank._rules.core import IS_COMPILED, WANTS_PURE


def core_status() -> Message:
    if IS_COMPILED:
        return _("search and referee: compiled")
    if WANTS_PURE:
        return _("search and referee: pure Python, because PLANK_PURE is set")
    return _("search and referee: pure Python; installing with a C compiler makes them faster")
