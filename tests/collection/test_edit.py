import gzip
import re
from collections import Counter
from random import Random

import pytest

import plank
from support import DEAL, SOUND, WON, json_lines, out, random_game, run, written

OPEN = "1. RBW:Bb12 2. WBR:Rc11 3. Ra12"
NOTED = f"{OPEN} 4. Wa11? {{Blind.}} (4. Wc12 5. Bb11) (4. Bb11) 5. Wc12# 1-0"
NESTED = f"{OPEN} 4. Wa11 (4. Wc12 5. Bb11 {{x}} (5. Wa11 6. Bb11) 6. Wa11) 5. Wc12# 1-0"


def one_line(text):
    """A game in the standard form and its own letters, having been read without a finding."""
    warnings = []
    [game] = plank.parse_games(text, on_warning=warnings.append)
    assert not warnings
    return " ".join(filter(None, str(game).split("\n")))


def edited(text, *options):
    return one_line(out("edit", *options, input=text))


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
    assert edited(before, *options) == one_line(after)


@pytest.mark.parametrize(
    ("before", "options", "after"),
    [
        (
            "4. Wa11 (4. Wc12 5. Bb11) *",
            "5v1 --comment a --glyph !",
            "4. Wa11 (4. Wc12 5. Bb11! {a}) *",
        ),
        (
            "4. Wa11 (4. Wc12 5. Bb11) *",
            "5V1 --variation a11",
            "4. Wa11 (4. Wc12 5. Bb11 (5. Wa11)) *",
        ),
        ("4. Wa11 (4. Wc12) *", "4v1 --variation b11", "4. Wa11 (4. Wc12) (4. Bb11) *"),
        ("4. Wa11 (4. Wc12 5. Bb11) 0-1", "4v1 --truncate", "4. Wa11 (4. Wc12) 0-1"),
        (
            "4. Wa11 (4. Wc12 5. Bb11) *",
            "4v1 --truncate --append a11",
            "4. Wa11 (4. Wc12 5. Wa11) *",
        ),
        # Dropping
        (
            "4. {a} Wa11! {b} (4. Wc12 {c}) {d} 5. Bb11 {e} *",
            "4 --drop-comments",
            "4. Wa11! (4. Wc12 {c}) 5. Bb11 {e} *",
        ),
        (
            "4. Wa11 {a} ({b} 4. Wc12 {c}) *",
            "4v1 --drop-comments --comment d",
            "4. Wa11 {a} (4. Wc12 {d}) *",
        ),
        ("{a} 4. Wa11 {b} * {c}", "4 --drop-comments", "{a} 4. Wa11 *"),
        ("4. Wa11 (4. Wc12) {a} (4. Bb11) *", "4v1 --drop-variation", "4. Wa11 {a} (4. Bb11) *"),
        ("4. Wa11 (4. Wc12 (4. Bb11)) *", "4v1 --drop-variation", "4. Wa11 (4. Bb11) *"),
        ("4. Wa11 (4. Wc12 5. Bb11 6. Wa11) *", "5v1 --drop-variation", "4. Wa11 (4. Wc12) *"),
        (
            "4. Wa11 (4. Wc12 5. Bb11 (5. Wa11)) *",
            "5v1 --drop-variation",
            "4. Wa11 (4. Wc12 5. Wa11) *",
        ),
        ("4. Wa11 (4. Wa11 5. Wc12#) *", "5v1 --drop-variation", "4. Wa11 *"),
        ("4. Wa11 (4. Wc12) *", "4 --drop-variation --variation b11", "4. Wa11 (4. Bb11) *"),
        # A line that is already there
        ("4. Wa11 (4. Wc12 5. Bb11) *", "4 --variation c12,b11", "4. Wa11 (4. Wc12 5. Bb11) *"),
        ("4. Wa11 (4. Wc12 5. Bb11) *", "4 --variation c12", "4. Wa11 (4. Wc12 5. Bb11) *"),
        ("4. Wa11 5. Bb11 0-1", "4 --variation a11 --promote", "4. Wa11 5. Bb11 0-1"),
        (
            "4. Wa11 (4. Wc12 {a}) *",
            "4 --variation c12!{a}{b}(b11)",
            "4. Wa11 (4. Wc12! {a} {b}) (4. Bb11) *",
        ),
        (
            "4. Wa11 (4. Bb11) (4. Wc12 5. Bb11) *",
            "4 --variation c12 --promote",
            "4. Wc12 (4. Wa11) (4. Bb11) 5. Bb11 *",
        ),
        (
            "4. Wa11 (4. Wc12 5. Bb11 (5. Wa11)) *",
            "4 --variation c12,a11 --promote --glyph !",
            "4. Wc12! (4. Wa11) 5. Wa11 (5. Bb11) *",
        ),
        # Promoting
        (
            "4. Wa11 (4. Bb11) (4. Wc12 5. Bb11) *",
            "5v2 --promote --comment a",
            "4. Wc12 (4. Wa11) (4. Bb11) 5. Bb11 {a} *",
        ),
        (
            "4. Wa11 (4. Wc12 5. Bb11 (5. Wa11)) 0-1",
            "5v2 --promote",
            "4. Wa11 (4. Wc12 5. Wa11 (5. Bb11)) 0-1",
        ),
        ("4. Wa11 (4. Wc12 (4. Bb11)) *", "4v2 --promote", "4. Bb11 (4. Wa11) (4. Wc12) *"),
        ("4. Wa11 {a} (4. Wa11 5. Wc12#) *", "5v1 --promote", "4. Wa11 {a} 5. Wc12# 1-0"),
        # Replacing
        (
            "4. Wa11? {a} (4. Wc12) 5. Wc12# 1-0",
            "4 --replace b11",
            "4. Bb11? {a} (4. Wc12) 5. Wc12# 1-0",
        ),
        ("4. Wa11 5. Bb11 0-1", "4 --replace c12!{a}", "4. Wc12! {a} 5. Bb11 0-1"),
        ("4. Wa11 5. Bb11+ 1-0", "5 --replace c12", "4. Wa11 5. Wc12# 1-0"),
        ("4. Wa11 5. Wc12# 1-0", "5 --replace b11", "4. Wa11 5. Bb11 *"),
        ("4. Wa11 5. Wc12# 1-0", "4 --replace c12 --truncate", "4. Wc12 *"),
        ("4. Wa11 (4. Bb11 5. Wa11) *", "5v1 --replace c12", "4. Wa11 (4. Bb11 5. Wc12#) *"),
    ],
)
def test_changes_at_an_address(before, options, after):
    assert edited(f"{OPEN} {before}", "--at", *options.split()) == f"{OPEN} {after}"


