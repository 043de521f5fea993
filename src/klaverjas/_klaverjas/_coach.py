"""Reasons for klaverjas cards and calls, in English and Dutch, from what was seen and computed."""

from collections.abc import Mapping

from .._coaching.reasons import is_clearly_better, named, sentences
from .._pack import seat_after, whole_suit
from ..words import percent, pick, points, suit_name
from ._bidding import PASS, BiddingView
from ._deal import View, side_of
from ._estimates import Estimate

_NAT, _TAKES_TRICK, _ROEM_WON, _ROEM_LOST, _MAKES_PIT = range(1, 6)
# A smaller difference between two chances is not worth a sentence.
_NOTABLE = 0.05


def purpose(view: View, card: str, estimate: Estimate, lang: str) -> str:
    """What the card does in this trick."""
    trick = view._trick_with(card)
    if len(trick.cards) == 1:
        english, dutch = _lead_purpose(view, card)
    else:
        english, dutch = _reply_purpose(view, card)
    text = pick(lang, english, dutch)
    if trick.roem:
        text += pick(lang, ", with {} roem in the trick", ", met {} roem in de slag")
        text = text.format(trick.roem)
    chance = estimate._finding.facts[_TAKES_TRICK]
    if len(trick.cards) < 4:
        text += pick(
            lang,
            f"; your side takes this trick in {percent(chance)} of the sampled deals",
            f"; jullie halen deze slag in {percent(chance)} van de onderzochte verdelingen",
        )
    return text


def _lead_purpose(view: View, card: str) -> tuple[str, str]:
    opponents = view._may_hold(seat_after(view.seat, 1)) | view._may_hold(seat_after(view.seat, 3))
    if card[1] == view.trump:
        if not opponents & whole_suit(view.trump):
            return "the opponents have no trumps left", "de tegenpartij heeft geen troef meer"
        if view._is_master(card):
            return "no trump that is out beats it", "geen troef van een ander gaat erover"
        return "it draws trumps", "daarmee trek je troef"
    if not view._unseen & whole_suit(card[1]):
        return "nobody else has this suit", "niemand anders heeft deze kleur nog"
    if view._is_master(card):
        return "only a trump can beat it", "alleen een troef kan erover"
    if view._points(card) <= 4:
        return "it is a cheap card to lead", "het is een goedkope kaart om mee uit te komen"
    return "it invites the higher card to fall", "je lokt er de hogere kaart mee uit"


def _reply_purpose(view: View, card: str) -> tuple[str, str]:
    trick, worth = view._trick_with(card), view._points(card)
    if trick.winner == view.seat:
        if len(trick.cards) == 4:
            return (
                f"it takes the trick, worth {points(trick.points, 'en')}",
                f"je haalt er de slag van {points(trick.points, 'nl')} mee",
            )
        if card[1] == view.trump != trick.cards[0][1]:
            return "it trumps the trick", "je troeft de slag ermee"
        return "it beats the cards on the table", "je gaat ermee over de kaarten op tafel"
    if trick.winner in side_of(view.seat) and worth:
        return (
            f"it adds {points(worth, 'en')} to a trick that your partner is winning",
            f"je legt {points(worth, 'nl')} bij nu de slag aan je maat ligt",
        )
    if trick.winner in side_of(view.seat):
        return "it leaves the trick to your partner", "je laat de slag aan je maat"
    if not worth:
        return "it gives away no card points", "je geeft er geen kaartpunten mee weg"
    return (
        f"it puts {points(worth, 'en')} on a trick that the opponents are winning",
        f"je legt {points(worth, 'nl')} in een slag die aan de tegenpartij ligt",
    )


def compare(view: View, cards: Mapping[str, Estimate], best: str, other: str, lang: str) -> str:
    """How much better the best card is than another, and the largest difference between them."""
    behind, name = cards[other]._finding, named(other, lang)
    if not is_clearly_better(behind, 1):
        return pick(lang, f"{name} is about as good.", f"{name} is ongeveer even goed.")
    gain = points(behind.behind, lang)
    text = pick(
        lang,
        f"On average that scores {gain} more than {name}",
        f"Dat levert gemiddeld {gain} meer op dan {name}",
    )
    difference = _largest_difference(view, cards[best]._finding.facts, behind.facts, lang)
    return f"{text}: {difference}." if difference else f"{text}."


