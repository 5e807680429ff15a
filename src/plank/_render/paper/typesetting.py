"""Running typst. A template is one of the `.typ` files here, and all else reaches it as JSON."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import typst

from plank._messages import Locale, Notice, all_of, character_name, harmless, ngettext, remark

from ..svg import Drawing
from . import Paper

Template = Literal["booklet", "characters", "kit", "pictures", "wall", "worksheet"]

_MOST_NAMED = 5
_FOLDER = Path(__file__).parent
_DRAWING_FONT = "DejaVu Sans Mono"
"""The only one without serifs that comes with typst."""
_NO_CHARACTER = "\U0010ffff"
"""Unicode will never assign it, so it shows what typst draws for want of a glyph."""
_UNBROKEN = re.compile(r"[!-~\xa1-\u052f]{30}(?=[!-~\xa1-\u02ff\u0370-\u052f])")


class Document(NamedTuple):
    pdf: bytes
    missing: list[str]
    """The characters that no font has."""

    def pieces(self) -> Iterator[bytes | Notice]:
        yield self.pdf
        if missing := self.missing:
            names: list[object] = [character_name(each) for each in missing[:_MOST_NAMED]]
            if more := len(missing) - len(names):
                names.append(ngettext("{count} other character", "{count} other characters", more))
            message = ngettext(
                "warning: no font on this computer has {names}, so it is printed as a box; "
                "install a font that has it, such as one of the Noto fonts",
                "warning: no font on this computer has {names}, so they are printed as boxes; "
                "install fonts that have them, such as the Noto fonts",
                len(missing),
                names=all_of(names),
            )
            yield remark(message)


def printable(text: str) -> str:
    """A user's text with its controls spelt out, and with room to break a very long word."""
    return _UNBROKEN.sub("\\g<0>\u200b", harmless(text).replace("\t", " "))


def figure(drawing: Drawing, description: str = "") -> dict[str, object]:
    """A drawing as the templates take it."""
    size = f'width="{drawing.width}" height="{drawing.height}"'
    tag = drawing.opening_tag(f'xmlns="http://www.w3.org/2000/svg" {size}', _DRAWING_FONT)
    svg = "".join([tag, *drawing.parts, "</svg>"])
    return {"svg": svg, "width": drawing.width, "height": drawing.height, "alt": description}


def typeset(
    template: Template, title: str, content: Mapping[str, object], paper: Paper, locale: Locale
) -> Document:
    """The system's fonts are used only if typst's own fall short, so most files never vary."""
    settings = {"title": title, "paper": paper, "language": re.split("[_@-]", locale)[0]}
    data = json.dumps({**settings, **content}, ensure_ascii=False)
    unusual = _without_glyphs(sorted(set(re.findall(r"[^ -~]", data))), system_fonts=False)
    pdf = _compiler(template, data, system_fonts=bool(unusual)).compile(format="pdf")
    assert isinstance(pdf, bytes)
    return Document(pdf, _without_glyphs(unusual, system_fonts=True))


def pages(
    template: Template, data: object, form: Literal["png", "svg"], system_fonts: bool = False
) -> list[bytes]:
    """Each page as a picture. A point becomes a pixel."""
    result = _compiler(template, json.dumps(data), system_fonts).compile(format=form, ppi=72)
    assert result is not None
    return [result] if isinstance(result, bytes) else result


def _without_glyphs(characters: Sequence[str], system_fonts: bool) -> list[str]:
    """typst does not report these, so each is drawn alone and compared with the empty box."""
    if not characters:
        return []
    box, *drawn = pages("characters", [_NO_CHARACTER, *characters], "svg", system_fonts)
    return [each for each, picture in zip(characters, drawn, strict=True) if picture == box]


@cache
def _fonts(system_fonts: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system_fonts)


def _compiler(template: Template, data: str, system_fonts: bool) -> typst.Compiler:
    return typst.Compiler(
        _FOLDER / f"{template}.typ",
        root=_FOLDER,
        font_paths=_fonts(system_fonts),
        sys_inputs={"data": data},
    )
