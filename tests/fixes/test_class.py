import re
from pathlib import Path

import pytest

import plank
from support import out, run

pytestmark = pytest.mark.slow

TEXT = Path(__file__).with_name("class.txt").read_text("utf-8")
RECORDS = re.findall(r"(?ms)^=== (\w+): (\w+)\n(.*?)(?=^===|\Z)", TEXT)
GAME = ["RBW:Bb12", "WBR:Rc11", "Ra12", "Wa11", "Wc12"]
"""In English letters, as the library gives moves."""
FLAGS = {"nothing": [], "fix": ["--fix"], "unsafe": ["--fix", "--unsafe-fixes"]}
SAVED = {
    "plainly": lambda text: text.encode(),
    "by Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "as Unicode text": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "by a phone": lambda text: text.rstrip().replace(". ", ".\xa0").encode(),
}


@pytest.mark.parametrize("saved", SAVED)
def test_one_run_makes_every_record_the_game_that_was_played(tmp_path, saved):
    for name, _, text in RECORDS:
        (tmp_path / f"{name}.txt").write_bytes(SAVED[saved](text))
    verdicts = out("validate", *FLAGS["unsafe"], "--format", "summary", tmp_path, status=None)
    assert [line.split()[1] for line in verdicts.splitlines()] == ["valid"] * 30, verdicts
    for path in tmp_path.iterdir():
        [game] = plank.read_games(path)
        assert list(map(str, game.moves)) == GAME, path.name
        assert game.result == "1-0"


@pytest.mark.parametrize(("name", "needs", "text"), RECORDS, ids=[each[0] for each in RECORDS])
def test_each_record_needs_no_more_and_no_less_than_it_says(name, needs, text):
    passes = [
        not run("validate", *flags, input=text, status=None).exit_code for flags in FLAGS.values()
    ]
    assert list(FLAGS)[passes.index(True)] == needs
