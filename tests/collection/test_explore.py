"""`plank explore` and `plank.explore`."""

from collections import Counter
from dataclasses import asdict
from itertools import product

import pytest

import plank
from support import CASES, DEAL, WON, json_lines, out, run

COUNTS = ("games", "wins", "draws", "losses", "unfinished")


def rows(text, *options, keys=COUNTS):
    found = json_lines("explore", "--format", "json", *options, input=text)
    return {row["move"]: tuple(row[key] for key in keys) for row in found}


def test_the_commonest_move_comes_first_with_results_for_the_mover():
    text = "RBW:Bb12 Ra12 1-0 RBW:Bb12 RBW:Bb11 0-1 RBW:Bb12 RBW:Bb11 1/2-1/2 RBW:Bb12 RBW:Bb11 *"
    found = rows(text + " RBW:Bb12 1-0", "--after", "RBW:Bb12", keys=(*COUNTS, "score"))
    assert list(found.items()) == [
        ("RBW:Bb11", (3, 1, 1, 0, 1, 0.75)),
        ("Ra12", (1, 0, 0, 1, 0, 0)),
    ]
    assert out("explore", "--after", "RBW:Bb12", input=text + " RBW:Bb12 1-0").splitlines() == [
        "5 games reach this position. 1 ends here. The results are for B, who moves next.",
        "",
        "Move      games  wins  draws  losses  unfinished  score",
        "RBW:Bb11      3     1      1       0           1  75.0%",
        "Ra12          1     0      0       1           0   0.0%",
    ]


def test_mirror_images_and_rows_are_turned_to_the_position_asked_about():
    text = "RBW:Ra12 RWB:Wb13 Bb12 * WBR:Rc5 BWR:Wb4 Bb5 * RBW:Ra1 RWB:Wb0 WRB:Bc-1 *"
    assert rows(text, keys=["games"]) == {"RBW:Ra12": (3,)}
    assert rows(text, "--after", "WBR:Rc7 BWR:Wb8", keys=["games"]) == {
        "Bb7": (2,),
        "BRW:Ba9": (1,),
    }


def test_moves_that_mirror_each_other_in_a_symmetrical_position_share_a_row():
    text = "RBW:Bb12 WBR:Rc11 * RBW:Bb12 WBR:Rc13 * WBR:Bb3 RBW:Ra4 * RBW:Bb12 RBW:Ra11 *"
    found = rows(text, "--after", "RBW:Bb12", keys=["games"])
    assert found == {"WBR:Rc11": (3,), "RBW:Ra11": (1,)}


def test_any_order_of_moves_and_any_deal_will_do():
    text = (
        f"{DEAL}RBW:Bb12 WBR:Rc11 Wa11 Ra12 Wc12 *\n\n"
        '[Deal "wwbbbb/rrrrww"] WBR:Wa11 Rc11 RBW:Bb12 Ra12 Wc12 *\n\n'  # A lays both plates.
    )
    after = "--after", "RBW:Bb12 Ra12 WBR:Wa11 Rc11"
    assert rows(text, *after, keys=["games"]) == {"Wc12": (2,)}
    assert rows(text, *after, "--deal", "wwbbbb/rrrrww", keys=["games"]) == {"Wc12": (1,)}


def test_a_game_counts_once_with_its_first_move_from_there():
    start = next(
        position
        for game in plank.read_games(CASES / "legal.plank")
        for position in game.positions()
        if position.players == 2 and position.number > 14 and shuffles(position)
    )
    first, *rest = shuffles(start)
    other = next(move for move in start.legal_moves() if move != first)
    game = plank.Game(start, [first, *rest, other])
    assert [(row.move, row.games) for row in plank.explore([game], start)] == [(first, 1)]


def shuffles(position):
    """Four moves that bring the same table back, or None."""
    moves = []
    for _seat in "AB":
        quiet = (each for each in position.legal_moves() if each.origin and not each.plate)
        if not (move := next((m for m in quiet if not position.play(m).winner), None)):
            return None
        moves.append(move)
        position = position.play(move)
    back = [f"{move.target}-{move.origin}" for move in moves]
    return [*moves, *back] if moves[1].target != moves[0].origin else None


def test_a_game_of_unknown_deal_counts_unless_its_plates_show_another():
    text = "RWB:Wb12 RBW:Bb11 * RWB:Wb12 WRB:Rb11 * RWB:Wb12 Ra12 RBW:Bb11 *"
    position = "--position", "rwb.A. 12 rrrrw/wwbbbb B 2"
    assert rows(text, *position, keys=["games"]) == {"RBW:Bb11": (1,)}


def test_three_players_and_teams():
    moves = "RBW:Bb12 Ra12 Wc12"
    three = "".join(f'[Players "3"] {moves} {end}\n\n' for end in ("0-0-1", "1-0-0", "1/2-1/2"))
    four = "".join(f'[Players "4"] {moves} {end}\n\n' for end in ("1-0", "1-0", "0-1"))
    after, keys = ("--after", "RBW:Bb12 Ra12"), (*COUNTS, "score")
    assert rows(three, *after, keys=keys) == {"Wc12": (3, 1, 1, 1, 0, 0.4444)}
    assert rows(four, *after, keys=keys) == {"Wc12": (3, 2, 0, 1, 0, 0.6667)}
    said = out("explore", *after, input=f"{three}{four}{moves} *")
    assert "7 games reach" in said and "for A or C, who" in said and "2, 3 and 4 players" in said


