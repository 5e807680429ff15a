"""Choosing the language, and what follows each way of choosing."""

import ctypes
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from plank import __version__
from support import DEAL, ENVIRONMENT, EXAMPLES, WON, codes, json_lines, out, run, spawn

COMMANDS = re.findall(r"(?m)^  ([a-z]+)  ", out("--help"))
CORES = {
    "compiled": "compilados",
    "pure Python, because PLANK_PURE is set": "solo Python, porque existe la variable PLANK_PURE",
    "pure Python; installing with a C compiler makes them faster": "solo Python; si instalas con un compilador de C irán más rápido",
}


def a_spanish_record_keeps_its_language():
    """A system in English asks for no language, unlike `--lang en`."""
    record = '[Position "rabAA./barBB. 12 rrbaa/rrbbb A 5"] *'
    return '<html lang="es"' in out("render", "--puzzles", "--format", "html", input=record)


def language_of_help():
    return {"Usage:": "en", "Uso:": "es"}[out("rules", "--help").split()[0]]


@pytest.fixture(autouse=True)
def system(monkeypatch):
    """Starts with no language in the environment, and sets the variables that it is given."""
    for name in "PLANK_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.delenv(name, raising=False)

    def set_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return set_variables


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, "en"),
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "es_ES@euro"}, "es"),
        ({"LANG": "est_EE"}, "en"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "es_ES", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LC_MESSAGES": "en_GB", "LC_ALL": "es_AR"}, "es"),
        ({"LC_ALL": "en_US.UTF-8", "LANGUAGE": "es"}, "es"),
        ({"LANGUAGE": "ca:es:en"}, "es"),
        ({"LANGUAGE": "en_GB:es"}, "en"),
        ({"LANGUAGE": "", "LANG": "es"}, "es"),
        ({"LANGUAGE": "es", "LC_ALL": "C"}, "en"),
    ],
)
def test_the_systems_language(system, variables, expected):
    system(**variables)
    assert language_of_help() == expected
    assert a_spanish_record_keeps_its_language()


def test_windows_is_asked_when_no_variable_says(system, monkeypatch):
    def name_of(identifier, buffer, size, flags):
        buffer.value = {0x580A: "es-419"}[identifier]

    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x580A, LCIDToLocaleName=name_of)
    # This also loads the modules for the real platform.
    assert language_of_help() == "en" and a_spanish_record_keeps_its_language()
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert language_of_help() == "es"
    system(LANG="en_US")
    assert language_of_help() == "en"
    assert a_spanish_record_keeps_its_language()


@pytest.mark.parametrize(
    ("variable", "words", "move"),
    [
        ("", "--lang es convert", "RAB:Ab12"),
        ("", "convert --lang=ES", "RAB:Ab12"),
        ("", "--lang es convert --lang en", "RBW:Bb12"),
        ("es", "convert", "RAB:Ab12"),
        ("es_CL.UTF-8", "convert", "RAB:Ab12"),
        ("es", "--lang en convert", "RBW:Bb12"),
        ("klingon", "convert --lang es", "RAB:Ab12"),
    ],
)
def test_the_option_and_its_variable_choose_the_letters(system, variable, words, move):
    system(PLANK_LANG=variable)
    assert move in out(*words.split(), input=WON)


def test_an_unknown_language_is_refused(system):
    assert "'fr' is not one of 'en', 'es'" in run("--lang", "fr", "example", status=2).stderr
    system(PLANK_LANG="fr")
    assert "PLANK_LANG is 'fr'; set it to en or es" in run("example", status=2).stderr


@pytest.mark.parametrize(
    "words",
    [
        "example",
        "example --list",
        "convert",
        "convert --to words",
        "replay",
        "render",
        "render --format html",
        "position",
        "stats",
        "solve",
        "--version",
    ],
)
def test_a_pipe_never_follows_the_system(system, words):
    english = out(*words.split(), input=DEAL + WON)
    system(LANG="es_ES.UTF-8")
    assert out(*words.split(), input=DEAL + WON) == english


def test_help_rules_and_standard_error_follow_the_system(system):
    system(LANG="es_ES.UTF-8")
    assert out("--help").startswith("Uso: plank [OPCIONES]")
    assert "Las piezas" in out("rules")
    assert "no existe el comando" in run("reglas", status=2).stderr
    assert "necesita una terminal" in run("replay", "--step", input=WON, status=2).stderr
    assert "needs a terminal" in run("replay", "--step", "--lang", "en", status=2).stderr
    assert out("--help", "--lang", "en").startswith("Usage:")


