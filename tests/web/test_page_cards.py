"""Playing klaverjas and Klaberjass in the browser."""

from playwright.sync_api import expect

import klaverjas
from klaverjas import klaberjass
from tests.web.tab import record


def open_match(open_tab, server, game, match, **settings):
    saved = {f"1/{game}": record("card match", id=server.plant(match), level="rules")}
    return open_tab(game, saved, **settings)


def on_server(tab, server, game):
    library = klaverjas if game == "klaverjas" else klaberjass
    return library.Match.from_dict(server.match(tab.current(game)))


def play_out(tab, server, game):
    while tab.wait_for("play", "scored", "over") == "play":
        view = on_server(tab, server, game).view("S")
        assert sorted(tab.cards()) == sorted(view.hand)
        assert sorted(tab.cards("playable")) == sorted(view.legal_cards())
        tab.play_card(view.legal_cards()[0])
    return on_server(tab, server, game)


def played_until(is_wanted, **options):
    """A klaverjas match that café players have brought to a wanted turn of South."""
    for seed in range(1000):
        match = klaverjas.Match(seed=seed, **options)
        while match.turn:
            if match.turn == "S" and match.deal and is_wanted(match):
                return match
            match.play(klaverjas.choose(match.view(match.turn), "rules"))
    raise AssertionError("no such deal")


def test_a_klaverjas_deal(open_tab, server):
    tab = open_tab("klaverjas", coach=True)
    tab.wait_for("bidding")
    tab.click("match.new")
    tab.choose("rules", "amsterdam")
    tab.click("play")
    expect(tab.find(".panel-heading")).to_contain_text("Amsterdam · deal 1 of 16")
    tab.click("hint")
    tab.find(".call.advised").click()
    match = play_out(tab, server, "klaverjas")
    assert (match.rules, match.phase) == ("amsterdam", "scored")
    totals = [str(match.totals[side]) for side in ("NS", "EW")]
    expect(tab.find(".sheet thead .entry")).to_have_text(["Wij", "Zij"])
    expect(tab.find(".sheet tfoot .entry")).to_have_text(totals)
    expect(tab.find(".announcement")).to_contain_text(f"stands at {totals[0]}")
    expect(tab.find(".sheet tbody tr")).to_have_count(16)
    expect(tab.find(".coach")).to_contain_text("is your last card")

    tab.click("lastTrick")
    faces = tab.find("dialog .card").evaluate_all("cards => cards.map(card => card.dataset.face)")
    assert faces == list(match.deal.tricks[-1].cards)
    tab.click("done")
    tab.find("[data-action='next.klaverjas']").press("Enter")
    tab.wait_for("play")
    expect(tab.find(".hand :focus")).to_have_attribute("data-state", "playable")
    expect(tab.find(".trick .card")).to_have_count(3)


def test_a_klaberjass_round(open_tab, server):
    matches = (klaberjass.Match(seed=seed, target=1, ten_low=True) for seed in range(1000))
    match = next(match for match in matches if match.deal.sequences["N"])
    shown = [card for run in match.deal.sequences["N"] for card in run]
    tab = open_match(open_tab, server, "klaberjass", match)
    tab.wait_for("play")
    expect(tab.find(".fan [data-face]")).to_have_count(len(shown))
    expect(tab.find(".sequences")).to_contain_text(f"+{match.deal.sequence_points()['N']}")
    expect(tab.find(".corner.left")).to_contain_text("ten low")
    expect(tab.find(".stock .card")).to_have_attribute("data-face", match.deal.turned)
    match = play_out(tab, server, "klaberjass")
    expect(tab.find(".breakdown tfoot td")).to_have_text([str(match.deal.score()[s]) for s in "SN"])
    expect(tab.find(".sheet tfoot .entry")).to_have_text([str(match.totals[s]) for s in "SN"])


