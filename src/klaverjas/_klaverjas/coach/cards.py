"""Reasons for klaverjas cards, from what was seen and computed."""

from collections.abc import Mapping

from damcore_support.catalogue import _, joined, listed

from ..._pack import seat_after, whole_suit
from ..._thinking.coach import named, sentences
from ...words import SUIT_NAMES, card_name, percent, points
from ..players.estimates import (
    MAKES_PIT,
    NAT,
    ROEM_GIVEN,
    ROEM_LOST,
    ROEM_WON,
    TAKEN_LATER,
    TAKES_TRICK,
    Estimate,
    scale_of,
)
from ..rules.deal import View, side_of
from ..rules.signals import Signal

# A smaller difference between two chances, or two amounts of points, is not worth a sentence.
_NOTABLE, _NOTABLE_POINTS = 0.05, 2


def purpose(view: View, card: str, estimate: Estimate) -> str:
    """What the card does in this trick."""
    trick = view._trick_with(card)
    text = _lead_purpose(view, card) if len(trick.cards) == 1 else _reply_purpose(view, card)
    if trick.roem:
        text = _("{purpose}, with {roem} roem in the trick", purpose=text, roem=trick.roem)
    clauses = [_partner_signalled([card[1]]), text] if view._answers_signal(card) else [text]
    if signal := view._false_signal(card):
        clauses.append(_("it signals {message}, which is not so", message=_said(signal)))
    elif signal := view._signal_of(card):
        clauses.append(_("it signals {message}", message=_said(signal)))
    chance = estimate._finding.facts[TAKES_TRICK]
    # That a lost trick stays lost is no reason for a card.
    if len(trick.cards) < 4 and (chance or trick.winner in side_of(view.seat)):
        text = _("your side takes this trick in {chance} of the sampled deals")
        clauses.append(text.format(chance=percent(chance)))
    return joined("; ", clauses)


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
    """How much better the best card is than another, and why. Its words follow the verdict."""
    found = cards[other]._finding
    gap = scale_of(view).gap(found)
    facts = cards[best]._finding.facts, found.facts
    why = _better_chance(view, *facts) or _more_points(*facts)
    if gap == "close" and view.standing:
        text = _("{card} wins the match about as often.")
    elif gap == "close":
        text = _("{card} is about as good.")
    elif view.standing and gap == "clear" and why:
        text = _("That wins the match in {ours} of the cases, against {theirs} for {card}: {why}.")
    elif view.standing and gap == "clear":
        text = _("That wins the match in {ours} of the cases, against {theirs} for {card}.")
    elif view.standing:
        text = _(
            "{card} won the match in {theirs} against {ours}, but that may be the luck of "
            "the sampled deals."
        )
    elif gap == "unsure":
        text = _("{card} measured {points} less, but that may be the luck of the sampled deals.")
    elif why:
        text = _("On average that scores {points} more than {card}: {why}.")
    else:
        text = _("On average that scores {points} more than {card}.")
    ours, theirs = match_chances(cards[best], cards[other])
    return text.format(
        card=named(other), points=points(found.behind), why=why, ours=ours, theirs=theirs
    )


def _better_chance(view: View, ours: list[float], theirs: list[float]) -> str:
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


def _more_points(ours: list[float], theirs: list[float]) -> str:
    less_roem = _("the opponents get {ours} roem in this trick instead of {theirs}")
    more_later = _("your side takes {ours} in the later tricks instead of {theirs}")
    for fact, sign, text in ((ROEM_GIVEN, -1, less_roem), (TAKEN_LATER, 1, more_later)):
        if sign * (ours[fact] - theirs[fact]) >= _NOTABLE_POINTS:
            return text.format(ours=round(ours[fact]), theirs=round(theirs[fact]))
    return ""


def _notable(difference: float) -> float:
    return difference if abs(difference) >= _NOTABLE else 0


def outlook(view: View, estimate: Estimate) -> str:
    if view.declarer in side_of(view.seat):
        text = _("Expect {score:+d} for your side; the chance that you go nat is {nat}.")
    else:
        text = _("Expect {score:+d} for your side; the chance that the makers go nat is {nat}.")
    match = _("Your chance to win the match is {chance}.", chance=percent(estimate.win_chance or 0))
    return sentences(
        text.format(score=round(estimate.expected), nat=percent(estimate.nat_chance)),
        match if view.standing else "",
    )


def match_chances(best: Estimate, other: Estimate) -> list[str]:
    """With a decimal if they would otherwise look equal."""
    chances = [best.win_chance or 0, other.win_chance or 0]
    whole = list(map(percent, chances))
    return [_("{share:.1%}", share=chance) for chance in chances] if whole[0] == whole[1] else whole


def remark(view: View, card: str) -> str:
    """A sentence, if `card` breaks the convention while another card would have kept it."""
    legal = view.legal_cards()
    if (signal := view._false_signal(card)) and not all(map(view._false_signal, legal)):
        text = _("{card} tells your partner {message}, which is not so.")
        return text.format(card=named(card), message=_said(signal))
    asked = list(dict.fromkeys(other[1] for other in legal if view._answers_signal(other)))
    return joined("", [_partner_signalled(asked), "."]) if asked and card[1] not in asked else ""


def _said(signal: Signal) -> str:
    if signal.kind == "discourages":
        return _("that you do not hold {card}", card=card_name(signal.about))
    return _("that you hold {card}", card=card_name(signal.about))


def _partner_signalled(suits: list[str]) -> str:
    return _("your partner signalled {suits}", suits=listed(SUIT_NAMES[suit] for suit in suits))
