import json

import pytest

from damcore import BLACK, WHITE, Engine
from damcore.coach import Coach, Season
from tests.coach.page import Page
from tests.pdn.samples import only

NAME = "Zoë <b>Visser"
GAMES = f"""[White "{NAME}"] [Black "Visser, Jan"] 1. 33-28 18-22 2. 39-33 22-27 *
[White "Visser, Jan"] [Black "Kok"] 1. 32-28 *
[White "Kok"] [Black "<b>visser,  ZOE"] 1. 32-28 18-23 2. 37-32 12-18 *
[White "{NAME}"] [Black "Kok"] 1. 32-28 18-23 2. 37-32 23-29 *
"""
REVIEW = ("damcore", "review", "-", "--depth", 8, "-j1", "--player")


def test_the_report_opens_with_the_season(run, tmp_path):
    html = tmp_path / "out.html"
    finished = run(*REVIEW, "zoe", "--json", "--html", html, stdin=GAMES)
    *games, last = map(json.loads, finished.stdout.splitlines())
    assert [game["game"] for game in games] == [1, 3, 4]
    season = last["season"]
    assert [phase["moves"] for phase in season["phases"].values()] == [6, 0, 0]
    assert season["errors"][0] == {
        "topic": "allowed_shot",
        "moves": [{"game": 1, "ply": 2}, {"game": 4, "ply": 2}],
    }
    text = html.read_text("utf-8")
    page, opening = Page(text), Page(text.partition("</section>")[0])
    assert {"#game-1-ply-3", "#game-4-ply-3", "#game-3-ply-4"} <= opening.values("href")
    assert page.values("href") <= {f"#{anchor}" for anchor in page.values("id")}
    assert (f"{NAME}: three games" in opening.text, "b" in opening.tags) == (True, False)


def test_on_the_terminal_too(run):
    words = " ".join(run(*REVIEW, "visser zoe", "--lang", "nl", stdin=GAMES).stdout.split())
    assert words.startswith(f"{NAME}: drie partijen Fase Nauwkeurigheid")
    assert "Zetten met keuze Alle fouten" in words  # a game's "Fouten" are its mistakes alone
    assert "2 x Combinatie toegelaten: Partij 1, 2. 39-33??; Partij 4, 2. 37-32??" in words


@pytest.mark.parametrize(
    ("name", "message"), [("Visser", "fits 2 players"), ("Kock", "did you mean Kok?")]
)
def test_a_name_that_fits_no_one_player(run, name, message):
    finished = run(*REVIEW, name, stdin=GAMES)
    assert (finished.returncode, finished.stdout, message in finished.stderr) == (2, "", True)


def test_a_player_who_is_not_in_the_chosen_games(run):
    finished = run(*REVIEW, "zoe", "--game", 2, stdin=GAMES)
    assert "no game chosen with --game has a player 'zoe'" in finished.stderr


def test_the_phases():
    season, coach = Season("A"), Coach(Engine(threads=1, hash_mb=1))
    for fen, side in (
        ("W:W31-40:B1-10", WHITE),
        ("W:W31-35:B1-5", WHITE),
        ("W:W31-35:B1-5", BLACK),
    ):
        game = only(f'[FEN "{fen}"] 1. 31-27 *')
        season.add(game, coach.review(game, depth=2), side)
    assert [(row.moves, row.accuracy is None) for row in season.phases()] == [
        (0, True),
        (1, False),
        (1, False),
    ]
