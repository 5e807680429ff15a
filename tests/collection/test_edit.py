import gzip
from random import Random

import pytest

from plank._records import editing, requests
from plank._records.game import copy_of, is_same_record
from support import DEAL, SOUND, WON, json_lines, out, random_game, read, run, written

OPEN = "1. RBW:Bb12 2. WBR:Rc11 3. Ra12"
NOTED = f"{OPEN} 4. Wa11? {{Blind.}} (4. Wc12 5. Bb11) (4. Bb11) 5. Wc12# 1-0"


def edited(text, *options):
    """On one line, having been read back without a finding."""
    [(game, findings)] = read(out("edit", *options, input=text).encode())
    assert not findings
    return written([game], "short", game.language, one_line=True).strip()


@pytest.mark.parametrize(
    ("before", "options", "after"),
    [
        ('[Site "x"] RBW:b12 *', ["--set", "site=a=b"], '[Site "a=b"] 1. RBW:Bb12 *'),
        ('[Ronda "1"] RBW:b12 *', ["--set", "Round=2"], '[Ronda "2"] 1. RBW:Bb12 *'),
        ('{Hi} [Site "x"] RBW:b12 *', ["--unset", "SITE"], "{Hi} 1. RBW:Bb12 *"),
        ("RBW:b12 *", ["--set", "Result=draw"], '[Result "1/2-1/2"] 1. RBW:Bb12 1/2-1/2'),
        ('[Result "0-1"] RBW:b12', ["--unset", "Result"], "1. RBW:Bb12 0-1"),
        ("RBW:b12 *", ["--set", "Deal=bbbwrr/rrwwwb"], '[Deal "rrwbbb/rrwwwb"] 1. RBW:Bb12 *'),
        ('[Deal "rrrr/wwww/bbbb"] WRB:b12', ["--unset", "Deal"], '[Players "3"] 1. WRB:Rb12 *'),
        ('[PlayerC "x"] RBW:b12', ["--unset", "PlayerC"], '[Players "3"] 1. RBW:Bb12 *'),
        (
            '[PlayerA " JOSE\u0301"] [PlayerB "Ana"] [PlayerC "Jose"] [Site "Ana"] *',
            ["--rename", "josé=Ana", "--rename", "ana=José"],
            '[PlayerA "Ana"] [PlayerB "José"] [PlayerC "Jose"] [Site "Ana"] *',
        ),
        ("RBW:b12 {a} *", ["--at", 1, "--comment", "}\r\n"], "1. RBW:Bb12 {a} {\\}\n} *"),
        ("RBW:b12 *", ["--at", 0, "--comment", "Go"], "{Go} 1. RBW:Bb12 *"),
        ("RBW:b12+? *", ["--at", 1, "--glyph", "!?"], "1. RBW:Bb12+!? *"),
        ("RBW:b12? *", ["--at", 1, "--glyph", ""], "1. RBW:Bb12 *"),
        (OPEN, ["--at", 3, "--variation", "c12! {Or} a11"], f"{OPEN} (3. Wc12! {{Or}} 4. Wa11) *"),
        ("RAB:b12 a12", ["--at", 2, "--variation", "Bc12"], "1. RAB:Ab12 2. Ra12 (2. Bc12) *"),
        (
            NOTED,
            ["--at", 4, "--promote"],
            f"{OPEN} 4. Wc12 (4. Wa11? {{Blind.}} 5. Wc12#) (4. Bb11) 5. Bb11 *",
        ),
        (
            f'[Termination "time"] {OPEN} 4. Wa11 5. Bb11 0-1',
            ["--at", 5, "--variation", "Wc12", "--promote"],
            f"{OPEN} 4. Wa11 5. Wc12# (5. Bb11 {{0-1, time}}) 1-0",
        ),
        (f'[Result "1-0"] {NOTED} {{Bye}}', ["--at", 3, "--truncate"], f'[Result "*"] {OPEN} *'),
        (f"{OPEN} 0-1", ["--at", 3, "--truncate"], f"{OPEN} 0-1"),
        (WON, ["--at", 0, "--truncate"], '[Players "2"] *'),
        (WON, ["--at", 3, "--truncate", "--append", "c12"], f"{OPEN} 4. Wc12 *"),
        (OPEN, ["--append", "4. Wa11 5. Wc12"], f"{WON}# 1-0"),
        (OPEN, ["--append", "a11", "--at", 4, "--glyph", "?"], f"{OPEN} 4. Wa11? *"),
        (OPEN, ["--append", "{So} Wc12 draw"], f"{OPEN} 4. {{So}} Wc12 1/2-1/2"),
        (OPEN, ["--append", "0-1"], f"{OPEN} 0-1"),
        (OPEN, ["--append", "A resigns"], f"{OPEN} 0-1"),
        (OPEN, ["--append", "Wc12 gana B"], f"{OPEN} 4. Wc12 0-1"),
        (OPEN, ["--set", "Resultado=gana A"], f'[Resultado "1-0"] {OPEN} 1-0'),
        (f"{OPEN} 0-1", ["--set", "Result=*", "--append", "a11 c12"], f'[Result "1-0"] {WON}# 1-0'),
        ('[Site "x"] *', ["--append", "RAB:Ab12"], '[Site "x"] 1. RAB:Ab12 *'),
        (
            '[Position "rbw.A. 5 rrwbb/rrwwwb B 8"] 8. Ra5 9. Wc5',
            ["--at", 8, "--truncate"],
            '[Position "rbw.A. 5 rrwbb/rrwwwb B 8"] 8. Ra5 *',
        ),
    ],
)
def test_changes(before, options, after):
    [(expected, _)] = read(after.encode())
    assert edited(before, *options) == written([expected], "short", expected.language, True).strip()


