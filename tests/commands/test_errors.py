"""What all programs do with errors, and with text that a terminal would obey."""

import os
import re

import pytest

from damcore_cli import output


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("damcore analyse --dept 2 --lang nl", "De optie '--dept' bestaat niet"),
        ("damcore analyse --depth x --lang=NL", "Ongeldige waarde voor '--depth'"),
        ("damcore --lang nl perft 1 --variant", "hoort een waarde"),
        ("damcore moves W:W77:B1 --lang nl", "bestaat niet"),
        ("damcore tables build --pieces 99 --lang nl", "buiten het bereik"),
        ("damcore pdn absent.pdn --lang nl", "absent.pdn: Het bestand of de map bestaat niet"),
        ("klaverjas advise --time 0 --lang nl", "geen aantal seconden"),
        ("klaberjass frob --lang nl", "De opdracht 'frob' bestaat niet"),
    ],
)
def test_errors_are_in_the_chosen_language(run_here, command, said):
    finished = run_here(*command.split())
    assert (finished.returncode, finished.stderr.count("\n")) == (2, 1)
    assert finished.stderr.startswith("fout: ")
    assert said in finished.stderr
    assert run_here("damcore", "frob").stderr == "error: No such command 'frob'.\n"


@pytest.mark.parametrize(
    ("error", "said"),
    [(MemoryError(), "out of memory"), (RuntimeError("can't start new thread"), "fewer threads")],
)
def test_what_the_system_cannot_give_is_one_line(run_here, monkeypatch, error, said):
    def fail(*arguments):
        raise error

    monkeypatch.setattr("damcore_cli.program.Program.invoke", fail)
    finished = run_here("damcore", "moves")
    assert (finished.returncode, finished.stderr.count("\n")) == (2, 1)
    assert said in finished.stderr


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="needs an endless file")
@pytest.mark.parametrize(
    "command",
    [
        "damcore analyse --file",
        "damcore bench --positions",
        "damcore match depth=1 depth=1 --openings",
        "damcore pdn",
        "damcore review",
        "damcore solve --file",
        "klaverjas review",
        "klaverjas solve",
    ],
)
def test_an_endless_line_is_refused(run_here, command):
    finished = run_here(*command.split(), "/dev/zero")
    assert finished.returncode in (1, 2)
    assert re.search("(longer than|at most) [0-9,]+ characters", finished.stderr)


def test_only_our_own_escapes_reach_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    hostile = "a\x1b[2J\x9b\r\x07\u202e"
    output.say(f"{output.styled(hostile, bold=True)}\t{hostile}")
    output.print_file(hostile)
    output.report_note(hostile)
    assert capsys.readouterr() == ("\x1b[1ma?[2J????\x1b[0m\ta?[2J????\na?[2J????", "a?[2J? ??\n")


@pytest.mark.parametrize("command", ["analyse", "solve"])
def test_a_mistyped_file_is_not_called_a_bad_fen(run_here, command):
    finished = run_here("damcore", command, "positons.txt")
    assert finished.returncode == 2
    assert "positons.txt: No such file" in finished.stderr
