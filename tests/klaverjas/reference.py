"""The rules again, as plainly as they can be written, and deals to try them on."""

import json
import random
from pathlib import Path

import klaverjas
from damcore_support.catalogue import translated
from klaverjas import klaberjass, words

DATA = Path(__file__).parent / "data"
RANKS = "789TJQKA"
PACK = [rank + suit for suit in "CDHS" for rank in RANKS]


def records(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def card_points(card, trump):
    values = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
    return (values | {"J": 20, "9": 14} if card[1] == trump else values).get(card[0], 0)


def power(card, led, trump, ten_low=False):
    if card[1] == trump:
        return 100 + ("78TQKA9J" if ten_low else "78QKTA9J").index(card[0])
    return ("789TJQKA" if ten_low else "789JQKTA").index(card[0]) if card[1] == led else -1


def winner_of(trick, trump, ten_low=False):
    return max(range(len(trick)), key=lambda i: power(trick[i], trick[0][1], trump, ten_low))


def legal(hand, trick, trump, rules):
    if not trick:
        return list(hand)
    led, winner = trick[0][1], winner_of(trick, trump)
    trumps = [card for card in hand if card[1] == trump]
    others = [card for card in hand if card[1] != trump]
    higher = [c for c in trumps if power(c, led, trump) > power(trick[winner], led, trump)]
    follow = [card for card in others if card[1] == led]
    if led == trump or rules == "rotterdam":
        return follow or higher or trumps or others
    if winner == len(trick) - 2:
        return follow or higher + others or trumps
    return follow or higher or others or trumps


def roem(trick, trump, honour_fours=False):
    if len({card[0] for card in trick}) == 1:
        return 200 if trick[0][0] == "J" else 0 if honour_fours and trick[0][0] in "789" else 100
    runs = [
        length
        for suit in {card[1] for card in trick}
        for length in (3, 4)
        for start in range(9 - length)
        if all(rank + suit in trick for rank in RANKS[start : start + length])
    ]
    stuk = "K" + trump in trick and "Q" + trump in trick
    return {0: 0, 3: 20, 4: 50}[max(runs, default=0)] + 20 * stuk


def final_values(deal, tricks):
    """Points, difference and score for the makers; `tricks` are (winning seat number, cards)."""
    makers = "NESW".index(deal.declarer) % 2
    points, totals = [0, 0], [0, 0]
    for number, (seat, cards) in enumerate(tricks):
        taken = sum(card_points(card, deal.trump) for card in cards) + 10 * (number == 7)
        points[seat % 2] += taken
        totals[seat % 2] += taken + roem(cards, deal.trump, deal.honour_fours)
    if len({seat % 2 for seat, _ in tricks}) == 1:
        totals[tricks[0][0] % 2] += 100
    difference = totals[makers] - totals[1 - makers]
    return points[makers], difference, difference if difference > 0 else -sum(totals)


def minimax(deal):
    """Each legal card's three values, without any pruning."""
    makers = "NESW".index(deal.declarer) % 2

    def after(hands, tricks, trick, seat, card):
        hands = [[other for other in hand if other != card] for hand in hands]
        trick, seat = [*trick, card], (seat + 1) % 4
        if len(trick) == 4:
            seat = (seat + winner_of(trick, deal.trump)) % 4
            tricks, trick = [*tricks, (seat, trick)], []
        if len(tricks) == 8:
            return final_values(deal, tricks)
        cards = legal(hands[seat], trick, deal.trump, deal.rules)
        values = [after(hands, tricks, trick, seat, card) for card in cards]
        return tuple(map(max if seat % 2 == makers else min, zip(*values, strict=True)))

    hands = [deal.hand(seat) for seat in "NESW"]
    tricks = [("NESW".index(trick.winner), trick.cards) for trick in deal.tricks]
    trick = list(deal.current_trick.cards) if deal.current_trick else []
    seat = "NESW".index(deal.turn)
    cards = legal(hands[seat], trick, deal.trump, deal.rules)
    return {card: after(hands, tricks, trick, seat, card) for card in cards}


def play_randomly(deal, count, rng, avoid=()):
    for _ in range(count):
        cards = deal.legal_cards()
        deal.play(rng.choice([card for card in cards if card not in avoid] or cards))
    return deal


def random_deal(seed, played=0, **options):
    rng = random.Random(seed)
    pack = rng.sample(PACK, 32)
    hands = {seat: pack[index::4] for index, seat in enumerate("NESW")}
    deal = klaverjas.Deal(hands, rng.choice("CDHS"), *rng.choices("NESW", k=2), **options)
    return play_randomly(deal, played, rng)


def roem_rich_deal(seed, played, **options):
    """Runs and fours of a kind lie one card in each hand, and are kept for the end."""
    rng = random.Random(seed)
    kept = []
    while len(kept) < 12:
        start = rng.randrange(5)
        rank = rng.choice(RANKS)
        group = [rank + suit for suit in "CDHS"]
        if rng.random() < 0.7:
            suit = rng.choice("CDHS")
            group = [rank + suit for rank in RANKS[start : start + 4]]
        if not set(group) & set(kept):
            kept += rng.sample(group, 4)
    pack = kept + rng.sample([card for card in PACK if card not in kept], 20)
    hands = {seat: pack[index::4] for index, seat in enumerate("NESW")}
    deal = klaverjas.Deal(hands, rng.choice(kept)[1], *rng.choices("NESW", k=2), **options)
    return play_randomly(deal, played, rng, avoid=kept)


def random_round(seed, played=0, **options):
    rng = random.Random(seed)
    pack = rng.sample(PACK, 19)
    deal = klaberjass.Deal({"N": pack[:9], "S": pack[9:18]}, pack[18], rng.choice("NS"), **options)
    return play_randomly(deal, played, rng)


def played_on(game, match, steps):
    """After so many calls and cards of the rule player."""
    for _ in range(steps):
        if match.phase == "scored":
            match.next_deal()
        match.play(game.choose(match.view(match.turn), "rules"))
    return match


def card_name(card, lang="en"):
    return translated(words.card_name(card), lang)


def name_of(letter, names, lang="nl"):
    return translated(names[letter], lang)