def test_adding_and_promoting_a_line_twice_is_as_doing_it_once():
    options = "--at", 4, "--variation", "Wc12! {Safe} Bb11", "--promote"
    once = edited(WON, *options)
    assert edited(once, *options) == once != WON


def test_dropping_the_comments_before_the_first_move():
    text = '{a} [Site "x"] {b} RBW:b12 {c} *'
    assert edited(text, "--at", 0, "--drop-comments") == '[Site "x"] 1. RBW:Bb12 {c} *'


def test_a_replacement_names_the_move_that_it_would_spoil():
    stderr = run("edit", "--at", 3, "--replace", "Bb11", input=NESTED, status=1).stderr
    assert "with the new move, move 5v1 would be illegal: b11 already holds" in stderr


def test_a_second_at_changes_nothing(tmp_path):
    (path := tmp_path / "game.plank").write_text(WON)
    options = "--at", 3, "--comment", "a", "--at", 4, "--comment", "b"
    assert "--at can be given only once" in run("edit", "-i", *options, path, status=2).stderr
    assert path.read_text() == WON


@pytest.mark.parametrize(
    "command", ["position", "position --all", "moves", "perft 2", "render", "solve --max-moves 2"]
)
def test_an_address_gives_the_position_in_its_variation(command):
    alone = f"{DEAL}{OPEN} 4. Wc12 5. Wa11 6. Bb11 *"
    for at in "5", "6":
        expected = out(*command.split(), "--at", at, input=alone)
        assert out(*command.split(), "--at", f"{at}v2", input=DEAL + NESTED) == expected


@pytest.mark.parametrize("command", ["position", "replay", "edit --truncate"])
@pytest.mark.parametrize(
    ("at", "words"),
    [
        ("4v2", "that variation has moves 5v2 to 6v2"),
        ("0v1", "that variation has moves 4v1 to 6v1"),
        ("4v3", "this game has 2 variations"),
        ("v1", "such as 8, or 8v1"),
        ("4v1v1", "such as 8, or 8v1"),
        ("4v-1", "such as 8, or 8v1"),
    ],
)
def test_an_address_that_is_not_there(command, at, words):
    assert words in run(*command.split(), "--at", at, input=NESTED, status=2).stderr


