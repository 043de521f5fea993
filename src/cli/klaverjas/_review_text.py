"""A review as text: each trick, the verdicts, and what each seat lost."""

from damcore_support.catalogue import _, pgettext, translated
from klaverjas import FAULTS, SEATS, Deal, Estimate, Judgement, Trick, sorted_cards
from klaverjas.words import SEAT_NAMES, SUIT_NAMES

from ..cards.text import print_paragraph, print_rows, show, shown

_VERDICTS = {
    "forced": pgettext("card verdict", "forced"),
    "best": pgettext("card verdict", "best"),
    "good": pgettext("card verdict", "good"),
    "inaccuracy": pgettext("card verdict", "inaccuracy"),
    "mistake": pgettext("card verdict", "mistake"),
    "blunder": pgettext("card verdict", "blunder"),
}


def tricks_of(deal: Deal) -> list[Trick]:
    return [trick for trick in (*deal.tricks, deal.current_trick) if trick]


def print_review(number: int, deal: Deal, judgements: list[Judgement[Estimate]], lang: str) -> None:
    heading = _("Deal {number}: {seat} plays {suit}")
    show(heading.format(number=number, seat=SEAT_NAMES[deal.declarer], suit=SUIT_NAMES[deal.trump]))
    if deal.is_over:  # Before that, the match may go on, and the hands are hidden.
        for seat, hand in deal.hands.items():
            show(
                f"  {translated(SEAT_NAMES[seat], lang):5} {shown(sorted_cards(hand, deal.trump))}"
            )
    by_card = {judgement.card: judgement for judgement in judgements}
    for index, trick in enumerate(tricks_of(deal), start=1):
        show(_("Trick {number}: {cards}", number=index, cards=shown(trick.cards)))
        for card in trick.cards:
            if card in by_card:
                _print_judgement(by_card[card], lang)
    if deal.is_over:
        show(_("Score: NS {NS}, EW {EW}", **deal.score()))
    rows: list[list[str]] = [[_("seat"), _("faults"), _("points lost")]]
    for seat in SEATS:
        if own := [judgement for judgement in judgements if judgement.seat == seat]:
            losses = [judgement.loss for judgement in own if judgement.verdict in FAULTS]
            rows.append([SEAT_NAMES[seat], str(len(losses)), f"{sum(losses):.0f}"])
    print_rows(rows, "<>>")
    show()


def _print_judgement(judgement: Judgement[Estimate], lang: str) -> None:
    verdict = translated(_VERDICTS[judgement.verdict], lang)
    line = (
        f"  {translated(SEAT_NAMES[judgement.seat], lang):5} {shown([judgement.card])}  {verdict}"
    )
    if judgement.verdict in FAULTS:
        show(f"{line} (-{judgement.loss:.0f})")
        print_paragraph(judgement.explain(lang), indent=8)
    else:
        show(line)
