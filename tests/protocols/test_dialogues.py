"""The dialogues in docs/protocols.md are what the engine really says."""

import re
from pathlib import Path

import pytest

from damcore.play import Settings
from damcore.protocols._hub import Hub
from damcore.protocols._uci import Uci
from tests.protocols.clients import Conversation

PAGE = (Path(__file__).parents[2] / "docs" / "protocols.md").read_text("utf-8")


@pytest.mark.parametrize(("dialect", "first"), [(Hub, "hub"), (Uci, "uci")])
def test_a_dialogue(dialect, first):
    [dialogue] = re.findall(rf"```text\n(> {first}\n.*?)```", PAGE, re.DOTALL)
    engine = Conversation(dialect, Settings(book=dialect is Hub))
    for commands, replies in re.findall(r"((?:> .*\n)+)((?:< .*\n)+)", dialogue):
        expected = [line[2:] for line in replies.splitlines()]
        engine.send(*(line[2:] for line in commands.splitlines()))
        said = "".join(f"{line}\n" for line in engine.until(expected[-1].split()[0]))
        assert re.fullmatch("".join(map(pattern_of, expected)), said), said
    assert engine.finish() == []


def pattern_of(line):
    """Three dots stand for any text, and alone for any lines."""
    return r"(?:.*\n)*" if line == "..." else ".+".join(map(re.escape, line.split("..."))) + "\n"
