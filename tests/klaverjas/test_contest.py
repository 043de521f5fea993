import threading

import pytest

import klaverjas
from klaverjas import BiddingView, ContestResult, IllegalPlayError, View, contest, klaberjass

GAMES = [klaverjas, klaberjass]


def test_the_figures_of_a_result():
    result = ContestResult(((30, 10), (0, -20), (50, -10)))
    assert (result.pairs, result.wins, result.ties, result.losses) == (3, 3, 1, 2)
    assert (result.lead, result.standard_error) == pytest.approx((10, 10))
    assert (result.share, result.share_error) == pytest.approx((7 / 12, 7**0.5 / 12))
    assert ContestResult(((1, 2),)).standard_error is None


@pytest.mark.parametrize("game", GAMES)
def test_a_function_of_the_view_plays_as_the_level_that_it_copies(game):
    heard = []
    own = game.contest(
        lambda view: game.choose(view, "rules"), "random", 4, seed=1, on_pair=heard.append
    )
    assert own == game.contest("rules", "random", 4, seed=1) == ContestResult(tuple(heard))
    assert own != game.contest("rules", "random", 4, seed=2)


@pytest.mark.parametrize(("own_trumps", "kinds"), [(False, {View}), (True, {View, BiddingView})])
def test_a_function_calls_trumps_only_when_asked_to(own_trumps, kinds):
    seen = set()

    def player(view):
        seen.add(type(view))
        return klaverjas.choose(view, "rules")

    assert contest(player, "rules", 1, own_trumps=own_trumps, seed=1).lead == 0
    assert seen == kinds


@pytest.mark.parametrize("game", GAMES)
def test_a_stopped_contest_gives_the_pairs_so_far(game):
    stop = threading.Event()
    assert (
        game.contest("rules", "random", 10**6, stop=stop, on_pair=lambda _: stop.set()).pairs == 1
    )


@pytest.mark.parametrize("game", GAMES)
def test_bad_players_and_limits_are_refused(game):
    with pytest.raises(ValueError, match="random, rules, flat, full"):
        game.contest("expert")
    with pytest.raises(ValueError, match="number of pairs"):
        game.contest("rules", "rules", 0)
    with pytest.raises(ValueError, match="samples"):
        game.contest(min, min, samples=0)
    with pytest.raises(IllegalPlayError):
        game.contest(lambda view: "7C", "rules", 1)