def test_a_barred_card_names_the_rule_and_roem_is_called(open_tab, server):
    def roem_card(match):
        for card in match.deal.legal_cards():
            deal = klaverjas.Deal.from_dict(match.deal.to_dict())
            deal.play(card)
            if not deal.current_trick and deal.tricks[-1].roem:
                return card, deal.tricks[-1].roem
        return None

    def barred(match):
        return sorted(set(match.deal.hand("S")) - set(match.deal.legal_cards()))

    match = played_until(lambda match: roem_card(match) and barred(match))
    card, roem = roem_card(match)
    tab = open_match(open_tab, server, "klaverjas", match, lang="nl")
    tab.wait_for("play")
    tab.play_card(barred(match)[0])
    expect(tab.find(".table-message")).to_contain_text("Je moet")
    tab.page.evaluate("""() => {
        const message = document.querySelector(".table-message");
        const note = () => (window.cry ||= message.dataset.kind === "roem" && message.textContent);
        new MutationObserver(note).observe(message, { childList: true });
    }""")
    tab.find(f'[data-card="{card}"]').press("Enter")
    assert tab.page.wait_for_function("() => window.cry").json_value().startswith(f"{roem} roem")


def test_the_sheet_shows_nat_pit_and_the_end_of_the_match(open_tab, server):
    match = klaverjas.Match(seed=3)
    while match.phase != "over":
        if match.phase == "scored":
            match.next_deal()
        level = "rules" if match.turn in "NS" else "random"
        match.play(klaverjas.choose(match.view(match.turn), level, seed=len(match.deals)))
    nat, pit = (sum(bool(getattr(line, name)) for line in match.sheet) for name in ("nat", "pit"))
    assert min(nat, pit) > 0
    tab = open_match(open_tab, server, "klaverjas", match)
    expect(tab.find(".announcement")).to_contain_text("We win the match!")
    expect(tab.find(".sheet .stamp.nat")).to_have_count(nat)
    expect(tab.find(".sheet .stamp.pit")).to_have_text(["pit 100"] * pit)
    tab.find(".language").click()
    expect(tab.find(".announcement")).to_contain_text("Wij winnen")
    expect(tab.find(".sheet [aria-current]")).to_be_in_viewport()

    expect(tab.find(".sheet .stamp.pit")).to_have_count(pit)


def test_free_choice_to_a_total_and_taking_back(open_tab, server):
    tab = open_tab("klaverjas")
    tab.wait_for("bidding")
    tab.click("match.new")
    tab.choose("bidding", "free")
    tab.choose("length", "to1500")
    tab.click("play")
    expect(tab.find(".panel-heading")).to_contain_text("deal 1, to 1500")
    expect(tab.find(".call")).to_have_count(5)
    tab.find(".call[data-choice=H]").click()
    tab.wait_for("play")
    tab.click("takeBack")
    tab.wait_for("bidding")
    tab.find(".language").click()
    tab.wait_for("bidding")
    tab.click("undo")
    tab.wait_for("play")
    assert on_server(tab, server, "klaverjas").calls == [("S", "H")]
    tab.click("takeBack")
    tab.wait_for("bidding")
    expect(tab.find("[data-action=takeBack]")).to_be_disabled()
    match = on_server(tab, server, "klaverjas")
    assert (match.calls, match.target, match.signals) == ([], 1500, "standard")


def leading(server):
    """As `open_tab` takes it: a match in which South has chosen trumps, and is to lead."""
    match = klaverjas.Match(seed=1, leader="S")
    match.play("H")
    return {"1/klaverjas": record("card match", id=server.plant(match), level="rules")}


def play_a_trick(tab):
    count = len(tab.cards())
    tab.play_card(tab.cards("playable")[0])
    expect(tab.find(".hand button")).to_have_count(count - 1)
    tab.wait_for("play")


def test_a_second_tab_follows_the_match(open_tab, server):
    first = open_tab("klaverjas", leading(server))
    first.wait_for("play")
    second = first.another("klaverjas")
    second.wait_for("play")
    play_a_trick(first)
    expect(second.find(".hand button")).to_have_count(7)
    second.wait_for("play")
    assert second.cards("playable") == first.cards("playable")
    second.click("takeBack")
    expect(first.find(".hand button")).to_have_count(8)
    first.wait_for("play")
    play_a_trick(first)
    # What it offered to undo would now cost the other tab its card.
    expect(second.find(".notice")).to_have_count(0)


