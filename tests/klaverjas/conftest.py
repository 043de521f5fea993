import importlib
import io
import shlex

import pytest


def words_of(line):
    """As a shell splits it, but the backslashes of a Windows path stay."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.escape, words.commenters = True, "", ""
    return list(words)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs a command line in this process, which is quick: (status, output, errors)."""
    monkeypatch.setattr("damcore_cli.cards.files.user_data_path", lambda *_, **__: tmp_path)

    def run(line, typed=""):
        arguments = words_of(line)
        monkeypatch.setattr("sys.argv", arguments)
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ending:
            importlib.import_module(f"damcore_cli.{arguments[0]}").main()
        return ending.value.code, *capsys.readouterr()

    return run
