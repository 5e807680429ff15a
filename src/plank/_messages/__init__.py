"""What plank says to people: codes, findings, notices and translations.

Front: the names below.
"""

from .codes import REGISTRY, Category, Code, Severity
from .extras import Extra, MissingExtra, require
from .findings import (
    GAME_START,
    Edit,
    Excerpt,
    Fault,
    Finding,
    Fix,
    Place,
    Range,
    Span,
    fix_replacing,
    write_instead,
)
from .languages import (
    CATALOGUES,
    ENGLISH,
    LANGUAGES,
    Language,
    Locale,
    best_match,
    letters_of,
    locales,
    system_locale,
)
from .notices import FAILED, INVALID, Failure, Notice, failure, reason, remark, warning
from .safe_text import character_name, harmless, harmless_json, harmless_line, quoted, width
from .translation import (
    Joined,
    Message,
    _,
    all_of,
    any_of,
    catalogue,
    decimal,
    grouped,
    in_language,
    ngettext,
    pgettext,
)
