"""Reasons for the choice of trumps."""

from collections.abc import Mapping

from damcore_support.catalogue import _, listed, ngettext

from ..._coaching.reasons import is_clearly_better, sentences
from ...words import SUIT_NAMES, percent
from ..players.estimates import Estimate
from ..rules.bidding import PASS, BiddingView
from .cards import match_chance

_TOP_TRUMPS = {
    (True, True): _("the jack and the nine"),
    (True, False): _("the jack but no nine"),
    (False, True): _("the nine but no jack"),
    (False, False): _("neither jack nor nine"),
}


def call_name(call: str) -> str:
    return _("passing") if call == PASS else _("playing {suit}", suit=SUIT_NAMES[call])


def explain_call(view: BiddingView, options: Mapping[str, Estimate]) -> str:
    best = next(iter(options))
    advice = _("Pass.") if best == PASS else _("Play {suit}.", suit=SUIT_NAMES[best])
    return sentences(advice, compare_calls(view, options, best))


def compare_calls(view: BiddingView, options: Mapping[str, Estimate], call: str) -> str:
    """The best call against `call` or, if that is the best, against the next."""
    best, second = list(options)[:2]
    rival = second if call == best else call
    suit, other = (rival, best) if best == PASS else (best, rival)
    scores = _(
        "With {holding}, {call} scores {score:+d} on average and goes nat in {nat} of "
        "the sampled deals; {other} scores {other_score:+d}.",
        holding=_holding(view, suit),
        call=call_name(suit),
        score=round(options[suit].expected),
        nat=percent(options[suit].nat_chance),
        other=call_name(other),
        other_score=round(options[other].expected),
    )
    chances = _(
        "The chance to win the match is {ours} after {call}, and {theirs} after {other}.",
        ours=match_chance(options[best]),
        call=call_name(best),
        theirs=match_chance(options[rival]),
        other=call_name(rival),
    )
    is_clear = is_clearly_better(options[rival]._finding, 1)
    return sentences(
        scores, chances if view.standing else "", "" if is_clear else _("It is a close call.")
    )


def _holding(view: BiddingView, suit: str) -> str:
    ranks = {card[0] for card in view.hand if card[1] == suit}
    aces = sum(card[0] == "A" and card[1] != suit for card in view.hand)
    tops = _TOP_TRUMPS["J" in ranks, "9" in ranks]
    trumps = ngettext("{n} trump ({tops})", "{n} trumps ({tops})", len(ranks), tops=tops)
    side = ngettext("{n} side ace", "{n} side aces", aces)
    return listed([trumps if ranks else _("no trumps"), side if aces else _("no side aces")])
