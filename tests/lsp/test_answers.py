"""What the server says about a place in a text, which is marked with a bar."""

import pytest
from lsprotocol import types
from pygls.workspace import PositionCodec

from plank._lsp import actions, outline
from plank._lsp.buffer import Buffer
from plank._lsp.completion import completions
from plank._lsp.document import Document
from plank._lsp.hover import hover
from support import DEAL, SOUND, WON, json_lines, out, run

OPENING = DEAL + "1. RBW:Bb12 2. WBR:Rc11 "


def opened(text):
    return Document("games.plank", Buffer(text.replace("|", ""), PositionCodec("utf-32")))


def edited(text, edits):
    buffer = opened(text).buffer
    for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
        buffer.apply(types.TextDocumentContentChangePartial(edit.range, edit.new_text))
    return buffer.source


def offered(text, locale="en"):
    return {item.label: item for item in completions(opened(text), text.index("|"), locale)}


def shown(text):
    answer = hover(opened(text), text.index("|"), "en", False)
    return answer and answer.contents.value


def legal_after(text):
    return set(out("moves", input=text + " *").split())


@pytest.mark.parametrize(
    "rest",
    ["|", "3. |", "3.|", "3. R|", "3. RWB:|", "3. | 4. R", "3. | {unfinished", "3. |(((", "\n\n|", "{why} |", "3. | *\n\n" + SOUND],
)  # fmt: skip
def test_completion_gives_the_legal_moves(rest):
    assert set(offered(SOUND + OPENING + rest)) == legal_after(OPENING)


@pytest.mark.parametrize("rest", ["(|", "(2. |) 3. Ra12 *", "(2. Ra12) (2. W|", "(2. Ra12 (|))"])
def test_completion_in_a_variation_replaces_the_last_move(rest):
    assert set(offered(OPENING + rest)) == legal_after(DEAL + "1. RBW:Bb12")


@pytest.mark.parametrize(
    "text",
    [OPENING + "{ a |", OPENING + "{ a. | }", OPENING + "* |", '[Event "a |"]', WON + " 6. |", "1. Ra1 2. |", '{"moves": [|]}', "# a. |\n"],
)  # fmt: skip
def test_no_move_is_offered_where_none_can_stand(text):
    assert offered(text) == {}


@pytest.mark.parametrize(
    ("text", "locale", "chosen", "after"),
    [
        ("|", "en", "RBW:Bb12", "RBW:Bb12"),
        ("|", "es", "RAB:Ab12", "RAB:Ab12"),
        ("1. RAB:Ab12 2. B|", "en", "Bc12", "1. RAB:Ab12 2. Bc12"),
        ("1. | 2. BAR:Rc11 *", "en", "RAB:Ab12", "1. RAB:Ab12 2. BAR:Rc11 *"),
        ('[Deal "rrbaaa/rrbbba"]\n1. |', "en", "RAB:Ab12", '[Deal "rrbaaa/rrbbba"]\n1. RAB:Ab12'),
        (SOUND + "1. RB|", "es", "RBW:Bb12", SOUND + "1. RBW:Bb12"),
        ("1. A lays red-blue-white on row 12 and puts blue on b12.\n2. B puts r|", "en", "B puts red on a12", "1. A lays red-blue-white on row 12 and puts blue on b12.\n2. B puts red on a12"),
        ("1. A coloca rojo-azul-blanco en la fila 12 y pone azul en b12.\n2. B |", "en", "B pone rojo en a12", "1. A coloca rojo-azul-blanco en la fila 12 y pone azul en b12.\n2. B pone rojo en a12"),
        ("[Pl|", "en", "PlayerA", "[PlayerA"),
        (SOUND + "[|]", "en", "Event", SOUND + "[Event]"),
        ("[Ju|", "es", "JugadorB", "[JugadorB"),
        ("[|", "es", "Posición", "[Posición"),
    ],
)  # fmt: skip
def test_a_completion_replaces_what_was_typed(text, locale, chosen, after):
    assert edited(text, [offered(text, locale)[chosen].text_edit]) == after


