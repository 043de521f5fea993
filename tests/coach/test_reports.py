"""Annotated PDN, the HTML report and the scoresheet, as a program uses them."""

import re
from dataclasses import replace

import pytest

from damcore import BLACK, WHITE, Engine
from damcore.coach import Coach, HtmlReport, Review, Verdict, annotate
from damcore.coach.reports.scoresheet import Scoresheet
from damcore.pdn import format_game
from tests.coach.page import Page
from tests.pdn.samples import only

TRAP = '[White "A <b>"] 1. 33-28 18-22 2. 39-33 22-27'


@pytest.fixture(scope="module")
def review():
    return Coach(Engine(threads=1, hash_mb=1)).review(only(TRAP), depth=8)


def reviewed(text, lang="en"):
    game = only(text)
    return game, Coach(Engine(threads=1, hash_mb=1), lang).review(game, depth=4)


def test_annotating_leaves_the_game_alone_and_adds_nothing_twice(review):
    game = only(TRAP)
    before, text = format_game(game), format_game(annotate(game, review))
    assert format_game(game) == before
    assert "39-33?? {[%eval -" in " ".join(text.split())
    assert format_game(annotate(only(text), review)) == text


@pytest.mark.parametrize(
    "text",
    [
        TRAP,
        "1. 33-28 {[%eval 0.30] Mistake. Mine.} 18-22! 2. 39-33! $6 (2. 31-26) 22-27 {Nice.}",
        "1. 33-28 18-22 2. 39-33?? (2. {best}) 22-27",
    ],
    ids=["plain", "other notes", "the same notes"],
)
def test_a_second_review_replaces_the_first_and_keeps_other_notes(review, text):
    game = only(text.replace("{best}", str(review.moves[2].best_move)))
    _, milder = reviewed(TRAP, "nl")
    moves = list(milder.moves)
    moves[2] = replace(moves[2], verdict=Verdict.GOOD, facts=moves[0].facts)
    milder = Review(tuple(moves))
    for first, lang, second in ((review, "en", milder), (milder, "nl", review)):
        once = only(format_game(annotate(game, first, lang)))
        assert format_game(annotate(once, second)) == format_game(annotate(game, second))


def test_what_a_reader_added_to_a_note_stays(review):
    text = format_game(annotate(only(TRAP), review))
    better = f"{review.moves[2].best_move}."
    game = only(re.sub(rf"Better\s+is\s+{better}", r"\g<0> Learn this!", text))
    comments = annotate(game, review).main_line.nodes[2].comments
    assert [len(comments), comments[0]] == [2, "Learn this!"]


def test_the_scoresheet(review):
    sheet = Scoresheet(only(TRAP), review, "nl")
    assert [(row.name, row.blunders) for row in sheet.players] == [("A <b>", 1), ("Zwart", 0)]
    row = sheet.moves[2]
    assert (row.number, row.move, row.verdict) == ("2.", "39-33??", "blunder")
    assert row.score == f"{review.moves[2].score:+.2f}".replace(".", ",")
    assert row.lines[-1].startswith(f"Beste variant: {review.moves[2].best_move} ")


@pytest.mark.parametrize("use", [annotate, Scoresheet, HtmlReport().add])
def test_the_review_of_another_game_is_refused(review, use):
    with pytest.raises(ValueError, match="other moves"):
        use(only("1. 32-28 18-22 2. 37-32 12-18"), review)


def test_games_with_one_number_keep_their_own_links(review):
    report = HtmlReport("<i>")
    for source in ("<u>.pdn", "b.pdn"):
        report.add(only(TRAP), review, source=source)
    report.add_failure(only("1. 32-23"), "<s>")
    page = Page(report.page())
    assert {"#game-1", "#game-1-2", "#game-1-ply-3", "#game-1-2-ply-3"} <= page.values("href")
    assert page.values("href") == {f"#{anchor}" for anchor in page.values("id")}
    assert not {"i", "u", "s"} & set(page.tags)
    for text in ("Game review: <i>", "<u>.pdn", "A <b>", "Not reviewed: <s>"):
        assert text in page.text


def test_in_checkers_black_is_named_first_and_wins_with_1_0():
    game, review = reviewed(
        '[GameType "21"] [White "W"] [Black "B"] [FEN "B:W18:B15"] 1. 15x22 1-0'
    )
    sheet, report = Scoresheet(game, review), HtmlReport()
    assert [row.side for row in sheet.players] == [BLACK, WHITE]
    assert sheet.moves[0].score == "1-0"
    report.add(game, review)
    assert "B – W (1-0)" in Page(report.page()).text


def test_in_dammen_a_proven_win_is_2_0():
    assert Scoresheet(*reviewed('[FEN "W:W28:B22"] 1. 28x17')).moves[0].score == "2-0"
