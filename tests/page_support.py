"""What the tests of web pages share."""

import io

import pypdf

PHONE = 390, 664

FORK = '[Position "wbr.B./wbrAAB/rbwABA/wrbB.. 11 rrrw/wwwb A 9"] *\n\n'
"""A wins in 2 with a new plate: BWR:Rc15 Wa11 Bc14."""
MOVING = '[Position "rwb.B./rbwBAA/rbwBBA/brwA../wbrB../wrb.A. 9 wwb/rrw A 11"] *\n\n'
"""A wins in 2 by moving a marker: Rb12 Bc9 Wc10-c12."""
EASY = '[Position "rbwB../wrb.A./rbw.A./bwr..B/wbrB.A 8 rww/rrwb A 7"] *\n\n'
"""A wins with Wb11."""
PUZZLES = FORK + MOVING + EASY


def printed(page):
    """The text of each sheet that Chromium prints."""
    sheets = pypdf.PdfReader(io.BytesIO(page.pdf())).pages
    return [" ".join(sheet.extract_text().split()) for sheet in sheets]
