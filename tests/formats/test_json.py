import json

import pytest
from jsonschema import Draft202012Validator

from support import CASES, SOUND, codes, findings, json_lines, out, random_game, read, written


def sound():
    return json_lines("convert", "--to", "json", input=SOUND)[0]


@pytest.mark.slow
def test_output_fits_the_schema():
    schema = json.loads(out("example", "--schema"))
    Draft202012Validator.check_schema(schema)
    text = written(map(random_game, range(30))) + (CASES / "awkward.plank").read_text()
    validator = Draft202012Validator(schema)
    for game in json_lines("convert", "--to", "json", "--lang", "es", input=text):
        validator.validate(game)
    assert not validator.is_valid(sound() | {"result": "2-0"})


def test_a_move_is_fields():
    assert sound()["moves"][1] == {
        "number": 2,
        "seat": "B",
        "move": "WBR:Rc11",
        "plate": "white-blue-red",
        "colour": "red",
        "from": None,
        "to": "c11",
        "mark": None,
        "glyph": None,
        "comments": [],
        "variations": [],
    }


@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
def test_pretty_objects_and_arrays(indent):
    assert out("convert", input=json.dumps(sound(), indent=indent) * 2) == SOUND * 2
    assert out("convert", input=json.dumps([sound()] * 3, indent=indent, sort_keys=True)) != ""
    assert out("convert", input=json.dumps([sound()] * 3, indent=indent)) == SOUND * 3


@pytest.mark.parametrize(
    "moves",
    [["RBW:Bb12", "a12"], [{"plate": "RBW", "to": "b12"}, {"move": "2. Ra12", "seat": "b"}]],
)
def test_less_is_enough(moves):
    assert out("convert", input=json.dumps({"moves": moves})) == "1. RBW:Bb12 2. Ra12 *\n\n"


@pytest.mark.parametrize(
    ("change", "code", "text"),
    [
        ({"to": "c9"}, "plate-misplaced", '"c9"'),
        ({"move": "WBR:Rc9"}, "plate-misplaced", '"WBR:Rc9"'),
        ({"to": "c13"}, "move-mismatch", '"WBR:Rc11"'),
        ({"colour": "blue"}, "wrong-colour", '"blue"'),
        ({"seat": "A"}, "wrong-seat", '"A"'),
        ({"number": 7}, "move-number", "7"),
        ({"number": 10**12}, "limit", "1000"),
        ({"to": "z1"}, "syntax", '"z1"'),
        ({"comments": "text"}, "syntax", '"text"'),
        ({"comments": ["\ud800"]}, "encoding", '"\\ud800'),
        ({"variations": [{"moves": ["Bb12"]}]}, "square-taken", '"Bb12"'),
        ({"clock": 5}, "left-out", "5"),
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.slow
def test_findings_point_at_the_value(change, code, text, indent):
    game = sound()
    game["moves"][1] |= change
    source = json.dumps([sound(), game, sound()], indent=indent)
    [found] = findings(source)
    assert (found["game"], found["code"]) == (2, code)
    assert source.splitlines()[found["line"] - 1][found["column"] - 1 :].startswith(text)


@pytest.mark.parametrize("indent", [None, 2])
def test_broken_json_costs_one_game(indent):
    good = json.dumps(sound(), indent=indent) + "\n"
    for bad in good[:150] + "\n", good.replace('"A"', "A", 1), good.replace(",", "", 1), "7\n":
        assert codes(good + bad + good) == ["syntax"]
        assert out("convert", input=good + bad + good, status=1) == SOUND * 2


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('{"version": 2, "moves": []}', "unknown-version"),
        ('{"tags": {"Event": "a", "Event": "b"}}', "duplicate-tag"),
        ('{"tags": {"Event": "a\\nb"}}', "syntax"),
        ('{"tags": {"a b": "c"}}', "syntax"),
        ('{"moves": [], "moves": []}', "syntax"),
        ('{"players": 3, "tags": {"Deal": "rrwbbb/rrwwwb"}}', "bad-deal"),
        ('{"name": "a package"}', "syntax"),
        ('[{"moves": ["RBW:Bb12"]}', "syntax"),
        ('{"moves": ' + "[" * 100_000, "limit"),
    ],
    ids=lambda value: value[:30],
)
def test_codes(text, code):
    assert codes(text) == [code]


def test_numbers_as_other_tools_write_them():
    text = '{"version": 1.0, "players": "2", "moves": [{"number": 1.0, "move": " RBW:Bb12 "}]}'
    assert out("convert", input=text) == "1. RBW:Bb12 *\n\n"


def test_a_line_of_something_else_costs_no_game():
    text = "// My games\n" + out("convert", "--to", "json", input=SOUND)
    assert out("convert", input=text, status=1) == SOUND


@pytest.mark.parametrize(
    "text",
    [
        '[{"moves":["RBW:b12"},{"moves":["RWB:a1"]},{"moves":["RWB:a2"]}]',
        '{moves:["RBW:b12"]}\n{"moves":["RWB:a1"]}\n{"moves":["RWB:a2"]}\n',
        '{"moves":[{"move":"RBW:b12!","glyph":"?"}]} {"moves":["RWB:a1"]} {"moves":["RWB:a2"]}',
    ],
)
def test_a_mistake_in_typed_json_costs_one_game(text):
    assert len(codes(text)) == 1
    assert out("filter", "--count", input=text, status=1) == "2\n"


