"""Reasons for the choice of trumps, in English and Dutch."""

from collections.abc import Mapping

from ..._coaching.reasons import is_clearly_better, sentences
from ...words import percent, pick, suit_name
from ..players.estimates import Estimate
from ..rules.bidding import PASS, BiddingView
from .cards import match_chance


def call_name(call: str, lang: str) -> str:
    if call == PASS:
        return pick(lang, "passing", "passen")
    return pick(lang, "playing {}", "{} spelen").format(suit_name(call, lang))


def explain_call(view: BiddingView, options: Mapping[str, Estimate], lang: str) -> str:
    best = next(iter(options))
    if best == PASS:
        advice = pick(lang, "Pass.", "Pas.")
    else:
        advice = pick(lang, "Play {}.", "Speel {}.").format(suit_name(best, lang))
    return sentences(advice, compare_calls(view, options, best, lang))


def compare_calls(view: BiddingView, options: Mapping[str, Estimate], call: str, lang: str) -> str:
    """The best call against `call` or, if that is the best, against the next."""
    best, second = list(options)[:2]
    rival = second if call == best else call
    suit, other = (rival, best) if best == PASS else (best, rival)
    name, holding = suit_name(suit, lang), _holding(view, suit, lang)
    score, nat = f"{round(options[suit].expected):+d}", percent(options[suit].nat_chance)
    other_score = f"{round(options[other].expected):+d}"
    other_name = call_name(other, lang) if other == PASS else suit_name(other, lang)
    chances = ""
    if view.standing:
        chances = pick(
            lang,
            "The chance to win the match is {} after {}, and {} after {}.",
            "De kans om de partij te winnen is {} na {}, en {} na {}.",
        ).format(
            match_chance(options[best]),
            call_name(best, lang),
            match_chance(options[rival]),
            call_name(rival, lang),
        )
    return sentences(
        pick(
            lang,
            f"With {holding}, playing {name} scores {score} on average and goes nat in {nat} of "
            f"the sampled deals; {other_name} scores {other_score}.",
            f"Met {holding} levert {name} spelen gemiddeld {score} op en ga je in {nat} van de "
            f"onderzochte verdelingen nat; {other_name} levert {other_score} op.",
        ),
        chances,
        ""
        if is_clearly_better(options[rival]._finding, 1)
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