def test_a_tag_is_not_offered_twice():
    assert {"Event", "Site"} & set(offered('[Event "x"]\n[|\n\n1. RBW:Bb12 *')) == {"Site"}


def test_a_winning_completion_says_so():
    items = offered(WON.replace("Wc12", "|"))
    assert [name for name in items if "completes a line" in items[name].detail] == ["Wc12"]


def test_hover_draws_what_render_draws():
    assert shown(WON.replace("Wc12", "W|c12")) + "\n" == out("render", input=WON)
    assert shown(WON.replace("2. ", "|2. ")) + "\n" == out("render", "--at", 2, input=WON)


def test_hover_names_threats():
    assert shown(WON.replace("Ra12", "|Ra12")).endswith("A threatens to complete a line on c12.")
    assert "A can complete a line now, on c12." in shown(WON.replace("Wa11", "|Wa11"))


def test_hover_in_a_variation_of_a_broken_game():
    board = out("render", input=DEAL + "1. RBW:Bb12 2. Ra12 3. Wc12 *")
    assert shown(OPENING + "(2. a12 3. |c12) 3. Ra12 4. ?? {") + "\n" == board


@pytest.mark.parametrize("notation", ["words", "json", "csv"])
def test_hover_in_other_notations(notation):
    text = out("convert", "--to", notation, input=SOUND)
    assert "Last move: 2. WBR:Rc11" in shown(text.replace("c11", "c|11", 1))


@pytest.mark.parametrize("text", ["|", "[Ev|ent", "1. R|a1", "1. Ra1 2. R|a2", OPENING + "{a|}"])
def test_no_board_is_made_up(text):
    assert shown(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "rbw:b12 wbr:c11",
        SOUND,
        SOUND + "1.rbw:b12*",
        "\ufeff" + SOUND.replace("\n", "\r\n"),
        "\ufeffmove\r\nRBW:Bb12\r\n",
        '{"moves": ["RBW:b12"]}',
        "A lays red-blue-white on row 12 and puts blue on b12 *\n\nRBW:b12 *",
        "rbw:b12 *\n\nRa1 *",
        "move,mood\nRBW:Bb12,glad\n",
        "{only a remark}",
        "",
        out("render", input=SOUND),
    ],
)
def test_formatting_is_what_fmt_does_to_a_file(text, tmp_path):
    path = tmp_path / "games.plank"
    path.write_bytes(text.encode())
    run("fmt", "--line-ending", "keep", path, status=None)
    document = Document(path.name, Buffer(text, PositionCodec("utf-32")))
    edits, expected = actions.formatting(document), path.read_bytes().decode()
    assert edits == [] if expected == text else edited(text, edits) == expected


def test_an_entry_has_the_names_and_result_even_of_a_broken_game():
    text = '[JugadorA "Ana"]\n[JugadorB "Luis"]\n\n' + WON + '\n\n[PlayerB "Bo"]\n1. Ra1 0-1\n\nRBW:b12 *'  # fmt: skip
    titles = ["Game 1: Ana - Luis (1-0)", "Game 2: ? - Bo (0-1)", "Game 3 (*)"]
    assert [each.name for each in outline.symbols(opened(text), "en")] == titles
    folds = outline.folds(opened(text), "en")
    assert [(each.start_line, each.end_line) for each in folds] == [(0, 3), (5, 6)]


def test_a_note_is_information_and_its_quick_fixes_are_the_choices_of_ask():
    text = "1. ABR:Aa12 2. BAR:Ab11 3. BAR:Rc13 4. BRA:Rb10 5. Bb12 0-1\n\n"
    [note] = actions.diagnostics(opened(text), "en")
    assert (note.code, note.severity) == ("no-line", types.DiagnosticSeverity.Information)
    fixes = list(actions.quick_fixes(opened(text), "uri", (0, 1), "en"))
    listed = json_lines("validate", "--format", "json", "--notes", input=text)[0]["fixes"]
    assert [fix.title for fix in fixes] == [fix["message"] for fix in listed]
    assert not actions.diagnostics(opened(edited(text, fixes[0].edit.changes["uri"])), "en")
    assert actions.fix_all(opened(text), "uri", "en") is None
