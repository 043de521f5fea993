"""Reasons for klaverjas cards, from what was seen and computed."""

from collections.abc import Mapping

from damcore_support.catalogue import _, joined

from ..._coaching.reasons import is_clearly_better, named, sentences
from ..._pack import seat_after, whole_suit
from ...words import percent, points
from ..players.estimates import MAKES_PIT, NAT, ROEM_LOST, ROEM_WON, TAKES_TRICK, Estimate
from ..rules.deal import View, side_of
from .signals import asked_suits, false_message, message, partner_signalled

# A smaller difference between two chances is not worth a sentence.
_NOTABLE = 0.05
# In points.
_CLOSE = 4


def purpose(view: View, card: str, estimate: Estimate) -> str:
    """What the card does in this trick."""
    trick = view._trick_with(card)
    text = _lead_purpose(view, card) if len(trick.cards) == 1 else _reply_purpose(view, card)
    if trick.roem:
        text = _("{purpose}, with {roem} roem in the trick", purpose=text, roem=trick.roem)
    clauses = [
        partner_signalled([card[1]]) if _answers_signal(view, card) else "",
        text,
        message(view, card),
    ]
    if len(trick.cards) < 4:
        chance = percent(estimate._finding.facts[TAKES_TRICK])
        clauses.append(
            _("your side takes this trick in {chance} of the sampled deals", chance=chance)
        )
    return joined("; ", filter(None, clauses))


def _answers_signal(view: View, card: str) -> bool:
    return view.current_trick is None and card[1] in asked_suits(view)


def _lead_purpose(view: View, card: str) -> str:
    opponents = view._may_hold(seat_after(view.seat, 1)) | view._may_hold(seat_after(view.seat, 3))
    if card[1] == view.trump:
        if not opponents & whole_suit(view.trump):
            return _("the opponents have no trumps left")
        if view._is_master(card):
            return _("no trump that is out beats it")
        return _("it draws trumps")
    if not view._unseen & whole_suit(card[1]):
        return _("nobody else has this suit")
    if not opponents & view._beating(card):
        return _("the opponents cannot beat it")
    if view._is_master(card):
        return _("only a trump can beat it")
    if view._points(card) <= 4:
        return _("it is a cheap card to lead")
    return _("it invites the higher card to fall")


def _reply_purpose(view: View, card: str) -> str:
    trick, worth = view._trick_with(card), view._points(card)
    if trick.winner == view.seat:
        if len(trick.cards) == 4:
            return _("it takes the trick, worth {points}", points=points(trick.points))
        if card[1] == view.trump != trick.cards[0][1]:
            return _("it trumps the trick")
        return _("it beats the cards on the table")
    if trick.winner in side_of(view.seat) and worth:
        return _("it adds {points} to a trick that your partner is winning", points=points(worth))
    if trick.winner in side_of(view.seat):
        return _("it leaves the trick to your partner")
    if not worth:
        return _("it gives away no card points")
    return _("it puts {points} on a trick that the opponents are winning", points=points(worth))


def compare(view: View, cards: Mapping[str, Estimate], best: str, other: str) -> str:
    """How much better the best card is than another, why, and the signals that bear on it."""
    asked = [] if _answers_signal(view, best) else asked_suits(view)
    return sentences(
        _gap(view, cards, best, other),
        false_message(view, other),
        joined("", [partner_signalled(asked), "."]) if asked else "",
    )


def _gap(view: View, cards: Mapping[str, Estimate], best: str, other: str) -> str:
    behind, name = cards[other]._finding, named(other)
    ours, theirs = match_chance(cards[best]), match_chance(cards[other])
    if view.standing and is_clearly_better(behind, 1) and ours != theirs:
        text = _("That wins the match in {ours} of the cases, against {theirs} for {card}.")
        return text.format(ours=ours, theirs=theirs, card=name)
    if view.standing:
        return _("{card} wins the match about as often.", card=name)
    if behind.behind < _CLOSE and not is_clearly_better(behind, 1):
        return _("{card} is about as good.", card=name)
    why = _largest_difference(view, cards[best]._finding.facts, behind.facts)
    if not is_clearly_better(behind, 1):
        text = _("{card} measured {points} less, but that may be the luck of the sampled deals.")
    elif why:
        text = _("On average that scores {points} more than {card}: {why}.")
    else:
        text = _("On average that scores {points} more than {card}.")
    return text.format(card=name, points=points(behind.behind), why=why)


def _largest_difference(view: View, ours: list[float], theirs: list[float]) -> str:
    # Each fact with roughly what it is worth in points.
    facts = [
        (NAT, -160, _("your risk of going nat"))
        if view.declarer in side_of(view.seat)
        else (NAT, 160, _("the chance that the makers go nat")),
        (MAKES_PIT, 100, _("your chance of pit")),
        (ROEM_WON, 50, _("your chance of roem now")),
        (ROEM_LOST, -50, _("the risk of giving away roem")),
        (TAKES_TRICK, 25, _("your chance of this trick")),
    ]
    fact, worth, subject = max(facts, key=lambda f: f[1] * _notable(ours[f[0]] - theirs[f[0]]))
    if worth * _notable(ours[fact] - theirs[fact]) <= 0:
        return ""
    text = _("{subject} is {ours} instead of {theirs}")
    return text.format(subject=subject, ours=percent(ours[fact]), theirs=percent(theirs[fact]))


def _notable(difference: float) -> float:
    return difference if abs(difference) >= _NOTABLE else 0


def outlook(view: View, estimate: Estimate) -> str:
    if view.declarer in side_of(view.seat):
        text = _("Expect {score:+d} for your side; the chance that you go nat is {nat}.")
    else:
        text = _("Expect {score:+d} for your side; the chance that the makers go nat is {nat}.")
    match = _("Your chance to win the match is {chance}.", chance=match_chance(estimate))
    return sentences(
        text.format(score=round(estimate.expected), nat=percent(estimate.nat_chance)),
        match if view.standing else "",
    )


def match_chance(estimate: Estimate) -> str:
    return percent(estimate.win_chance or 0)