def test_a_tab_that_missed_a_change_says_so_and_does_nothing_else(open_tab, server):
    first = open_tab("klaverjas", leading(server))
    first.wait_for("play")
    other_browser = open_tab("klaverjas")
    other_browser.wait_for("play")
    attempts = [
        lambda: other_browser.click("hint"),
        lambda: other_browser.click("takeBack"),
        lambda: other_browser.play_card(other_browser.cards("playable")[-1]),
        lambda: other_browser.page.evaluate("dispatchEvent(new Event('focus'))"),
    ]
    for left, attempt in zip((7, 6, 5, 4), attempts, strict=True):
        play_a_trick(first)
        played = on_server(first, server, "klaverjas").deal.played
        attempt()
        expect(other_browser.find(".hand button")).to_have_count(left)
        other_browser.wait_for("play")
        expect(other_browser.find(".notice")).to_contain_text(["had already moved on"])
        expect(other_browser.find(".notice")).to_have_count(1)
        expect(other_browser.find(".advised")).to_have_count(0)
        assert on_server(first, server, "klaverjas").deal.played == played


def test_take_backs_are_undone_and_redone_after_a_restart(open_tab, own_server):
    tab = open_tab("klaverjas", leading(own_server), at=own_server, expected=["ERR_CONNECTION"])

    def expect_hand(count, notice):
        expect(tab.find(".hand button")).to_have_count(count)
        expect(tab.find(".notice")).to_contain_text(notice)
        tab.wait_for("play")

    tab.wait_for("play")
    for _ in range(2):
        play_a_trick(tab)
    played = on_server(tab, own_server, "klaverjas").deal.played
    for count in (7, 8):
        tab.click("takeBack")
        expect_hand(count, "Your last turn has been taken back")
    own_server.restart()
    tab.click("undo")
    expect_hand(7, "Undone: taking back your turn")
    tab.click("redo")
    expect_hand(8, "Redone: taking back your turn")

    tab.go("rules")
    tab.find(".rulebook").wait_for()
    tab.page.keyboard.press("Control+z")
    expect(tab.find(".notice")).to_have_text("There is nothing to undo.")
    tab.go("klaverjas")
    tab.page.reload()
    tab.wait_for("play")
    for count in (7, 6):
        tab.page.keyboard.press("Control+z")
        expect_hand(count, "Undone")
    assert on_server(tab, own_server, "klaverjas").deal.played == played


def test_a_phone_shows_who_has_passed(open_tab, server):
    match = klaverjas.Match(seed=1, bidding="free", leader="N")
    match.play("pass")
    match.play("pass")
    phone = {"viewport": {"width": 320, "height": 568}}
    tab = open_match(open_tab, server, "klaverjas", match, device=phone)
    expect(tab.find(".passed:visible")).to_have_text("Passed: North, East")


def test_a_typed_deal_is_reviewed(open_tab):
    match = klaverjas.Match(length=1, seed=1)
    while match.turn:
        match.play(klaverjas.choose(match.view(match.turn), "rules"))
    lines = [f"Zuid speelt {match.deal.trump}, Zuid komt uit"]
    lines += [" ".join(trick.cards) for trick in match.deal.tricks]
    tab = open_tab("klaverjas", lang="nl")
    tab.click("typed")
    tab.find("dialog textarea").fill("\n".join(lines)[:-3])
    tab.click("typed.review")
    expect(tab.find("dialog .warning")).to_contain_text("regel 9: slag 8 heeft 3 kaarten")
    tab.find("dialog textarea").fill("\n".join(lines))
    tab.click("typed.review")
    expect(tab.find(".typed-review h3")).to_contain_text(f"Zuid {match.totals['NS']}")
    expect(tab.find(".typed-review li")).to_have_count(8)
    expect(tab.find(".typed-contract")).to_contain_text("Rotterdams · met seinen")
    expect(tab.find(".typed-review")).to_contain_text("Het bieden is niet bekend")
    later = tab.another("klaverjas")
    later.click("typed")
    expect(later.find("dialog textarea")).to_have_value("\n".join(lines))
