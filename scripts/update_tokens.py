"""Make the modules in `src/plank/_notation/tokens/` from the grammars, one from each.

Loading the grammars themselves would double the time that plank takes to start. A test fails
while any module is stale. An argument names another checkout to work on.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from first_characters import first_characters
from lark.grammar import Rule, Symbol
from lark.lexer import TerminalDef
from lark.load_grammar import load_grammar

ROOT = Path(__file__).resolve().parent.parent
TOKENS = Path("src", "plank", "_notation", "tokens")


def module(grammar: Path) -> str:
    """Each terminal as a regular expression; then, if there are rules, what a parser needs."""
    text = grammar.read_text("utf-8")
    lines = [f'"""Made from grammar/{grammar.name} by scripts/update_tokens.py. Do not edit."""\n']
    loaded = load_grammar(text, str(grammar), [], False)[0]  # type: ignore[no-untyped-call]
    own = re.findall(r"(?m)^([A-Z_]+)(?:\.[0-9]+)?:", text)
    has_rules = bool(re.search(r"(?m)^start:", text))
    terminals, rules, ignored = loaded.compile(["start"] if has_rules else [], set(own))
    expressions = {each.name: each.pattern.to_regexp() for each in terminals}
    lines += [f"{name} = {expressions[name]!r}" for name in own if _is_whole(expressions[name])]
    if has_rules:
        lines += _parser(terminals, rules, ignored)
    return "\n".join(lines) + "\n"


def _is_whole(expression: str) -> bool:
    """False for the brackets of a look ahead, which mean nothing apart."""
    return expression not in ("(?=", "(?!", ")")


def _name(symbol: Symbol) -> str:
    """Lark's own names for repeats and for literal text cannot be written in a grammar."""
    name = re.sub("^_+", "_", symbol.name)
    return f"_{name}" if getattr(symbol, "filter_out", False) and name[0] != "_" else name


def _parser(terminals: list[TerminalDef], rules: list[Rule], ignored: list[str]) -> Iterator[str]:
    used = {each.name: _name(each) for rule in rules for each in rule.expansion if each.is_term}
    alternatives: dict[str, list[str]] = {}
    for rule in rules:
        alternatives.setdefault(_name(rule.origin), []).append(" ".join(map(_name, rule.expansion)))
    yield '\nRULES = """'
    yield from (f"{name}: {' | '.join(each)}".rstrip() for name, each in alternatives.items())
    yield f'%declare {" ".join(sorted(used.values()))}\n"""'
    yield f"IGNORED: tuple[str, ...] = {tuple(map(str, ignored))!r}"
    tried = {
        str(used.get(each.name, each.name)): each.pattern.to_regexp()
        for each in sorted(terminals, key=lambda each: (-each.priority, each.name))
        if each.name in used or each.name in ignored
    }
    starts = {name: first_characters(expression) for name, expression in tried.items()}
    for title, table in ("TERMINALS", tried), ("FIRST_CHARACTERS", starts):
        yield f"{title} = {{"
        yield from (f"    {name!r}: {value!r}," for name, value in table.items())
        yield "}"


def modules(root: Path) -> dict[Path, str]:
    grammars = sorted((root / "grammar").glob("*.lark"))
    return {root / TOKENS / f"{grammar.stem}.py": module(grammar) for grammar in grammars}


if __name__ == "__main__":
    for path, content in modules(Path(sys.argv[1]) if sys.argv[1:] else ROOT).items():
        path.write_text(content, "utf-8", newline="\n")
