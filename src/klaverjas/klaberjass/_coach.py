"""Advice and verdicts for one seat of Klaberjass, with reasons from what was seen and computed."""

from collections.abc import Mapping
from threading import Event

from damcore_support.catalogue import _

from .._pack import whole_suit
from .._play.tricks import require_kind
from .._thinking.coach import Advice, Coach, Judgement, card_to_judge, consult, named
from ..limits import Budget, parse_level
from ..words import percent, points
from ._deal import View
from ._estimates import SCALE, WINS_TRICK, Estimate, estimate_cards, scale_of

_DECIDED = {"won": _("you win"), "tied": _("it is a tie"), "lost": _("you lose")}


def advise(
    view: View,
    *,
    opponent: str = "full",
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> Advice[Estimate]:
    """The card with the best chance to win the round against a player of the level `opponent`,
    who cannot see your cards. The limits are those of klaverjas.advise."""
    budget, opponent = Budget(time, samples, threads, seed, stop), parse_level(opponent)
    require_kind(view, View)
    return Advice(*consult(estimate_cards, view, budget, opponent), view, _WORDS)


def judge(
    view: View,
    card: str,
    *,
    opponent: str = "full",
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    stop: Event | None = None,
) -> Judgement[Estimate]:
    """As klaverjas.judge; the loss is in game points."""
    budget, card = Budget(time, samples, threads, seed, stop), card_to_judge(view, View, card)
    found = consult(estimate_cards, view, budget, parse_level(opponent), card)
    return Advice(*found, view, _WORDS).judge(card)


def _purpose(view: View, card: str, estimate: Estimate) -> str:
    """What the card does in this trick."""
    trick = view._trick_with(card)
    if len(trick.cards) == 1:
        return _lead_purpose(view, card, estimate._finding.facts[WINS_TRICK])
    if trick.winner != view.seat:
        return _("it gives up a trick of {points}", points=points(trick.points))
    if card[1] != trick.cards[0][1]:
        return _("it trumps a trick of {points}", points=points(trick.points))
    return _("it takes a trick of {points}", points=points(trick.points))


def _lead_purpose(view: View, card: str, chance: float) -> str:
    if not view._possible & view._beating(card):
        return _("the opponent cannot beat it")
    takes = _("it takes the trick against {chance} of the sampled hands", chance=percent(chance))
    if chance < 0.01:
        takes = _("it leaves the trick and the next lead to the opponent, as far as can be seen")
    if card[1] == view.trump and view._possible & whole_suit(view.trump):
        return _("it draws a trump, and {takes}", takes=takes)
    if view._is_master(card) and chance < 1:
        return _("only a trump beats it, and {takes}", takes=takes)
    return takes


def _compare(view: View, cards: Mapping[str, Estimate], best: str, other: str) -> str:
    first, second = cards[best], cards[other]
    gap, lead = SCALE.gap(second._finding), first.margin - second.margin
    ours, theirs = percent(first.win_chance), percent(second.win_chance)
    wins_more = first.win_chance > second.win_chance and ours != theirs
    loses_less = first.win_chance + first.tie_chance > second.win_chance + second.tie_chance
    if gap == "clear" and wins_more:
        text = _("That wins the round in {ours} of the cases, against {theirs} for {card}.")
    elif gap == "clear" and loses_less:
        text = _("That loses less often than {card}.")
    elif gap == "clear":
        text = _("That wins a little more often than {card}.")
    elif first.decided and first.decided == second.decided and lead >= 1:
        text = _("{card} scores {points} less, which no longer changes who wins.")
    elif gap == "unsure" and wins_more:
        text = _(
            "{card} won {theirs} against {ours}, but that may be the luck of the sampled hands."
        )
    elif lead >= 1:
        text = _("{card} wins about as often, but scores {points} less.")
    else:
        text = _("{card} is about as good.")
    return text.format(card=named(other), ours=ours, theirs=theirs, points=points(lead))


def _outlook(view: View, estimate: Estimate) -> str:
    chance = percent(estimate.win_chance)
    if estimate.decided:
        text = _(
            "The round is decided: whatever is played after this card, {ending}. So your "
            "chance to win the round is {chance}."
        )
        return text.format(ending=_DECIDED[estimate.decided], chance=chance)
    text = _(
        "Your chance to win the round is {chance}; with open cards the margin would be {margin:+d}."
    )
    return text.format(chance=chance, margin=round(estimate.margin))


_WORDS = Coach(_purpose, _compare, _outlook, scale_of)
