"""A klaverjas match in the terminal."""

from typing import Any

import klaverjas
from damcore_support.catalogue import _, joined, pgettext
from klaverjas import PASS, Advice, BiddingView, Match, TrumpAdvice, among, parse_suit
from klaverjas.limits import Limits
from klaverjas.words import SEAT_NAMES, SUIT_NAMES

from ..cards.table import USER, Table
from ..cards.text import print_rows, show
from ._review_text import Verdict, judged, print_costs

_TAKES = ("play", "speel", "spelen", "yes", "y", "ja", "j")
_PASSES = ("p", "pass", "pas", "passen", "no", "n", "nee")


class KlaverjasTable(Table[Match]):
    choose = staticmethod(klaverjas.choose)

    def show_deal(self) -> None:
        match = self.match
        heading = _("Deal {number} of {extent}")
        heading = _("Deal {number} of a match to {extent}") if match.target else heading
        terms = [
            heading.format(number=match.number, extent=match.target or match.length),
            _("{city} rules", city=match.rules.title()),
            *([] if match.signals == "none" else [_("with signals")]),
        ]
        text = _("{terms}. You are South, with North. {dealer} deals and {leader} leads.")
        dealer, leader = SEAT_NAMES[match.dealer], SEAT_NAMES[match.leader]
        show(text.format(terms=joined(", ", terms), dealer=dealer, leader=leader))
        if match.offered:
            show(_("Offered: {suit}", suit=SUIT_NAMES[match.offered]))
        for seat, call in match.calls:
            self._show_call(seat, call)

    def question(self) -> str:
        view = self.match.view(USER)
        if not isinstance(view, BiddingView):
            return super().question()
        self.show_hand(view.hand)
        calls = view.legal_calls()
        if PASS in calls and view.offered:
            return _("Play {suit}? (play or pass)", suit=SUIT_NAMES[view.offered])
        suits = joined(", ", (joined(" ", [s, SUIT_NAMES[s]]) for s in calls if s != PASS))
        if PASS in calls:
            return _("Name trumps or pass ({suits})", suits=suits)
        return _("Name trumps ({suits})", suits=suits)

    def read_choice(self, answer: str) -> str:
        if self.match.phase != "bidding":
            return super().read_choice(answer)
        if answer in _TAKES and self.match.offered:
            return self.match.offered
        return PASS if answer in _PASSES else parse_suit(answer)

    def show_choice(self) -> None:
        if self.match.deal and self.match.deal.played:
            super().show_choice()
        else:
            self._show_call(*self.match.calls[-1])

    def _show_call(self, seat: str, call: str) -> None:
        if call == PASS:
            show(_("{seat} passes", seat=SEAT_NAMES[seat]))
        else:
            show(_("{seat} makes {suit} trumps", seat=SEAT_NAMES[seat], suit=SUIT_NAMES[call]))
            show()

    def hint(self) -> Advice[Any] | TrumpAdvice:
        view = self.match.view(USER)
        if isinstance(view, BiddingView):
            return klaverjas.advise_trumps(among(view, self.save.levels), **self.limits)
        return klaverjas.advise(among(view, self.save.levels), **self.limits)

    def show_result(self) -> None:
        result = self.match.sheet[-1]
        ours, theirs = (f"{result.points[side]} + {result.roem[side]}" for side in ("NS", "EW"))
        show(_("Wij took {ours} roem; Zij took {theirs} roem.", ours=ours, theirs=theirs))
        if result.nat:
            show(_("{seat} goes nat.", seat=SEAT_NAMES[result.declarer]))
        if result.pit:
            show(_("Pit: 100 more."))

    def show_score(self) -> None:
        makers, trumps = pgettext("score sheet", "makers"), pgettext("score sheet", "trumps")
        rows: list[list[object]] = [["", makers, trumps, "Wij", "Zij", ""]]
        for number, line in enumerate(self.match.sheet, 1):
            contract = SEAT_NAMES[line.declarer], SUIT_NAMES[line.trump]
            remarks = ", ".join(["nat"] * line.nat + ["pit"] * bool(line.pit))
            rows.append([number, *contract, *line.score.values(), remarks])
        rows.append(["", pgettext("score sheet", "total"), "", *self.match.totals.values(), ""])
        show()
        print_rows(rows, "><<>><")

    def show_end(self) -> None:
        super().show_end()
        show()
        show(
            _("What your errors cost; klaverjas review {path} explains each.", path=self.save.path)
        )
        verdicts: list[Verdict] = []
        # Without the seed of the deals, so that the figures are those of that review.
        limits = self.limits | Limits(seed=None)
        for number, deal in enumerate(self.match.deals, start=1):
            hinted = self.save.hints.get(number, ())
            calls, cards = judged(number, among(deal, self.save.levels), USER, hinted, limits)
            verdicts += [*calls, *cards]
        print_costs(verdicts)
