"""Objects travel between processes as pickles."""

import pickle

import pytest

import klaverjas
from klaverjas import klaberjass
from tests.klaverjas import reference


@pytest.mark.parametrize("game", [klaverjas, klaberjass])
def test_objects_come_back_whole(game):
    match = reference.played_on(game, game.Match(seed=3), 6)
    view = match.view(match.turn)
    verdict = game.judge(view, view.legal_cards()[-1], samples=4, seed=1)
    with pytest.raises(klaverjas.IllegalPlayError) as refusal:
        match.play(match.deal.played[0])
    objects = [match, refusal.value, verdict, match.deal, view, game.solve(match.deal)]
    loaded = pickle.loads(pickle.dumps(objects))
    assert (loaded[0].to_dict(), loaded[2:]) == (match.to_dict(), objects[2:])
    assert [each.explain("nl") for each in loaded[1:3]] == [
        each.explain("nl") for each in objects[1:3]
    ]
