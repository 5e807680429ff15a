"""Loading the Lark grammars. Lark is imported on first use, which plain games never cause."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lark import Lark


@cache
def parser(name: str) -> "Lark":
    from lark import Lark

    # Not `cache=True`: that unpickles a predictable file in the shared temporary directory.
    return Lark.open_from_package(
        "plank.grammar", f"{name}.lark", parser="lalr", maybe_placeholders=False
    )
