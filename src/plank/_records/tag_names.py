"""The names of the tags that plank knows, in English and in Spanish."""

from collections.abc import Collection, Iterable

START_TAGS = ("Deal", "Position", "Players")
PLAYER_TAGS = ("PlayerA", "PlayerB", "PlayerC", "PlayerD")
TEXT_TAGS = ("Event", "Site", "Date", "Round", "Annotator", "Termination")
"""Those that have no bearing on whether a game is valid."""
KNOWN_TAGS = (*START_TAGS, *PLAYER_TAGS, *TEXT_TAGS, "Result")
SPANISH_NAMES = {
    "Deal": "Reparto",
    "Position": "Posición",
    "Players": "Jugadores",
    "Result": "Resultado",
    "Date": "Fecha",
    "Round": "Ronda",
    **{name: f"Jugador{name[-1]}" for name in PLAYER_TAGS},
    "Event": "Evento",
    "Termination": "Terminación",
}
"""As plank writes them."""
SPANISH_TAGS = {
    **{spanish.lower(): english for english, spanish in SPANISH_NAMES.items()},
    **dict.fromkeys(("posicion", "posicio\u0301n"), "Position"),
    **dict.fromkeys(("terminacion", "terminacio\u0301n"), "Termination"),
    **{f"jugadora{name[-1].lower()}": name for name in PLAYER_TAGS},
}
"""By their names in lower case. They keep the name that was typed."""
SPANISH_SOURCE = "Fuente"
"""For a puzzle's Source tag, which the readers do not know."""

_MADE_UP_NAMES = SPANISH_NAMES | {"Source": SPANISH_SOURCE}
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


def in_spanish(tags: dict[str, str], keep: Collection[str] = ()) -> dict[str, str]:
    """Tags that plank made up, under their Spanish names where those are free."""
    taken = {SPANISH_TAGS.get(name.lower()) for name in tags}
    return {
        name if name in keep or name in taken else _MADE_UP_NAMES.get(name, name): value
        for name, value in tags.items()
    }
