"""A review as text: each trick, the verdicts, and what each seat lost."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

from damcore_support.catalogue import _, joined, pgettext, translated
from klaverjas import (
    FAULTS,
    SEATS,
    CallJudgement,
    Cost,
    Deal,
    Judgement,
    Trick,
    costs,
    review,
    review_calls,
    sorted_cards,
)
from klaverjas.limits import Limits
from klaverjas.words import SEAT_NAMES, SUIT_NAMES

from ..cards.text import call_word, print_paragraph, print_rows, show, shown
from ..language import chosen_language
from ..output import progress_bar

Verdict = Judgement[Any] | CallJudgement

_VERDICTS = {
    "forced": pgettext("card verdict", "forced"),
    "best": pgettext("card verdict", "best"),
    "good": pgettext("card verdict", "good"),
    "inaccuracy": pgettext("card verdict", "inaccuracy"),
    "mistake": pgettext("card verdict", "mistake"),
    "blunder": pgettext("card verdict", "blunder"),
}
_KINDS = {
    "calls": _("calls"),
    "leads": _("leads"),
    "following": _("following suit"),
    "trumping": _("trumping"),
    "discards": _("discards"),
    "roem": _("roem given away"),
}


def _tricks_of(deal: Deal) -> list[Trick]:
    return [trick for trick in (*deal.tricks, deal.current_trick) if trick]


def judged(
    number: int, deal: Deal, seats: str, hinted: Sequence[str], limits: Limits
) -> tuple[list[CallJudgement], list[Judgement[Any]]]:
    """The calls and the cards of `seats`, under a progress bar."""
    cards, total = [], sum(seat in seats for trick in _tricks_of(deal) for seat in trick.seats)
    with progress_bar(_("Deal {number}", number=number), total) as advance:
        calls = list(review_calls(deal, seats, hinted=hinted, **limits))
        for judgement in review(deal, seats, hinted=hinted, **limits):
            cards.append(judgement)
            advance()
    return calls, cards


def print_review(
    number: int, deal: Deal, calls: list[CallJudgement], cards: list[Judgement[Any]]
) -> None:
    heading = _("Deal {number}: {seat} plays {suit}")
    show(heading.format(number=number, seat=SEAT_NAMES[deal.declarer], suit=SUIT_NAMES[deal.trump]))
    if deal.is_over:  # Before that, the match may go on, and the hands are hidden.
        for seat, hand in deal.hands.items():
            show(f"{_label(seat)} {shown(sorted_cards(hand, deal.trump))}")
    if deal.bidding is None:
        show(_("The calls are not judged: the deal does not say how trumps were chosen."))
    elif calls:
        offered = deal.bidding.get("offered")
        show(_("Calls, with {suit} turned:", suit=SUIT_NAMES[offered]) if offered else _("Calls:"))
    for call in calls:
        _print_verdict(call, call_word(call.call))
    by_card = {judgement.card: judgement for judgement in cards}
    for index, trick in enumerate(_tricks_of(deal), start=1):
        show(_("Trick {number}: {cards}", number=index, cards=shown(trick.cards)))
        for card in trick.cards:
            if card in by_card:
                _print_verdict(by_card[card], shown([card]))
    if deal.is_over:
        score, result = _("Score: NS {NS}, EW {EW}", **deal.score()), deal.result()
        show(joined(", ", [score, *["nat"] * result.nat, *["pit"] * bool(result.pit)]))
    by_seat = {seat: [each for each in (*calls, *cards) if each.seat == seat] for seat in SEATS}
    rows = {SEAT_NAMES[seat]: [*costs(own).values()] for seat, own in by_seat.items() if own}
    _print_table(_("seat"), rows)
    show()


def print_costs(faults: Sequence[Verdict]) -> None:
    _print_table(_("kind of error"), {_KINDS[kind]: [cost] for kind, cost in costs(faults).items()})


def _print_table(heading: str, rows: Mapping[Any, list[Cost]]) -> None:
    """Each row sums its costs. Points and the match have a column only where some was lost."""
    table = [[heading, _("faults"), _("points lost"), _("match chance lost")]]
    for name, own in rows.items():
        faults, points = sum(cost.faults for cost in own), sum(cost.points for cost in own)
        chance = _("{share:.1%}", share=sum(cost.match for cost in own))
        table.append([name, str(faults), f"{points:.0f}", chance])
    every = [cost for own in rows.values() for cost in own]
    has_match = any(cost.match for cost in every)
    wanted = [True, True, not has_match or any(cost.points for cost in every), has_match]
    print_rows([list(compress(row, wanted)) for row in table], "<>>>"[: sum(wanted)])


def _print_verdict(found: Verdict, choice: str) -> None:
    line = joined("", [_label(found.seat), " ", choice, "  ", _VERDICTS[found.verdict]])
    if found.verdict in FAULTS:
        loss = _("{share:.1%}", share=found.loss) if found.unit == "match" else f"{found.loss:.0f}"
        show(joined("", [line, " (-", loss, ")"]))
        print_paragraph(found.explain(chosen_language()), indent=8)
        return
    show(line)
    if isinstance(found, Judgement) and (remark := found.remark(chosen_language())):
        print_paragraph(remark, indent=8)


def _label(seat: str) -> str:
    return f"  {translated(SEAT_NAMES[seat], chosen_language()):5}"
