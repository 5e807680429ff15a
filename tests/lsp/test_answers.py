"""What the server says about a place in a text, which is marked with a bar."""

import json
import re

import pytest

from support import DEAL, SOUND, WON, json_lines, out, run, spawn

OPENING = DEAL + "1. RBW:Bb12 2. WBR:Rc11 "
URI = "file:///games.plank"
INFORMATION = 3
"""The protocol's number for that severity."""


class Editor:
    """A client that waits for each answer, so that plain tests can share one server."""

    def __init__(self, server):
        self.server = server
        self.requests = 0
        self.published = None

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        header = b"".join(iter(lambda: self.server.stdout.readline().strip(), b""))
        assert header, "the server has stopped"
        length = int(re.search(rb"Content-Length: (\d+)", header)[1])
        return json.loads(self.server.stdout.read(length))

    def request(self, method, **params):
        self.requests += 1
        self.send(id=self.requests, method=method, params=params)
        notices = []
        while (message := self.receive()).get("id") != self.requests:
            notices.append(message)
        for notice in notices:
            assert notice["method"] == "textDocument/publishDiagnostics", notice
            self.published = notice["params"]["diagnostics"]
        assert "error" not in message, message
        return message["result"]

    def open(self, text):
        self.send(method="textDocument/didClose", params={"textDocument": {"uri": URI}})
        item = {"uri": URI, "languageId": "plank", "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})
        return self

    def ask(self, topic, **params):
        return self.request(f"textDocument/{topic}", textDocument={"uri": URI}, **params)

    def ask_at_bar(self, topic, text):
        *above, line = text[: text.index("|")].split("\n")
        position = {"line": len(above), "character": len(line)}
        return self.open(text.replace("|", "")).ask(topic, position=position)

    def diagnostics(self):
        self.ask("foldingRange")  # What the server publishes comes before any later answer.
        return self.published

    def offered(self, text):
        answer = self.ask_at_bar("completion", text)
        return {item["label"]: item for item in answer["items"]}

    def shown(self, text):
        answer = self.ask_at_bar("hover", text)
        return answer and answer["contents"]["value"]


@pytest.fixture(scope="module")
def editors():
    """One for each language."""
    capabilities = {"general": {"positionEncodings": ["utf-32"]}}
    with spawn("lsp", stderr=None) as english, spawn("lsp", stderr=None) as spanish:
        editors = {"en": Editor(english), "es": Editor(spanish)}
        for locale, editor in editors.items():
            editor.request("initialize", capabilities=capabilities, locale=locale)
            editor.send(method="initialized", params={})
        yield editors


@pytest.fixture
def editor(editors):
    return editors["en"]


def edited(text, edits):
    text = text.replace("|", "")
    starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def span(edit):
        places = edit["range"]["start"], edit["range"]["end"]
        return [starts[place["line"]] + place["character"] for place in places]

    for edit in sorted(edits, key=span, reverse=True):
        start, end = span(edit)
        text = text[:start] + edit["newText"] + text[end:]
    return text


def legal_after(text):
    return set(out("moves", input=text + " *").split())


@pytest.mark.parametrize(
    "rest",
    ["|", "3. |", "3.|", "3. R|", "3. RWB:|", "3. | 4. R", "3. | {unfinished", "3. |(((", "\n\n|", "{why} |", "3. | *\n\n" + SOUND],
)  # fmt: skip
def test_completion_gives_the_legal_moves(editor, rest):
    assert set(editor.offered(SOUND + OPENING + rest)) == legal_after(OPENING)


@pytest.mark.parametrize("rest", ["(|", "(2. |) 3. Ra12 *", "(2. Ra12) (2. W|", "(2. Ra12 (|))"])
def test_completion_in_a_variation_replaces_the_last_move(editor, rest):
    assert set(editor.offered(OPENING + rest)) == legal_after(DEAL + "1. RBW:Bb12")


@pytest.mark.parametrize(
    "text",
    [OPENING + "{ a |", OPENING + "{ a. | }", OPENING + "* |", '[Event "a |"]', WON + " 6. |", "1. Ra1 2. |", '{"moves": [|]}', "# a. |\n"],
)  # fmt: skip
def test_no_move_is_offered_where_none_can_stand(editor, text):
    assert editor.offered(text) == {}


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
def test_a_completion_replaces_what_was_typed(editors, text, locale, chosen, after):
    assert edited(text, [editors[locale].offered(text)[chosen]["textEdit"]]) == after


def test_a_tag_is_not_offered_twice(editor):
    assert {"Event", "Site"} & set(editor.offered('[Event "x"]\n[|\n\n1. RBW:Bb12 *')) == {"Site"}


def test_a_winning_completion_says_so(editor):
    items = editor.offered(WON.replace("Wc12", "|"))
    assert [name for name in items if "completes a line" in items[name]["detail"]] == ["Wc12"]


def test_hover_draws_what_render_draws(editor):
    assert editor.shown(WON.replace("Wc12", "W|c12")) + "\n" == out("render", input=WON)
    assert editor.shown(WON.replace("2. ", "|2. ")) + "\n" == out("render", "--at", 2, input=WON)


def test_hover_names_threats(editor):
    assert editor.shown(WON.replace("Ra12", "|Ra12")).endswith(
        "A threatens to complete a line on c12."
    )
    assert "A can complete a line now, on c12." in editor.shown(WON.replace("Wa11", "|Wa11"))


def test_hover_in_a_variation_of_a_broken_game(editor):
    board = out("render", input=DEAL + "1. RBW:Bb12 2. Ra12 3. Wc12 *")
    assert editor.shown(OPENING + "(2. a12 3. |c12) 3. Ra12 4. ?? {") + "\n" == board


@pytest.mark.parametrize("notation", ["words", "json", "csv"])
def test_hover_in_other_notations(editor, notation):
    text = out("convert", "--to", notation, input=SOUND)
    assert "Last move: 2. WBR:Rc11" in editor.shown(text.replace("c11", "c|11", 1))


@pytest.mark.parametrize("text", ["|", "[Ev|ent", "1. R|a1", "1. Ra1 2. R|a2", OPENING + "{a|}"])
def test_no_board_is_made_up(editor, text):
    assert editor.shown(text) is None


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
def test_formatting_is_what_fmt_does_to_a_file(editor, text, tmp_path):
    path = tmp_path / "games.plank"
    path.write_bytes(text.encode())
    run("fmt", "--line-ending", "keep", path, status=None)
    edits = editor.open(text).ask("formatting", options={"tabSize": 4, "insertSpaces": True})
    expected = path.read_bytes().decode()
    assert edits == [] if expected == text else edited(text, edits) == expected


def test_an_entry_has_the_names_and_result_even_of_a_broken_game(editor):
    text = '[JugadorA "Ana"]\n[JugadorB "Luis"]\n\n' + WON + '\n\n[PlayerB "Bo"]\n1. Ra1 0-1\n\nRBW:b12 *'  # fmt: skip
    titles = ["Game 1: Ana - Luis (1-0)", "Game 2: ? - Bo (0-1)", "Game 3 (*)"]
    assert [each["name"] for each in editor.open(text).ask("documentSymbol")] == titles
    folds = editor.ask("foldingRange")
    assert [(each["startLine"], each["endLine"]) for each in folds] == [(0, 3), (5, 6)]


def test_a_note_is_information_and_its_quick_fixes_are_the_choices_of_ask(editor):
    text = "1. ABR:Aa12 2. BAR:Ab11 3. BAR:Rc13 4. BRA:Rb10 5. Bb12 0-1\n\n"
    [note] = editor.open(text).diagnostics()
    assert (note["code"], note["severity"]) == ("no-line", INFORMATION)

    def actions(kind):
        place = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 1}}
        return editor.ask("codeAction", range=place, context={"diagnostics": [], "only": [kind]})

    fixes = actions("quickfix")
    listed = json_lines("validate", "--format", "json", "--notes", input=text)[0]["fixes"]
    assert [fix["title"] for fix in fixes] == [fix["message"] for fix in listed]
    assert actions("source.fixAll") == []
    assert editor.open(edited(text, fixes[0]["edit"]["changes"][URI])).diagnostics() == []


def test_a_change_may_be_the_whole_text_in_another_format(editor):
    file, changes = {"uri": URI, "version": 2}, [{"text": '{"moves": ["Ra1"]}\n'}]
    editor.open(SOUND).send(
        method="textDocument/didChange", params={"textDocument": file, "contentChanges": changes}
    )
    assert [each["code"] for each in editor.diagnostics()] == ["no-such-square"]
