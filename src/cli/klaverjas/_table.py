"""A klaverjas match in the terminal."""

import click

from klaverjas import PASS, BiddingView, Match, Result, advise, advise_trumps, choose
from klaverjas.limits import Limits
from klaverjas.words import suit_name

from ..cards.table import USER, Table
from ..cards.text import print_rows
from ._advice_text import print_advice

_TAKES = ("play", "speel", "spelen", "yes", "y", "ja", "j")
_PASSES = ("p", "passen", "no", "n", "nee")


class KlaverjasTable(Table[Match]):
    def show_deal(self) -> None:
        match = self.match
        extent = self.text("of {}", "van {}").format(match.length)
        if match.target:
            extent = self.text("of a match to {}", "van een partij tot {}").format(match.target)
        self.say(
            "Deal {} {}, {} rules{}. You are South, with North. {} deals and {} leads.",
            "Spel {} {}, {}se regels{}. Jij bent Zuid, met Noord. {} deelt en {} komt uit.",
            match.number,
            extent,
            match.rules.title(),
            "" if match.signals == "none" else self.text(", with signals", ", met seinen"),
            self.name(match.dealer),
            self.name(match.leader),
        )
        if match.offered:
            self.say("Offered: {}", "Gedraaid: {}", suit_name(match.offered, self.lang))
        for seat, call in match.calls:
            self._show_call(seat, call)

    def question(self) -> str:
        view = self.match.view(USER)
        if not isinstance(view, BiddingView):
            return super().question()
        self.show_hand(view.hand)
        calls = view.legal_calls()
        if PASS in calls and view.offered:
            prompt = self.text("Play {}? (play or pass)", "Speel je {}? (speel of pas)")
            return prompt.format(suit_name(calls[0], self.lang))
        suits = ", ".join(f"{suit} {suit_name(suit, self.lang)}" for suit in calls if suit != PASS)
        if PASS in calls:
            return f"{self.text('Name trumps or pass', 'Kies troef of pas')} ({suits})"
        return f"{self.text('Name trumps', 'Kies troef')} ({suits})"

    def make(self, choice: str) -> None:
        if self.match.phase == "bidding" and choice in _PASSES:
            choice = PASS
        elif self.match.phase == "bidding" and choice in _TAKES:
            choice = self.match.offered or choice
        super().make(choice)

    def show_choice(self) -> None:
        if self.match.deal and self.match.deal.played:
            super().show_choice()
        else:
            self._show_call(*self.match.calls[-1])

    def _show_call(self, seat: str, call: str) -> None:
        if call == PASS:
            self.say("{} passes", "{} past", self.name(seat))
        else:
            suit = suit_name(call, self.lang)
            self.say("{} makes {} trumps\n", "{} maakt {} troef\n", self.name(seat), suit)

    def computer_choice(self, seat: str, level: str, limits: Limits) -> str:
        return choose(self.match.view(seat), level, **limits)

    def show_hint(self) -> str:
        view = self.match.view(USER)
        if isinstance(view, BiddingView):
            call = advise_trumps(view, **self.limits)
            print_advice(call, self.lang)
            return call.choice
        advice = advise(view, **self.limits)
        print_advice(advice, self.lang)
        return advice.card

    def show_result(self) -> None:
        result = self.match.sheet[-1]
        taken = (f"{result.points[side]} + {result.roem[side]} roem" for side in ("NS", "EW"))
        self.say("Wij took {}; Zij took {}.", "Wij haalden {}; Zij haalden {}.", *taken)
        if result.nat:
            self.say("{} goes nat.", "{} gaat nat.", self.name(result.declarer))
        if result.pit:
            self.say("Pit: 100 more.", "Pit: 100 erbij.")

    def show_score(self) -> None:
        totals = self.match.totals
        rows = [["", self.text("makers", "speler"), self.text("trumps", "troef"), "Wij", "Zij", ""]]
        rows += [[str(n), *self._sheet_line(line)] for n, line in enumerate(self.match.sheet, 1)]
        rows.append(
            ["", self.text("total", "totaal"), "", str(totals["NS"]), str(totals["EW"]), ""]
        )
        click.echo()
        print_rows(rows, "><<>><")

    def _sheet_line(self, line: Result) -> list[str]:
        contract = [self.name(line.declarer), suit_name(line.trump, self.lang)]
        remarks = ", ".join(["nat"] * line.nat + ["pit"] * bool(line.pit))
        return [*contract, str(line.score["NS"]), str(line.score["EW"]), remarks]