def _largest_difference(view: View, ours: list[float], theirs: list[float], lang: str) -> str:
    is_maker = view.declarer in side_of(view.seat)
    nat = (
        ("your risk of going nat", "jullie risico om nat te gaan")
        if is_maker
        else ("the chance that the makers go nat", "de kans dat de tegenpartij nat gaat")
    )
    # Each fact with roughly what it is worth in points.
    fact, worth, subject = max(
        (
            (_NAT, -160 if is_maker else 160, nat),
            (_MAKES_PIT, 100, ("your chance of pit", "jullie kans op pit")),
            (_ROEM_WON, 50, ("your chance of roem now", "jullie kans op roem in deze slag")),
            (_ROEM_LOST, -50, ("the risk of giving away roem", "het risico roem weg te geven")),
            (_TAKES_TRICK, 25, ("your chance of this trick", "jullie kans op deze slag")),
        ),
        key=lambda entry: entry[1] * _notable(ours[entry[0]] - theirs[entry[0]]),
    )
    if worth * _notable(ours[fact] - theirs[fact]) <= 0:
        return ""
    return pick(lang, "{} is {} instead of {}", "{} is {} in plaats van {}").format(
        pick(lang, *subject), percent(ours[fact]), percent(theirs[fact])
    )


def _notable(difference: float) -> float:
    return difference if abs(difference) >= _NOTABLE else 0


def outlook(view: View, estimate: Estimate, lang: str) -> str:
    score, nat = f"{round(estimate.expected):+d}", percent(estimate.nat_chance)
    if view.declarer in side_of(view.seat):
        who = pick(lang, "you go", "jullie nat gaan")
    else:
        who = pick(lang, "the makers go", "de tegenpartij nat gaat")
    return pick(
        lang,
        f"Expect {score} for your side; the chance that {who} nat is {nat}.",
        f"Reken op {score} voor jullie; de kans dat {who} is {nat}.",
    )


def explain_call(view: BiddingView, options: Mapping[str, Estimate], lang: str) -> str:
    best, second = list(options)[:2]
    suit = second if best == PASS else best
    name, holding = suit_name(suit, lang), _holding(view, suit, lang)
    score, nat = f"{round(options[suit].expected):+d}", percent(options[suit].nat_chance)
    other = PASS if PASS in options else second
    other_score = f"{round(options[other].expected):+d}"
    other_name = pick(lang, "passing", "passen") if other == PASS else suit_name(other, lang)
    return sentences(
        pick(lang, "Pass.", "Pas.")
        if best == PASS
        else pick(lang, f"Play {name}.", f"Speel {name}."),
        pick(
            lang,
            f"With {holding}, playing {name} scores {score} on average and goes nat in {nat} of "
            f"the sampled deals; {other_name} scores {other_score}.",
            f"Met {holding} levert {name} spelen gemiddeld {score} op en ga je in {nat} van de "
            f"onderzochte verdelingen nat; {other_name} levert {other_score} op.",
        ),
        ""
        if is_clearly_better(options[second]._finding, 1)
        else pick(lang, "It is a close call.", "Het scheelt weinig."),
    )


def _holding(view: BiddingView, suit: str, lang: str) -> str:
    ranks = {card[0] for card in view.hand if card[1] == suit}
    aces = sum(card[0] == "A" and card[1] != suit for card in view.hand)
    tops = pick(
        lang,
        *{
            (True, True): ("the jack and the nine", "de boer en de nel"),
            (True, False): ("the jack but no nine", "de boer maar geen nel"),
            (False, True): ("the nine but no jack", "de nel maar geen boer"),
            (False, False): ("neither jack nor nine", "geen boer en geen nel"),
        }["J" in ranks, "9" in ranks],
    )
    trumps = pick(lang, "trump", "troef") if len(ranks) == 1 else pick(lang, "trumps", "troeven")
    side = pick(
        lang, *(("side ace", "aas ernaast") if aces == 1 else ("side aces", "azen ernaast"))
    )
    none = pick(lang, "no", "geen")
    held = f"{len(ranks)} {trumps} ({tops})" if ranks else f"{none} {trumps}"
    return f"{held} {pick(lang, 'and', 'en')} {aces or none} {side}"
