"""The optional parts of plank, and what to say when one is not installed."""

from importlib import import_module
from importlib.util import find_spec
from typing import Literal

from .translation import Message, _

Extra = Literal["xlsx", "pictures", "lsp"]

_MODULES: dict[Extra, tuple[str, ...]] = {
    "xlsx": ("openpyxl", "defusedxml"),
    "pictures": ("typst", "PIL"),
    "lsp": ("pygls",),
}


class MissingExtra(ImportError):
    """The command line prints its message, and exits with status 2."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return str(self.message)


def require(extra: Extra) -> None:
    """Call this before importing a module that needs an extra. Raises `MissingExtra`."""
    if not all(map(find_spec, _MODULES[extra])):
        message = _(
            "this needs the optional part '{extra}', which is not installed. "
            "In the folder that you installed plank from, run: {command}",
            extra=extra,
            command=f'pip install ".[{extra}]"',
        )
        raise MissingExtra(message)
    try:
        for module in _MODULES[extra]:
            import_module(module)
    except ImportError as error:
        message = _(
            "the optional part '{extra}' is installed, but cannot be loaded: {reason}",
            extra=extra,
            reason=str(error),
        )
        raise MissingExtra(message) from error
