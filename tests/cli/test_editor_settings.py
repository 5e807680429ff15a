"""The settings that the manual gives for editors, and the commit hooks."""

import json
import re
import shlex
from pathlib import Path

import pytest

from support import ROOT, SOUND, out, run


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_task_for_vs_code_matches_each_finding(language, tmp_path, monkeypatch):
    page = (ROOT / "docs" / "editors.md").read_text("utf-8")
    (task,) = json.loads(re.search("```json\n(.*?)```", page, re.DOTALL)[1])["tasks"]
    path = tmp_path / "round 1.plank"
    path.write_text('[Date "2026-02-30"]\nRBW:Bb12 *\n\nRBW:Bb12 Rb12 *\n')
    monkeypatch.setenv("PLANK_LANG", language)
    printed = out(*(each.replace("${file}", str(path)) for each in task["args"]), status=1)
    pattern = task["problemMatcher"]["pattern"]
    matches = [re.match(pattern["regexp"], line) for line in printed.splitlines()]
    fields = [pattern[name] for name in ("file", "line", "column", "severity", "code")]
    assert [match.group(*fields) for match in matches] == [
        (str(path), "1", "1", "warning", "bad-date"),
        (str(path), "4", "10", "error", "wrong-colour"),
    ]


def test_the_commands_of_the_hooks(tmp_path, monkeypatch):
    text = (ROOT / ".pre-commit-hooks.yaml").read_text("utf-8")
    found = re.findall(r"- id: (\S+).*?entry: plank ([^\n]+)\s+args: \[(.*?)\]", text, re.DOTALL)
    hooks = {name: f"{entry} {args}" for name, entry, args in found}
    monkeypatch.chdir(tmp_path)
    untidy, illegal = Path("-x.plank"), Path("illegal.plank")
    untidy.write_text(SOUND.replace("1. ", "1."))
    illegal.write_text("Ra1 *")
    run(*shlex.split(hooks["plank-validate"]), untidy)
    run(*shlex.split(hooks["plank-validate"]), untidy, illegal, status=1)
    run(*shlex.split(hooks["plank-fmt"]), untidy)
    assert untidy.read_text() == SOUND
