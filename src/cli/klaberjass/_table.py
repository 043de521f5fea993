"""A game of Klaberjass in the terminal."""

from damcore_support.catalogue import _, joined
from klaverjas import Advice, sorted_cards
from klaverjas.klaberjass import Announcement, Estimate, Match, advise, choose
from klaverjas.words import RANK_NAMES, SEAT_NAMES, SUIT_NAMES

from ..cards.table import USER, Table
from ..cards.text import show, shown

OPPONENT = "N"


class KlaberjassTable(Table[Match]):
    choose = staticmethod(choose)

    def show_deal(self) -> None:
        deal = self.match.deal
        text = _(
            "Round {number}. You are South. {dealer} deals and turns up {card}: {suit} are trumps."
        )
        turned = {"card": shown([deal.turned]), "suit": SUIT_NAMES[deal.trump]}
        show(text.format(number=self.match.number, dealer=SEAT_NAMES[self.match.dealer], **turned))
        for seat in (deal.leader, self.match.dealer):
            said = self._announced(deal.announcements[seat])
            show(_("{seat} announces {sequence}", seat=SEAT_NAMES[seat], sequence=said))
        for seat, runs in deal.sequences.items():
            if runs:
                text = _("{seat} shows {cards} and scores {points}")
                cards, points = ", ".join(map(shown, runs)), deal.sequence_points()[seat]
                show(text.format(seat=SEAT_NAMES[seat], cards=cards, points=points))
        show()

    def _announced(self, said: Announcement) -> str:
        if not said.length:
            return _("no sequence")
        parts = [_("a sequence of {length}", length=said.length)]
        if said.top:
            parts.append(_("{rank} high", rank=RANK_NAMES[said.top]))
        if said.in_trumps is not None:
            parts.append(_("in trumps") if said.in_trumps else _("not in trumps"))
        return joined(", ", parts)

    def in_order(self, cards: list[str]) -> list[str]:
        return sorted_cards(cards, self.match.deal.trump, ten_low=self.match.ten_low)

    def hint(self) -> Advice[Estimate]:
        opponent = self.save.levels.get(OPPONENT, "full")
        return advise(self.match.view(USER), opponent=opponent, **self.limits)

    def show_result(self) -> None:
        deal = self.match.deal
        show(_("Cards and sequences: South {S}, North {N}.", **deal.score()))
        if deal.winner:
            show(_("{seat} wins the round.", seat=SEAT_NAMES[deal.winner]))
        else:
            show(_("A tie: no game point."))

    def show_score(self) -> None:
        text = _("Game points: South {S}, North {N}; the first to {target} wins.")
        show(text.format(target=self.match.target, **self.match.totals))