@pytest.mark.parametrize(
    ("text", "options", "code"),
    [
        (WON, ["--append", "Bb11"], "bad-edit"),
        (f"{OPEN} 0-1", ["--append", "Bb11"], "bad-edit"),
        (OPEN, ["--append", "Bb12"], "square-taken"),
        (OPEN, ["--append", "7. Bb11"], "move-number"),
        (OPEN, ["--append", "Bd11"], "syntax"),
        (OPEN, ["--append", '[Site "x"] Bb11'], "bad-edit"),
        (OPEN, ["--at", 2, "--variation", "Ra13"], "no-such-square"),
        (OPEN, ["--at", 2, "--variation", "Ra12 1-0"], "bad-edit"),
        (OPEN, ["--at", 2, "--variation", ""], "bad-edit"),
        (OPEN, ["--at", 2, "--promote"], "bad-edit"),
        (WON, ["--set", "Result=0-1"], "result-mismatch"),
        (WON, ["--set", "Result=*"], "result-mismatch"),
        (OPEN, ["--set", "Result=1-0-0"], "result-mismatch"),
        (OPEN, ["--set", "Deal=rrrrww/wwbbbb"], "plate-not-held"),
        (OPEN, ["--set", "Reparto=rrrrww/wwbbbb"], "bad-edit"),
        (DEAL + OPEN, ["--set", "Players=3"], "bad-deal"),
        (OPEN, ["--set", "PlayerC=Eva"], "bad-edit"),
        ('[Players "3"] RBW:b12', ["--unset", "Players"], "bad-edit"),
        ("move\nRBW:Bb12\n", ["--at", 1, "--variation", "RBW:Ra12"], "bad-edit"),
    ],
)
def test_a_refused_edit_leaves_the_file(tmp_path, text, options, code):
    (path := tmp_path / "game.plank").write_text(text)
    assert f"error[{code}]" in run("edit", "--in-place", *options, path, status=1).stderr
    assert path.read_text() == text


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--at", 1],
        ["--truncate"],
        ["--at", 3, "--truncate"],
        ["--at", 0, "--glyph", "!"],
        ["--at", 1, "--glyph", "!!!"],
        ["--at", 1, "--comment", "\udce9"],
        ["--set", "two words=x"],
        ["--set", "Site=two\nlines"],
        ["--set", "Site=x", "--unset", "site"],
        ["--rename", "Ana"],
        ["--set", "Site=x", "--in-place"],
        ["--set", "Site=x", "--game", 2],
    ],
)
def test_wrong_usage(options):
    run("edit", *options, input=SOUND, status=2)


