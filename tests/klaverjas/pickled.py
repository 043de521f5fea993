"""One object of every public kind. Run by release 0.1.0, this wrote data/objects_v1.pickle."""

import pickle
import sys
from pathlib import Path

import klaverjas
from klaverjas import klaberjass

LIMITS = {"samples": 20, "seed": 1}


def played(game, match, steps):
    for _ in range(steps):
        if match.phase == "scored":
            match.next_deal()
        match.play(game.choose(match.view(match.turn), "rules"))
    return match


def error_of(function, *arguments):
    try:
        function(*arguments)
    except ValueError as error:
        return error
    raise AssertionError(f"{function} accepted {arguments}")


def shared_kinds(game, match):
    deal, view = match.deal, match.view(match.turn)
    return {
        "match": match,
        "deal": deal,
        "view": view,
        "trick": deal.tricks[0],
        "solution": game.solve(deal),
        "advice": game.advise(view, **LIMITS),
        "judgement": game.judge(view, view.legal_cards()[-1], **LIMITS),
        "illegal play": error_of(deal.play, deal.played[0]),
        "invalid deal": error_of(deal.score),
        "functions": [game.advise, game.choose, game.judge, game.solve],
    }


def objects():
    four = played(klaverjas, klaverjas.Match(bidding="turned", rules="amsterdam", seed=1), 50)
    two = played(klaberjass, klaberjass.Match(ten_low=True, seed=3), 22)
    bidding = klaverjas.Match(bidding="turned", seed=1).view("S")
    return {
        **{f"klaverjas {name}": each for name, each in shared_kinds(klaverjas, four).items()},
        **{f"klaberjass {name}": each for name, each in shared_kinds(klaberjass, two).items()},
        "result": four.sheet[0],
        "bidding view": bidding,
        "trump advice": klaverjas.advise_trumps(bidding, **LIMITS),
        "announcement": klaberjass.Announcement(3, "K", True),
        "invalid card": error_of(klaverjas.sorted_cards, "1X"),
        "functions": [klaverjas.advise_trumps, klaverjas.review, klaverjas.sorted_cards],
    }


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(pickle.dumps(objects(), protocol=4))
