import json
from types import SimpleNamespace

import pytest

from damcore.pdn import read_games
from tests.cluster import dask_cluster  # noqa: F401
from tests.coach.page import Page

NAME = "<script>alert(1)</script> [bold]{side}"
COMMENT = "<img src=x> &amp; {0} [/red]"
GAMES = f"""[White "{NAME}"]
[Black "Zoë\x1b[2J"]
[Event "</title><b>"]

1. 33-28 {{{COMMENT}}} 18-22 (1... 17-21) 2. 39-33! 22-27 3. 31x22 19-23 4. 28x19 0-2

[White "B"]
1. 32-28 28-23 *

[GameType "21"]
1. 11-15 22-18 2. 15x22 *
"""
QUICK = ("--depth", 8)


@pytest.fixture(scope="module")
def reviewed(run, tmp_path_factory):
    source, pdn, html = (tmp_path_factory.mktemp("review") / name for name in "abc")
    source.write_text(GAMES, encoding="utf-8")
    finished = run("damcore", "review", source, *QUICK, "-j1", "--json", "-o", pdn, "--html", html)
    records = list(map(json.loads, finished.stdout.splitlines()))
    return SimpleNamespace(source=source, pdn=pdn, html=html, finished=finished, records=records)


def test_json(reviewed):
    first, unreadable, checkers = reviewed.records
    assert reviewed.finished.returncode == 1
    assert reviewed.finished.stderr == f"error: {reviewed.source}, {unreadable['error']}\n"
    assert unreadable["error"].startswith("game 2, line 8, move 1... 28-23")
    assert (first["tags"]["White"], len(first["moves"]), len(checkers["moves"])) == (NAME, 7, 3)
    blunder, shot = first["moves"][2:4]
    assert (blunder["move"], blunder["verdict"]) == ("39-33", "blunder")
    assert blunder["best_move"] == blunder["best_line"][0] != "39-33"
    assert "22-27 and loses two men" in blunder["explanation"]
    assert blunder["score"] < -1 < 1 < shot["score"]
    assert first["accuracy"]["white"] < first["accuracy"]["black"]


def test_annotated_pdn_keeps_what_was_there(reviewed):
    game, checkers = read_games(reviewed.pdn)
    assert (game.error, game.warnings, checkers.variant) == (None, [], "american")
    assert (game.tags["White"], game.tags["Annotator"], game.result) == (NAME, "damcore", "0-2")
    first, second, blunder = game.main_line.nodes[:3]
    assert (first.comments[0], str(second.variations[0].nodes[0].move)) == (COMMENT, "17-21")
    record = reviewed.records[0]["moves"][2]
    assert (blunder.mark, blunder.nags) == ("!", (4,))
    assert blunder.comments == (f"[%eval {record['score']:.2f}] Blunder. {record['explanation']}",)
    assert str(blunder.variations[0].nodes[0].move) == record["best_move"]


def test_the_report_stands_alone_and_keeps_text_as_text(reviewed):
    page = Page(reviewed.html.read_text("utf-8"))
    assert not {"script", "img", "link"} & set(page.tags)
    assert not page.values("src")
    assert "#game-1-ply-3" in page.values("href")
    assert page.values("href") <= {f"#{anchor}" for anchor in page.values("id")}
    assert page.tags.count("svg") >= 2 + page.tags.count("figure") > 2
    explanation = reviewed.records[0]["moves"][2]["explanation"]
    for text in (NAME, COMMENT, "</title><b>", explanation, reviewed.records[1]["error"]):
        assert text in page.text


def test_the_table_in_dutch(run):
    finished = run("damcore", "review", "-", *QUICK, "--lang", "nl", "--game", 1, stdin=GAMES)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert finished.stdout.startswith(f"Partij 1: {NAME} - Zoë?[2J, 0-2\n")
    words = " ".join(finished.stdout.split())
    assert "2. 39-33?? blunder -" in words
    assert "verliest twee schijven" in words
    assert "Nauwkeurigheid" in words


def test_processes_give_the_same_in_the_same_order(run, reviewed):
    finished = run("damcore", "review", reviewed.source, *QUICK, "--json", "-j2")
    assert finished.stdout == reviewed.finished.stdout


def test_a_cluster_gives_the_same(run, reviewed, dask_cluster):  # noqa: F811
    scheduler = ("--scheduler", dask_cluster.address)
    finished = run("damcore", "review", reviewed.source, *QUICK, "--json", *scheduler)
    assert finished.stdout == reviewed.finished.stdout


def test_refusals_touch_no_file(run, reviewed):
    source, html = reviewed.source, reviewed.html
    before = source.read_bytes(), html.read_bytes()
    for arguments, status, message in [
        (["--html", source], 2, "is the input file"),
        (["--html", html, "-o", html], 2, "both name"),
        (["--html", html, "--game", 4], 2, "there is no game 4"),
        (["--html", html, "--game", 2], 1, "game 2, line 8"),
    ]:
        finished = run("damcore", "review", source, *arguments)
        assert (finished.returncode, finished.stderr.count("\n")) == (status, 1)
        assert message in finished.stderr
    assert (source.read_bytes(), html.read_bytes()) == before


def test_analyse_explains(run):
    command = ("damcore", "analyse", *QUICK, "--explain")
    text = run(*command, "--moves", "33-28 18-22 39-33").stdout
    assert "Why:       22-27 starts a shot that wins two men" in text
    record = json.loads(run(*command, "W:W:B1", "--lang", "nl", "--json").stdout)
    assert record["explanation"] == "Zwart wint: wit kan niet meer zetten."