def test_other_games_pass_through():
    changed = SOUND.replace("Sound", "New")
    assert out("edit", "--game", "2,4-", "--set", "Event=New", input=SOUND * 5) == (
        SOUND + changed + SOUND + changed * 2
    )


def test_in_place_keeps_each_file_s_form_and_counts_games_across_files(tmp_path):
    (tmp_path / "a.plank").write_text("rbw b12")
    (tmp_path / "b.json.gz").write_bytes(
        gzip.compress(out("convert", "--to", "json", input=SOUND * 2).encode())
    )
    (tmp_path / "c.plank").write_bytes(SOUND.replace("\n", "\r\n").encode())
    result = run("edit", "-i", "--game", "3-4", "--set", "Event=New", tmp_path)
    assert (result.stdout, result.stderr.count("edited 1 game in")) == ("", 2)
    assert (tmp_path / "a.plank").read_text() == "rbw b12"
    text = gzip.decompress((tmp_path / "b.json.gz").read_bytes())
    assert text.startswith(b"{")
    events = [game["tags"]["Event"] for game in json_lines("convert", "--to", "json", input=text)]
    assert events == ["Sound", "New"]
    assert (tmp_path / "c.plank").read_bytes().startswith(b'[Event "New"]\r\n')


def test_a_refusal_in_one_file_changes_none(tmp_path):
    (tmp_path / "a.plank").write_text(SOUND)
    (tmp_path / "b.plank").write_text(WON)
    run("edit", "-i", "--append", "Ra12", tmp_path, status=1)
    assert (tmp_path / "a.plank").read_text() == SOUND


def test_a_file_with_an_invalid_game_is_left_and_the_others_change(tmp_path):
    (tmp_path / "a.plank").write_text(bad := SOUND + "RBW:Rb12 *")
    (tmp_path / "b.plank").write_text(SOUND)
    assert "left untouched" in run("edit", "-i", "--set", "Event=New", tmp_path, status=1).stderr
    assert (tmp_path / "a.plank").read_text() == bad
    assert (tmp_path / "b.plank").read_text() == SOUND.replace("Sound", "New")


def test_a_renaming_that_misses_is_reported():
    stderr = run("edit", "--rename", "Jose=Pepe", input='[PlayerA "José"] *').stderr
    assert "'Jose' and 'José' differ only by an accent" in stderr
    assert "no game has a player called 'Jose'" in stderr
    assert not run(
        "edit", "--rename", "Jose=José", input='[PlayerA "José"] [PlayerB "Jose"] *'
    ).stderr


def test_only_a_new_impossible_date_gets_a_second_warning():
    assert run("edit", "--set", "Date=2026-13-45", input=SOUND).stderr.count("[bad-date]") == 1
    old = '[Date "2026-13-45"] *'
    assert run("edit", "--set", "Site=x", input=old).stderr.count("[bad-date]") == 1


@pytest.mark.slow
def test_edited_games_read_back_and_promoting_loses_no_move_or_comment():
    def contents(game):
        moves = sorted(repr(move) for line in game.main_line.branches() for move in line.moves)
        return moves, {text for texts in game.comment_lists() for text in texts} - {original.result}

    promoted = 0
    for seed in range(150):
        original = random_game(seed)
        game, rng = copy_of(original), Random(seed)
        if forks := [at for at, note in game.main_line.notes.items() if note.variations]:
            requests.promote(game, game.find(game.start.number + rng.choice(forks)))
            assert contents(game) == contents(original)
            promoted += 1
        for _ in range(2):
            [(again, _findings)] = read(written([game]).encode())
            assert written([again]) == written([game])
            editing.truncate(game, rng.randint(0, len(game.main_line.moves)))
        assert is_same_record(original, random_game(seed))
    assert promoted > 50
