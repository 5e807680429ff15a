"""Every word that plank writes in more than one language."""

from collections.abc import Iterable

LANGUAGES = ("en", "es")

SEATS = "ABCD"
COLUMNS = "abc"

LETTERS = {"en": "RWB", "es": "RBA"}
COLOUR_NAMES = {"en": ("red", "white", "blue"), "es": ("rojo", "blanco", "azul")}

_PHRASES = {
    # Moves
    "language": ("English", "Spanish"),  # For messages, which are in English.
    "pass": ("pass", "pasa"),
    "passes": ("passes", "pasa"),
    "lays": ("lays {plate} on row {row} and ", "coloca {plate} en la fila {row} y "),
    "puts": ("puts {colour} on {target}", "pone {colour} en {target}"),
    "moves": ("moves {colour} from {origin} to {target}", "mueve {colour} de {origin} a {target}"),
    "+": ("threat", "amenaza"),
    "++": ("double threat", "doble amenaza"),
    "#": ("line", "línea"),
    # Around a board
    "and": (" and ", " y "),
    "plates": ("plates", "placas"),
    "markers": ("markers", "fichas"),
    "to move": ("{seat} to move", "Juega {seat}"),
    "last move": ("Last move: {move}", "Última jugada: {move}"),
    "empty table": ("empty table", "mesa vacía"),
    "start": ("Start", "Inicio"),
    "game": ("Game {number}", "Partida {number}"),
    "variation": ("Variation: instead of {move}", "Variante: en lugar de {move}"),
    "variation ends": ("End of variation", "Fin de la variante"),
    # Results
    "result": ("Result", "Resultado"),
    "wins": ("{seats} wins", "Gana {seats}"),
    "win": ("{seats} win", "Ganan {seats}"),
    "with line": ("{who} with {squares}", "{who} con {squares}"),
    "by resignation": ("{who} by resignation", "{who} por abandono"),
    "draw": ("Draw", "Tablas"),
    "unfinished": ("Unfinished", "Sin terminar"),
    # A diagram in words
    "diagram": ("Plank position", "Posición de Plank"),
    "row": ("Row {row}: {squares}.", "Fila {row}: {squares}."),
    "occupied": ("{colour} with {seat}", "{colour} con {seat}"),
    "nothing": ("none", "ninguna"),
    # The viewer and the web page
    "page": ("Plank games", "Partidas de Plank"),
    "first": ("First", "Inicio"),
    "back": ("Back", "Atrás"),
    "forward": ("Next", "Adelante"),
    "last": ("Last", "Final"),
    "choose game": ("Game", "Partida"),
    "move list": ("Moves", "Jugadas"),
    "page keys": (
        "Keys: ← → step, ↓ into a variation, ↑ out of it, Home and End, N and P for other games.",
        "Teclas: ← → jugadas, ↓ entra en una variante, ↑ sale, Inicio y Fin, N y P otras partidas.",
    ),
    "viewer keys": (
        "Left/Right move  Down/Up variation  n/p game  ? help  q quit",
        "Izq/Der jugada  Abajo/Arriba variante  n/p partida  ? ayuda  q salir",
    ),
    "viewer help": (
        "Keys\n\n"
        "Right, Space, l    next move\n"
        "Left, h            previous move\n"
        "Down, j            into a variation of this move, or on to the next one\n"
        "Up, k              out of the variation\n"
        "Home, g            start of the game\n"
        "End, G             last move of this line\n"
        "n, p               next game, previous game\n"
        "PgDn, PgUp         scroll a long comment\n"
        "a                  play by itself, or stop\n"
        "?                  this help\n"
        "q                  quit",
        "Teclas\n\n"
        "Der, Espacio, l    jugada siguiente\n"
        "Izq, h             jugada anterior\n"
        "Abajo, j           entrar en una variante de esta jugada, o en la siguiente\n"
        "Arriba, k          salir de la variante\n"
        "Inicio, g          principio de la partida\n"
        "Fin, G             última jugada de esta línea\n"
        "n, p               partida siguiente, partida anterior\n"
        "AvPág, RePág       desplazar un comentario largo\n"
        "a                  avanzar solo, o parar\n"
        "?                  esta ayuda\n"
        "q                  salir",
    ),
    "more": ("(PgDn for more)", "(AvPág para seguir)"),
    "no more games": ("No more games", "No hay más partidas"),
    "waiting": ("Waiting for the next game", "Esperando la partida siguiente"),
    "left out": ("{count} left out for errors", "{count} con errores, sin mostrar"),
    # Annotation
    "could win": (
        "{side} can force a win in {moves}.",
        "{side} puede forzar la victoria en {moves}.",
    ),
    "can win now": ("{side} wins at once.", "{side} gana de inmediato."),
    "allows win": (
        "Now {side} can force a win in {moves}.",
        "Ahora {side} puede forzar la victoria en {moves}.",
    ),
    "allows win now": ("Now {side} can win at once.", "Ahora {side} puede ganar de inmediato."),
    "holds": ("No forced loss within {moves}.", "No hay derrota forzada en {moves}."),
    "team": ("the team of {seats}", "el equipo de {seats}"),
    "one move": ("1 move", "1 jugada"),
    "many moves": ("{count} moves", "{count} jugadas"),
}


def say(language: str, phrase: str, **fields: object) -> str:
    return _PHRASES[phrase][LANGUAGES.index(language)].format(**fields)


def seat_list(language: str, seats: Iterable[int]) -> str:
    """Such as "A and C"."""
    return say(language, "and").join(SEATS[seat] for seat in seats)


def move_count(language: str, count: int) -> str:
    return say(language, "one move" if count == 1 else "many moves", count=count)
