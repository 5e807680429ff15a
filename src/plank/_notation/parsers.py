"""Lark's LALR parser for a grammar, with a lexer made from that grammar's terminals.

Lark's own lexer compiles every terminal at start-up and counts lines for every token. This one
compiles a terminal when it is first wanted, and leaves the loop over tokens to the caller.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, Protocol

from lark import Lark, Token, UnexpectedToken
from lark.lexer import Lexer

from plank._messages import Span

from .tokens import position

END = "$END"


class Grammar(Protocol):
    """A module of `tokens` that has rules."""

    RULES: str
    IGNORED: tuple[str, ...]
    TERMINALS: dict[str, str]
    FIRST_CHARACTERS: dict[str, str]


class Terminal(NamedTuple):
    name: str
    match: Callable[[str, int], re.Match[str] | None]


def span_of(token: Token) -> Span:
    return token.start_pos or 0, token.end_pos or 0


def token_at(name: str, text: str, start: int, end: int) -> Token:
    """As `Token(name, text[start:end], start, end_pos=end)`, in a third of the time."""
    token = str.__new__(Token, value := text[start:end])
    token.type, token.value, token.start_pos, token.end_pos = name, value, start, end
    token.line = token.column = token.end_line = token.end_column = None
    return token


class _NoLexer(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *arguments: object) -> Iterator[Token]:
        raise NotImplementedError("a Parse is given its tokens one by one")


class Parser:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.lark = Lark(grammar.RULES, parser="lalr", lexer=_NoLexer)
        self.known_terminals: dict[object, list[Terminal]] = {}
        """By state and next character. One character stands for all that are not ASCII."""

    def terminals(self, names: Mapping[str, object], first: str) -> list[Terminal]:
        """Those named or ignored that can start with a character, in the order to try them."""
        grammar, is_listed = self.grammar, first.isascii()
        return [
            Terminal(name, re.compile(expression).match)
            for name, expression in grammar.TERMINALS.items()
            if name in names or name in grammar.IGNORED
            if not is_listed or first in grammar.FIRST_CHARACTERS[name]
        ]

    def parse(self, text: str) -> Any:
        """For a grammar that ignores nothing. Raises `Stopped`."""
        parse, at = Parse(self), 0
        while at < len(text):
            for name, match in parse.expected(text[at]):
                if found := match(text, at):
                    if not parse.feed(token_at(name, text, at, found.end())):
                        raise Stopped(at)
                    at = found.end()
                    break
            else:
                raise Stopped(at)
        if not parse.feed(Token(END, "")):
            raise Stopped(at)
        return parse.result


@cache
def position_parser() -> Parser:
    return Parser(position)


class Stopped(Exception):
    """The text does not fit the grammar."""

    def __init__(self, offset: int) -> None:
        self.offset = offset


class Parse:
    """One text on its way through a parser."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._state = parser.lark.parse_interactive().parser_state
        self.result: Any = None
        """What the grammar's start rule gave, once `END` has been fed."""

    def expected(self, first: str) -> list[Terminal]:
        """The terminals that could come next, if the next character is this one."""
        known = self._parser.known_terminals
        key = self._state.state_stack[-1], first if first.isascii() else "é"
        if key not in known:
            known[key] = self._parser.terminals(self._actions(), first)
        return known[key]

    def takes(self, name: str) -> bool:
        return name in self._actions()

    def _actions(self) -> Mapping[str, object]:
        actions: Mapping[str, object] = self._state.parse_conf.states[self._state.state_stack[-1]]
        return actions

    def feed(self, token: Token) -> bool:
        """Whether the token fitted."""
        try:
            self.result = self._state.feed_token(token, token.type == END)
        except UnexpectedToken:
            return False
        return True

    def take_back(self) -> Any:
        """Forget the last token, or the last rule that has ended, and return it."""
        self._state.state_stack.pop()
        return self._state.value_stack.pop()