@pytest.mark.parametrize(
    "words", ["--lang es replay --help", "replay --lang es -h", "replay --help --lang=es"]
)
def test_help_is_translated_whatever_the_order(words):
    text = out(*words.split())
    for part in "Uso: plank replay [OPCIONES] [ARCHIVO]", "Ejemplos:\n    plank", "esta ayuda":
        assert part in text
    assert "LANGUAGE" not in os.environ
    assert "Show this message" in out("replay", "--help")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_every_help_is_all_in_spanish(name):
    text = out(*name.split(), "--help", "--lang", "es")
    assert "--lang [en|es]" in text
    prose = re.sub(r"Ejemplos?:.*?\n\n", "", text, flags=re.DOTALL)
    assert re.findall(r"\b(?:the|and|of|is|default|FILE|Options)\b(?!-)", prose) == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", "Falta el comando."),
        ("valdate", "No existe el comando 'valdate'."),
        ("replay --variation", "¿Querías decir '--variations'?"),
        (
            "render --width 0",
            "Valor no válido para '--width': 0 está fuera del intervalo 16<=x<=5000.",
        ),
        ("render --width x", "'x' no es un número entero válido."),
        ("replay --step=1", "La opción '--step' no lleva ningún valor."),
        ("example libro", "'libro' no está entre estos valores: 'book', "),
        ("example book more", "Sobra un argumento (more)"),
        ("perft", "Falta el argumento 'PROFUNDIDAD'."),
    ],
)
def test_clicks_own_errors_are_translated(words, expected):
    assert expected in run(*words.split(), "--lang", "es", status=2).stderr


def test_the_version_says_which_core_is_in_use(system):
    core = out("--version").rpartition(": ")[2].strip()
    assert out("--version") == f"plank {__version__}\nsearch and referee: {core}\n"
    assert ("PLANK_PURE" in core) == (os.environ.get("PLANK_PURE", "") not in ("", "0"))
    spanish = f"plank {__version__}\nbúsqueda y árbitro: {CORES[core]}\n"
    assert out("--version", "--lang", "es") == spanish != out("--version")
    system(PLANK_LANG="es")
    assert out("--version") == spanish


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_rules_fill_two_screens_and_their_game_is_sound(language):
    text = out("rules", "--lang", language)
    assert 40 <= len(text.splitlines()) <= 50
    assert max(map(len, text.splitlines())) < 80
    record = re.search(r"\[Deal .*\n.*", text)[0]
    assert codes(record) == []
    last_row = out("render", input=record).splitlines()[4].partition("|   ")[0]
    assert "#" in last_row and last_row in text


@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("es/*.plank")))
def test_a_spanish_example_is_the_english_one_retold(name):
    english, spanish = out("example", name), out("example", name, "--lang", "es")
    assert codes(spanish) == codes(english)
    assert not re.search(r"\bW[abc]\d|\bthe\b", spanish)
    assert spanish.count("{") == english.count("{")
    if not codes(english):
        bare = "convert", "--to", "json", "--drop", "comments"
        ours, theirs = (json_lines(*bare, input=text)[0] for text in (spanish, english))
        assert ours["moves"] == theirs["moves"]


@pytest.mark.slow
def test_spanish_can_be_written_under_the_c_locale():
    environment = ENVIRONMENT | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert (
        "Cómo se gana" in spawn("--lang", "es", "rules", env=environment).communicate()[0].decode()
    )
    assert "versión" in spawn("--lang", "es", "-h", env=environment).communicate()[0].decode()


@pytest.mark.slow
@pytest.mark.parametrize(("language", "expected"), [("en", "False False"), ("es", "True False")])
def test_english_loads_no_catalogue_and_nothing_loads_babel(language, expected):
    script = (
        "import atexit, runpy, sys; opened = []\n"
        "sys.addaudithook(lambda event, args: event == 'open' and opened.append(str(args[0])))\n"
        "atexit.register(lambda: print(any(name.endswith('.mo') for name in opened), 'babel' in sys.modules))\n"
        "runpy.run_module('plank', run_name='__main__')"
    )
    command = [sys.executable, "-c", script, "validate", "--lang", language]
    done = subprocess.run(
        command, input=WON, env=ENVIRONMENT, capture_output=True, encoding="utf-8"
    )
    assert done.stdout.splitlines()[-1] == expected
