"""Reasons for klaverjas cards, in English and Dutch, from what was seen and computed."""

from collections.abc import Mapping

from ..._coaching.reasons import is_clearly_better, named, sentences
from ..._pack import seat_after, whole_suit
from ...words import percent, pick, points
from ..players.estimates import MAKES_PIT, NAT, ROEM_LOST, ROEM_WON, TAKES_TRICK, Estimate
from ..rules.deal import View, side_of
from .signals import asked_suits, false_message, message, partner_signalled

# A smaller difference between two chances is not worth a sentence.
_NOTABLE = 0.05
# In points.
_CLOSE = 4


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
    if _answers_signal(view, card):
        text = f"{partner_signalled([card[1]], lang)}; {text}"
    if said := message(view, card, lang):
        text += f"; {said}"
    chance = estimate._finding.facts[TAKES_TRICK]
    if len(trick.cards) < 4:
        text += pick(
            lang,
            f"; your side takes this trick in {percent(chance)} of the sampled deals",
            f"; jullie halen deze slag in {percent(chance)} van de onderzochte verdelingen",
        )
    return text


def _answers_signal(view: View, card: str) -> bool:
    return view.current_trick is None and card[1] in asked_suits(view)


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
    if not opponents & view._beating(card):
        return "the opponents cannot beat it", "de tegenpartij kan er niet over"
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
    """How much better the best card is than another, why, and the signals that bear on it."""
    asked = [] if _answers_signal(view, best) else asked_suits(view)
    return sentences(
        _gap(view, cards, best, other, lang),
        false_message(view, other, lang),
        f"{partner_signalled(asked, lang)}." if asked else "",
    )


def _gap(view: View, cards: Mapping[str, Estimate], best: str, other: str, lang: str) -> str:
    behind, name = cards[other]._finding, named(other, lang)
    ours, theirs = match_chance(cards[best]), match_chance(cards[other])
    if view.standing and is_clearly_better(behind, 1) and ours != theirs:
        return pick(
            lang,
            f"That wins the match in {ours} of the cases, against {theirs} for {name}.",
            f"Daarmee win je de partij in {ours} van de gevallen, tegen {theirs} met {name}.",
        )
    if view.standing:
        return pick(
            lang,
            f"{name} wins the match about as often.",
            f"Met {name} win je de partij ongeveer even vaak.",
        )
    if behind.behind < _CLOSE and not is_clearly_better(behind, 1):
        return pick(lang, f"{name} is about as good.", f"{name} is ongeveer even goed.")
    if not is_clearly_better(behind, 1):
        return pick(
            lang,
            "{} measured {} less, but that may be the luck of the sampled deals.",
            "{} kwam {} lager uit, maar dat kan toeval zijn.",
        ).format(name, points(behind.behind, lang))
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
            (NAT, -160 if is_maker else 160, nat),
            (MAKES_PIT, 100, ("your chance of pit", "jullie kans op pit")),
            (ROEM_WON, 50, ("your chance of roem now", "jullie kans op roem in deze slag")),
            (ROEM_LOST, -50, ("the risk of giving away roem", "het risico roem weg te geven")),
            (TAKES_TRICK, 25, ("your chance of this trick", "jullie kans op deze slag")),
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
    text = pick(
        lang,
        f"Expect {score} for your side; the chance that {who} nat is {nat}.",
        f"Reken op {score} voor jullie; de kans dat {who} is {nat}.",
    )
    if not view.standing:
        return text
    return pick(
        lang,
        "{} Your chance to win the match is {}.",
        "{} Jullie kans om de partij te winnen is {}.",
    ).format(text, match_chance(estimate))


def match_chance(estimate: Estimate) -> str:
    return percent(estimate.win_chance or 0)
