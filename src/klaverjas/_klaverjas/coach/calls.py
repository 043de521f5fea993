"""Reasons for the choice of trumps."""

from collections.abc import Mapping

from damcore_support.catalogue import _, listed, ngettext

from ..._thinking.coach import VERDICT_SENTENCES, sentences
from ...words import SUIT_NAMES, percent
from ..players.estimates import Estimate, scale_of
from ..rules.bidding import PASS, BiddingView
from .cards import match_chances

_TOP_TRUMPS = {
    (True, True): _("the jack and the nine"),
    (True, False): _("the jack but no nine"),
    (False, True): _("the nine but no jack"),
    (False, False): _("neither jack nor nine"),
}


def _call_name(call: str) -> str:
    return _("passing") if call == PASS else _("playing {suit}", suit=SUIT_NAMES[call])


def explain_call(view: BiddingView, options: Mapping[str, Estimate]) -> str:
    best = next(iter(options))
    advice = _("Pass.") if best == PASS else _("Play {suit}.", suit=SUIT_NAMES[best])
    return sentences(advice, _compare(view, options, best))


def explain_verdict(
    view: BiddingView, options: Mapping[str, Estimate], call: str, verdict: str
) -> str:
    opening = VERDICT_SENTENCES[verdict].format(choice=_call_name(call))
    return sentences(opening, _compare(view, options, call))


def _compare(view: BiddingView, options: Mapping[str, Estimate], call: str) -> str:
    """The best call against `call` or, if that is the best, against the next."""
    best, second = list(options)[:2]
    rival = second if call == best else call
    suit, other = (rival, best) if best == PASS else (best, rival)
    figures: list[object] = [round(options[suit].expected), round(options[other].expected)]
    if view.standing:
        text = _(
            "With {holding}, the chance to win the match is {figure} after {call}, which "
            "goes nat in {nat} of the sampled deals, and {other_figure} after {other}."
        )
        figures = [*match_chances(options[suit], options[other])]
    else:
        text = _(
            "With {holding}, {call} scores {figure:+d} on average and goes nat in {nat} "
            "of the sampled deals; {other} scores {other_figure:+d}."
        )
    comparison = text.format(
        holding=_holding(view, suit),
        call=_call_name(suit),
        figure=figures[0],
        nat=percent(options[suit].nat_chance),
        other=_call_name(other),
        other_figure=figures[1],
    )
    doubts = {
        "close": _("It is a close call."),
        "unsure": _("That may be the luck of the sampled deals."),
    }
    return sentences(comparison, doubts.get(scale_of(view).gap(options[rival]._finding), ""))


def _holding(view: BiddingView, suit: str) -> str:
    ranks = {card[0] for card in view.hand if card[1] == suit}
    aces = sum(card[0] == "A" and card[1] != suit for card in view.hand)
    tops = _TOP_TRUMPS["J" in ranks, "9" in ranks]
    trumps = ngettext("{n} trump ({tops})", "{n} trumps ({tops})", len(ranks), tops=tops)
    side = ngettext("{n} side ace", "{n} side aces", aces)
    return listed([trumps if ranks else _("no trumps"), side if aces else _("no side aces")])