def test_replay_starts_at_an_address():
    def moves(at):
        return re.findall(r"(\d\. \S+)   [AB] ", out("replay", "--at", at, input=NESTED))

    assert moves(4) == ["4. Wa11", "5. Wc12#"]
    assert moves("6v2") == ["6. Bb11", "6. Wa11", "5. Wc12#"]


@pytest.mark.parametrize(
    ("text", "options", "code"),
    [
        (WON, ["--at", 4, "--replace", "Wc12"], "square-taken"),
        (WON, ["--at", 4, "--replace", "Bb12"], "square-taken"),
        (WON, ["--at", 4, "--replace", "Wc12 Bb11"], "bad-edit"),
        (f"{OPEN} a11 b11 RWB:a13", ["--at", 5, "--replace", "Wc12"], "game-over"),
        (WON, ["--at", 4, "--drop-variation"], "bad-edit"),
        (NOTED, ["--at", 4, "--drop-variation"], "bad-edit"),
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
        ["--drop-comments"],
        ["--at", 0, "--replace", "RBW:a12"],
        ["--at", 2, "--replace", "a12", "--replace", "c12"],
        ["--at", "2v1", "--drop-variation", "--comment", "lost"],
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


def branches(turns, before=()):
    """Each line, in the order of their numbers, as the moves before it and its own turns."""
    yield before, (turns := tuple(turns))
    for turn in turns:
        for variation in turn.variations:
            yield from branches(variation, before)
        before += (turn.move,)


@pytest.mark.slow
def test_edited_games_read_back_and_promoting_loses_no_move_or_comment():
    def contents(game):
        turns = [turn for _before, line in branches(game.turns()) for turn in line]
        comments = {*game.comments, *(text for turn in turns for text in turn.comments)}
        return sorted(str(turn.move) for turn in turns), comments - {original.result}

    promoted = 0
    for seed in range(150):
        [original] = plank.parse_games(text := written([random_game(seed)]))
        game, rng = original, Random(seed)
        if forks := [turn.before.number for turn in game.turns() if turn.variations]:
            game = game.promoted(rng.choice(forks))
            assert contents(game) == contents(original)
            promoted += 1
        for _ in range(2):
            [again] = plank.parse_games(str(game))
            assert str(again) == str(game)
            game = game.truncated(rng.choice([0, *range(game.start.number, game.end.number)]))
        assert str(original) == text
    assert promoted > 50


def lines_of(game):
    """Every series of moves from the start that the game has."""
    return {
        (*before, *(turn.move for turn in turns[: end + 1]))
        for before, turns in branches(game.turns())
        for end in range(len(turns))
    }


@pytest.mark.slow
def test_a_variation_is_added_only_if_it_is_new_and_is_promoted_wherever_it_is(seeds):
    known = Counter()
    for seed in seeds(40):
        rng = Random(seed)
        [game] = plank.parse_games(WON)
        for _ in range(8):
            old, before = game, lines_of(game)
            variation, (played, turns) = rng.choice(list(enumerate(branches(game.turns()))))
            played += tuple(turn.move for turn in turns[: rng.randrange(len(turns))])
            following = [each for each in before if each[:-1][: len(played)] == played]
            line = rng.choice(sorted(following, key=repr))
            for _ in range(rng.choice([0, 0, 2])):
                if legal := plank.Game(game.start, line).end.legal_moves():
                    line += (rng.choice(legal),)
            at, promote = f"{len(played) + 1}v{variation}", rng.random() < 0.4
            options = "--at", at, "--variation", " ".join(map(str, line[len(played) :]))
            text = out("edit", *options, *["--promote"] * promote, input=str(old))
            [game] = plank.parse_games(text)
            assert lines_of(game) == before | {line[: end + 1] for end in range(len(line))}
            if not promote:
                assert game.moves == old.moves
                assert game.same_as(old) == (line in before)
            elif not variation:
                assert game.moves[: len(line)] == line
            known[line in before, promote, bool(variation)] += 1
    assert len(known) == 8
