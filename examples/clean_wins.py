"""Print the games of a file in which the winner never missed a win in two.

Usage: python examples/clean_wins.py games.plank
"""

import sys

import plank


def missed_a_win(game: plank.Game) -> bool:
    for turn in game.turns():
        if turn.before.seat in game.winners:
            before = plank.solve(turn.before, max_moves=2)
            after = plank.solve(turn.after, max_moves=2)
            if before.winners == game.winners != after.winners:
                return True
    return False


def main(path: str) -> None:
    for game in plank.read_games(path, on_error=lambda error: print(error, file=sys.stderr)):
        if game.winners and not missed_a_win(game):
            print(game, end="")


if __name__ == "__main__":
    main(sys.argv[1])