def test_deleting_the_tags_keeps_the_number_of_players():
    text = '{"players": 3, "moves": ["RBW:Bb12"]}'
    assert out("convert", input=text).startswith('[Players "3"]')


def test_null_is_the_same_as_missing():
    text = '{"tags": {"Event": null, "Site": "Lugo"}, "tag_comments": {"Site": null}, "moves": ["RBW:b12"]}'
    assert out("convert", "--one-line", input=text) == '[Site "Lugo"] 1. RBW:Bb12 *\n'


@pytest.mark.parametrize(
    ("number", "found"), [("2e0", []), ("20E-1", []), ("2.5", ["syntax"]), ("2e400", ["syntax"])]
)
def test_a_whole_number_may_have_an_exponent(number, found):
    text = f'{{"version": 1e0, "players": 2e0, "moves": ["1. RBW:b12", {{"number": {number}, "to": "a12"}}]}}'
    assert codes(text) == found


@pytest.mark.parametrize(
    "name", ["Event", "Año", "X-ñ_1", "2nd", "名前", "a b", "", "-a", "a.b", "a\n", "a×b"]
)
def test_the_schema_and_the_reader_agree_on_tag_names(name):
    game = sound()
    game["tags"][name] = "x"
    validator = Draft202012Validator(json.loads(out("example", "--schema")))
    assert validator.is_valid(game) == (codes(json.dumps(game)) == [])


def fixed(text):
    """With the safe fixes of its findings applied. The text is one line."""
    fixes = [fix for _, found in read(text.encode()) for each in found for fix in each.fixes]
    assert fixes and all(fix.safe for fix in fixes)
    for place, new in sorted((edit for fix in fixes for edit in fix.edits), reverse=True):
        text = text[: place.column - 1] + new + text[place.end_column - 1 :]
    return text


@pytest.mark.parametrize(
    ("loose", "right"),
    [("[GG,,]", "[G,G]"), ("[G,,G]", "[G,G]"), ("[G, G,]", "[G, G]"), ("G, G", "G G")],
)
def test_loose_commas_get_a_warning_and_a_fix(loose, right):
    loose, right = (each.replace("G", '{"moves":["RBW:b12"]}') for each in (loose, right))
    assert set(codes(loose)) == {"loose-json"}
    assert out("filter", "--count", input=loose) == "2\n"
    assert (fixed(loose), codes(right)) == (right, [])


@pytest.mark.parametrize(
    ("curly", "right"),
    [
        ("{“moves”: [“RBW:b12”]}", '{"moves": ["RBW:b12"]}'),
        ("{«moves»: [«RBW:b12»]}", '{"moves": ["RBW:b12"]}'),
        ('{"moves": [“RBW:b12", "a12”]}', '{"moves": ["RBW:b12", "a12"]}'),
        (
            "[{“tags”: {“Site”: “Lugo”}}, {“moves”: [“RBW:b12”]}]",
            '[{"tags": {"Site": "Lugo"}}, {"moves": ["RBW:b12"]}]',
        ),
        ("{“tags”: {“Event”: “The “big” one”}}", '{"tags": {"Event": "The “big” one"}}'),
        (
            '{"intro": ["“a”, “b”"], “moves”: ["RBW:b12"]}',
            '{"intro": ["“a”, “b”"], "moves": ["RBW:b12"]}',
        ),
    ],
)
def test_curly_quotes_are_an_error_with_a_safe_fix(curly, right):
    assert all("curly quotes" in each["message"] for each in findings(curly))
    assert (fixed(curly), codes(right)) == (right, [])


def test_quotes_that_could_be_straightened_in_two_ways_have_no_safe_fix():
    [(_, [found])] = read("{“intro”: [“He said “a”, “b””], “moves”: []}".encode())
    assert [fix.safe for fix in found.fixes] == [False]


def test_a_comment_in_curly_quotes_stays_a_comment():
    assert (
        out("convert", "--one-line", input="{“moves”: good} RBW:b12")
        == "{“moves”: good} 1. RBW:Bb12 *\n"
    )


@pytest.mark.parametrize("fence", ["```json", "```", "~~~"])
@pytest.mark.parametrize("in_array", [False, True])
def test_markdown_fences(fence, in_array):
    block = f"{fence}\n{json.dumps([sound()] if in_array else sound(), indent=2)}\n{fence[:3]}\n"
    assert (codes(block * 2), out("convert", input=block * 2)) == ([], SOUND * 2)
    message = f"Here it is:\n\n{block}\nBest wishes\n"
    assert (codes(message), out("convert", input=message)) == (["left-out"] * 2, SOUND)
    assert codes(f"{block}and then 3. Ra12\n") == ["syntax"]


def test_every_syntax_error_is_reported_and_the_rules_stop_at_the_first():
    moves = ["RBW:b12", "Rd12", "Bb12", {"move": "a12", "glyph": "#", "comments": [1]}]
    text = json.dumps({"result": "2-0", "moves": moves})
    starts = [text[each["column"] - 1 :][:3] for each in findings(text)]
    assert starts == ['"2-', '"Rd', '"#"', "1]}"]
    assert codes('{"moves": ["RBW:b12", "b12", "Rd12"]}') == ["square-taken", "syntax"]
