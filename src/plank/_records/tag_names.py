"""The names of the tags that plank knows, in English and in Spanish."""

from collections.abc import Iterable

START_TAGS = ("Deal", "Position", "Players")
PLAYER_TAGS = ("PlayerA", "PlayerB", "PlayerC", "PlayerD")
KNOWN_TAGS = (
    *START_TAGS,
    *PLAYER_TAGS,
    *("Event", "Site", "Date", "Round", "Annotator", "Termination", "Result"),
)
SPANISH_TAGS = {
    "reparto": "Deal",
    "posición": "Position",
    "posicion": "Position",
    "posicio\u0301n": "Position",
    "jugadores": "Players",
    "resultado": "Result",
    "fecha": "Date",
    "ronda": "Round",
    **{f"jugador{name[-1].lower()}": name for name in PLAYER_TAGS},
    **{f"jugadora{name[-1].lower()}": name for name in PLAYER_TAGS},
}
"""By their names in lower case. They keep the name that was typed."""

_PROPER_NAMES = {name.lower(): name for name in KNOWN_TAGS}


def proper_name(name: str) -> str:
    """An English tag's name in its usual case; any other as it is."""
    return _PROPER_NAMES.get(name.lower(), name)


def english_name(name: str) -> str:
    """The name of the known tag that a name in either language stands for, or the name itself."""
    return SPANISH_TAGS.get(name.lower()) or proper_name(name)


def spanish_names(names: Iterable[str]) -> dict[str, str]:
    """By English name, the Spanish ones among some proper names. An English tag has precedence."""
    names = list(names)
    found: dict[str, str] = {}
    for name in names:
        if (english := SPANISH_TAGS.get(name.lower())) and english not in names:
            found.setdefault(english, name)
    return found
