"""Who uses the endgame tables, and what a damaged one does to a protocol."""

import pytest

from damcore import Board, Engine, tables
from damcore.lab.match import Match
from damcore.levels import Opponent
from damcore.protocols._hub import Hub
from damcore.protocols._uci import Uci
from tests.protocols.clients import Conversation

# A win in 23 plies.
WON = "W:W40,44:B3"


@pytest.mark.parametrize(
    ("dialect", "setting", "search", "answer", "proof"),
    [
        (
            Hub,
            "set-param name=bb-size value={}",
            f"pos pos={WON}\nlevel depth=1\ngo think",
            "done",
            "score=99.",
        ),
        (
            Uci,
            "setoption name Table Pieces value {}",
            f"position fen {WON}\ngo depth 1",
            "bestmove",
            "score mate",
        ),
    ],
)
def test_the_tables_are_used_unless_turned_off(dialect, setting, search, answer, proof):
    engine, proven = Conversation(dialect), []
    for pieces in (None, 0, 2, 6):
        engine.send("" if pieces is None else setting.format(pieces), search)
        proven.append(proof in engine.until(answer)[-2])
    engine.finish()
    assert proven == [True, False, False, True]


def test_a_weak_level_has_no_tables():
    opponent = Opponent(1, engine=Engine(hash_mb=1))
    assert opponent.start(Board(WON)).result().plies_to_win is None


def test_a_match_has_tables_only_when_asked():
    def games(engine):
        match = Match(engine, engine, games=2, depth=1, openings=[Board(WON)])
        return {game.board.ply for game in match.play(1)}

    # A network may know the quickest way by itself.
    assert games("weights=simple,bb-size=3") == {tables.probe(Board(WON)).plies}
    assert games("weights=simple") != {tables.probe(Board(WON)).plies}


@pytest.mark.parametrize(
    ("command", "lines", "notice"),
    [("hub", "hub\ninit\ninit\n", 'info message="'), ("uci", "uci\nisready\ngo\n", "info string ")],
)
def test_a_damaged_table_is_named_once_after_the_handshake(
    run, tmp_path, monkeypatch, command, lines, notice
):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path))
    (tmp_path / "KKvK.table").write_text("damaged")
    ended = run("damcore", command, stdin=lines)
    replies = [line for line in ended.stdout.splitlines() if line]
    (place,) = (number for number, line in enumerate(replies) if "KKvK.table" in line)
    assert replies[place].startswith(notice)
    assert (replies[place - 1] in ("wait", "uciok"), "error" in ended.stdout) == (True, False)
    assert ended.stderr == ""
