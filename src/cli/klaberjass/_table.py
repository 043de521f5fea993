"""A game of Klaberjass in the terminal."""

import click

from klaverjas import sorted_cards
from klaverjas.klaberjass import Announcement, Match, advise, choose
from klaverjas.limits import Limits
from klaverjas.words import rank_name, suit_name

from ..cards.table import USER, Table
from ..cards.text import shown
from ._advice_text import print_advice

OPPONENT = "N"


class KlaberjassTable(Table[Match]):
    def show_deal(self) -> None:
        deal = self.match.deal
        self.say(
            "Round {}. You are South. {} deals and turns up {}: {} are trumps.",
            "Ronde {}. Jij bent Zuid. {} deelt en draait {}: {} is troef.",
            self.match.number,
            self.name(self.match.dealer),
            shown([deal.turned]),
            suit_name(deal.trump, self.lang),
        )
        for seat in (deal.leader, self.match.dealer):
            said = self._announced(deal.announcements[seat])
            self.say("{} announces {}", "{} meldt {}", self.name(seat), said)
        for seat, runs in deal.sequences.items():
            if runs:
                details = self.name(seat), ", ".join(map(shown, runs)), deal.sequence_points()[seat]
                self.say("{} shows {} and scores {}", "{} toont {} en krijgt {}", *details)
        click.echo()

    def _announced(self, said: Announcement) -> str:
        if not said.length:
            return self.text("no sequence", "geen reeks")
        parts = [self.text("a sequence of {}", "een reeks van {}").format(said.length)]
        if said.top:
            parts.append(f"{rank_name(said.top, self.lang)} {self.text('high', 'hoog')}")
        if said.in_trumps is not None:
            negation = "" if said.in_trumps else self.text("not ", "niet ")
            parts.append(negation + self.text("in trumps", "in troef"))
        return ", ".join(parts)

    def in_order(self, cards: list[str]) -> list[str]:
        return sorted_cards(cards, self.match.deal.trump, ten_low=self.match.ten_low)

    def computer_choice(self, seat: str, level: str, limits: Limits) -> str:
        return choose(self.match.view(seat), level, **limits)

    def show_hint(self) -> str:
        opponent = self.save.levels.get(OPPONENT, "full")
        advice = advise(self.match.view(USER), opponent=opponent, **self.limits)
        print_advice(advice, self.lang)
        return advice.card

    def show_result(self) -> None:
        deal = self.match.deal
        totals = deal.score()[USER], deal.score()[OPPONENT]
        self.say(
            "Cards and sequences: South {}, North {}.",
            "Kaarten en reeksen: Zuid {}, Noord {}.",
            *totals,
        )
        if deal.winner:
            self.say("{} wins the round.", "{} wint de ronde.", self.name(deal.winner))
        else:
            self.say("A tie: no game point.", "Gelijk: niemand krijgt een punt.")

    def show_score(self) -> None:
        self.say(
            "Game points: South {}, North {}; the first to {} wins.",
            "Stand: Zuid {}, Noord {}; wie het eerst {} heeft, wint.",
            self.match.totals[USER],
            self.match.totals[OPPONENT],
            self.match.target,
        )
