"""An article in Markdown, for a blog or a repository."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote

from plank._messages.safe_text import harmless_line
from plank._records.addresses import Address

from .article import Article, Block, Diagram
from .ascii import draw_ascii

_DEEPEST_QUOTE = 8
_MARKUP = r"[\\`*_\[\]<>&|~#${}@]|(?<={)%|:(?=\S)|(?<=www)\.|^[-+=:]|^[0-9]+[.)]"
"""What CommonMark, GitHub or a blog's templates could take for more than text."""


def heading(level: int, text: str) -> str:
    return f"{'#' * level} {_escaped(text)}\n"


def markdown(article: Article, pictures: Mapping[Address, str]) -> str:
    """Under a heading of the second level. `pictures` names the diagrams' files, if any."""
    names = " – ".join(f"{name.strip()} ({seat})" for seat, name in article.players)
    tags = " · ".join(f"{name}: {value}" for name, value in article.tags)
    parts = [
        heading(2, f"{article.title}: {names}" if names else article.title),
        *([f"{_escaped(tags)}\n"] if tags else []),
        *(_block(block, pictures) for block in article.body),
        f"**{_escaped(article.result)}**\n",
        *(_block(block, pictures) for block in article.closing),
    ]
    return "\n".join(parts)


def _escaped(text: str) -> str:
    """Text that stays text, at the start of a line or within one."""
    return re.sub(
        _MARKUP, lambda found: f"{found[0][:-1]}\\{found[0][-1]}", harmless_line(text).strip()
    )


def _block(block: Block, pictures: Mapping[Address, str]) -> str:
    """A variation is a quotation, with its moves in italics where the main line's are bold."""
    if isinstance(block, Diagram):
        lines = list(_diagram(block, pictures))
    else:
        stars = "*" if block.depth else "**"
        parts = (
            f"{stars}{text}{stars}" if kind == "move" else _escaped(text)
            for kind, text in block.parts
        )
        lines = [" ".join(parts)]
    margin = "> " * min(block.depth, _DEEPEST_QUOTE)
    return "".join(f"{margin}{line}".rstrip() + "\n" for line in lines)


def _diagram(diagram: Diagram, pictures: Mapping[Address, str]) -> Iterator[str]:
    if pictures:
        link = quote(pictures[diagram.address], safe="", errors="surrogateescape")
        yield f"![{_escaped(diagram.scene.in_words())}]({link})"
    else:  # No line of a board can start with a user's text, and so end the fence.
        yield from ("```text", *draw_ascii(diagram.scene).splitlines(), "```")
    yield from ("", f"*{diagram.caption}*")