def table(position):
    rows, _top, _hands, seat, _number = str(position).split()
    return rows, seat


def images(position):
    flipped = position.mirrored("top-bottom")
    return frozenset(map(table, (position, position.mirrored(), flipped, flipped.mirrored())))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_agrees_with_counting_the_tables_that_follow(players):
    text = out("generate", "--games", 60, "--seed", 1, "--players", players, "--max-moves", 30)
    games = list(plank.parse_games(text))
    games += [game.mirrored(axis) for game in games[:4] for axis in ("left-right", "top-bottom")]
    walks = [list(game.positions()) for game in games]
    for at, length in product(range(3), (0, 1, 2, 5, 26)):
        asked, expected = walks[at][: length + 1][-1], Counter()
        wanted = images(asked)
        for walk in walks:
            index = next((n for n, each in enumerate(walk[:-1]) if table(each) in wanted), None)
            if index is not None:
                expected[images(walk[index + 1])] += 1
        found, start = Counter(), plank.Position(" ".join(unknown_hands(asked)))
        for row in plank.explore(games, after=games[at].moves[:length]):
            found[images(start.play(row.move))] += row.games
        assert found == expected


def unknown_hands(position):
    rows, top, hands, seat, number = str(position).split()
    return rows, top, hands.translate(str.maketrans("rwb", "???")), seat, number


def test_the_verdicts_are_those_of_solve():
    position = plank.Position.from_deal("rrwbbb/rrwwwb").play("RBW:Bb12").play("WBR:Rc11")
    games = [plank.Game(position, [move]) for move in position.legal_moves()]
    grades = plank.solve(position, max_moves=7, all_moves=True).grades
    solved = {each.move: (each.outcome, each.moves) for each in grades}
    found = {row.move: (row.outcome, row.moves) for row in plank.explore(games, position)}
    assert found == solved
    assert {"win", "loss"} <= {outcome for outcome, _moves in found.values()}


def test_a_verdict_needs_the_deal_of_every_game_in_its_row():
    keys, after = ("outcome", "moves"), ("--after", "RBW:Bb12 WBR:Rc11")
    assert rows(f"{DEAL}{WON}", *after, keys=keys) == {"Ra12": ("loss", 2)}
    assert "100.0%  loses in 2" in out("explore", *after, input=f"{DEAL}{WON}")
    assert rows(f"{DEAL}{WON} 1-0 {WON}", *after, keys=keys) == {"Ra12": ("unknown", None)}
    assert rows(WON, *after, "--deal", "rrwbbb/rrwwwb", keys=keys) == {"Ra12": ("loss", 2)}
    assert rows(WON, "--after", WON[:-7], keys=keys) == {"Wc12": ("win", 1)}


def test_a_verdict_holds_under_each_deal():
    wins_in_4, wins_in_6, undecided = (
        f'[Deal "{deal}"] WRB:Rb12 *\n\n'
        for deal in ("rrrrwb/wwwbbb", "rrrwwb/rwwbbb", "rrrrww/wwbbbb")
    )
    keys = "outcome", "moves"
    assert rows(wins_in_4 + wins_in_6, keys=keys) == {"WRB:Rb12": ("win", 6)}
    assert rows(wins_in_4 + undecided, keys=keys) == {"WRB:Rb12": ("unknown", None)}


def test_the_letters_are_those_of_the_question():
    assert list(rows(WON, "--after", "RAB:Ab12")) == ["BAR:Rc11"]
    assert list(rows(WON, "--after", "RBW:Bb12", "--lang", "es")) == ["BAR:Rc11"]
    assert "1 partida llega" in out("explore", "--lang", "es", input=WON)


def test_nothing_found_and_bad_questions():
    assert out("explore", "--after", "RWB:Wb12", input=WON) == "No game reaches this position.\n"
    assert rows(WON, "--after", "RWB:Wb12") == {}
    for moves, code in ("RBW:Bb12 Bb12", "square-taken"), ("x", "syntax"), (DEAL + WON, "syntax"):
        assert f"error[{code}]" in run("explore", "--after", moves, input=WON, status=1).stderr
    with pytest.raises(plank.IllegalMoveError):
        plank.explore([], after=["RBW:Bb12", "Bb12"])
    assert "1 game reaches" in out("explore", input=f"Ra12 * {WON}", status=1)


@pytest.mark.slow
def test_the_library_and_several_processes_give_the_same():
    path = CASES / "legal.plank"
    found = [asdict(row) | {"move": str(row.move)} for row in plank.explore(plank.read_games(path))]
    assert json_lines("explore", "--format", "json", "--jobs", 2, path) == found
    assert sum(row["games"] for row in found) == 60
