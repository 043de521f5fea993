"""The page with a server that fails, stops, or comes back with another folder."""

from playwright.sync_api import expect

import klaverjas
from tests.web.tab import record

LOST_CONNECTION = ("ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "ERR_FAILED")


def test_cards_with_the_server_stopped_during_the_computers_turn(open_tab, own_server):
    match = klaverjas.Match(seed=1)
    match.play("H")
    saved = {"1/klaverjas": record("card match", id=own_server.plant(match), level="rules")}
    tab = open_tab("klaverjas", saved, at=own_server, expected=LOST_CONNECTION, coach=True)
    tab.wait_for("play")
    held = tab.hold("cards/reply")
    tab.play_card(tab.cards("playable")[0])
    expect(tab.find(".coach-subject")).to_be_visible()
    expect(tab.find(".coach .thinking")).to_have_count(0)
    verdict = tab.find(".coach").inner_text()
    own_server.stop()
    held.release()
    expect(tab.find(".notice")).to_contain_text("The server does not answer")

    # Another language draws everything anew.
    tab.find(".language").click()
    expect(tab.find(".hand .card")).to_have_count(7)
    widths = tab.find(".hand use, .tool use").evaluate_all("all => all.map(u => u.getBBox().width)")
    assert len(widths) > 30
    assert min(widths) > 0
    tab.find(".language").click()

    own_server.start()
    tab.wait_for("play")
    expect(tab.find(".notice")).to_have_count(0)
    tab.page.reload()
    expect(tab.find(".coach")).to_have_text(verdict, use_inner_text=True)


def test_a_match_comes_back_with_its_folder(open_tab, own_server, tmp_path):
    tab = open_tab("klaberjass", at=own_server, expected=(*LOST_CONNECTION, "404"), lang="nl")
    tab.wait_for("play")
    hand, usual = tab.cards(), own_server.games
    own_server.restart(tmp_path / "other")
    tab.play_card(hand[0])
    expect(tab.find(".notice")).to_have_text(
        f"Wat je open had, staat niet in {own_server.games}. Het komt terug als je "
        "‘damcore play’ start met de --games-map van de vorige keer."
    )
    assert not own_server.games.exists()
    own_server.restart(usual)
    tab.wait_for("play")
    assert tab.cards() == hand


def answering(failure):
    return lambda route: route.fulfill(**failure)


def test_each_kind_of_failed_answer_is_asked_again(open_tab):
    tab = open_tab(expected=[*LOST_CONNECTION, "status of"])
    failures = {
        "draughts/reply": {"status": 500, "body": "no JSON"},
        "draughts/position": {"status": 200, "body": "{"},
        "games/save": {"status": 400, "json": {"error": "once"}},
    }
    tab.wait_for("move")
    for path, failure in failures.items():
        tab.page.route(f"**/api/{path}", answering(failure), times=1)
    tab.press(32, 28)
    tab.moves(2)
    tab.wait_for("move", "capture")
    expect(tab.listed(1)).to_contain_text("1 move")


def test_settings_that_cannot_be_read_are_set_aside_beside_earlier_ones(open_tab):
    earlier, newer = record("settings", version=2), record("settings", version=3)
    saved = {"settings/unreadable": earlier, "settings": newer}
    tab = open_tab("rules", saved, device={"locale": "nl-NL"})
    expect(tab.find(".notice")).to_contain_text("Het is apart gezet")
    assert [tab.stored(f"settings/unreadable{end}") for end in ("", "/2")] == [earlier, newer]
