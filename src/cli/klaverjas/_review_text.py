"""A review as text: each trick, the verdicts, and what each seat lost."""

import click

from klaverjas import FAULTS, SEATS, Deal, Estimate, Judgement, Trick, sorted_cards
from klaverjas.words import pick, seat_name, suit_name, verdict_name

from ..cards.text import print_paragraph, print_rows, shown


def tricks_of(deal: Deal) -> list[Trick]:
    return [trick for trick in (*deal.tricks, deal.current_trick) if trick]


def print_review(number: int, deal: Deal, judgements: list[Judgement[Estimate]], lang: str) -> None:
    heading = pick(lang, "Deal {}: {} plays {}", "Spel {}: {} speelt {}")
    click.echo(heading.format(number, seat_name(deal.declarer, lang), suit_name(deal.trump, lang)))
    if deal.is_over:  # Before that, the match may go on, and the hands are hidden.
        for seat, hand in deal.hands.items():
            click.echo(f"  {seat_name(seat, lang):5} {shown(sorted_cards(hand, deal.trump))}")
    by_card = {judgement.card: judgement for judgement in judgements}
    for index, trick in enumerate(tricks_of(deal), start=1):
        click.echo(f"{pick(lang, 'Trick', 'Slag')} {index}: {shown(trick.cards)}")
        for card in trick.cards:
            if card in by_card:
                _print_judgement(by_card[card], lang)
    if deal.is_over:
        click.echo(
            pick(lang, "Score: NS {NS}, EW {EW}", "Score: NZ {NS}, OW {EW}").format(**deal.score())
        )
    rows = [pick(lang, "seat,faults,points lost", "speler,fouten,punten verloren").split(",")]
    for seat in SEATS:
        if own := [judgement for judgement in judgements if judgement.seat == seat]:
            losses = [judgement.loss for judgement in own if judgement.verdict in FAULTS]
            rows.append([seat_name(seat, lang), str(len(losses)), f"{sum(losses):.0f}"])
    print_rows(rows, "<>>")
    click.echo()


def _print_judgement(judgement: Judgement[Estimate], lang: str) -> None:
    verdict = verdict_name(judgement.verdict, lang)
    line = f"  {seat_name(judgement.seat, lang):5} {shown([judgement.card])}  {verdict}"
    if judgement.verdict in FAULTS:
        click.echo(f"{line} (-{judgement.loss:.0f})")
        print_paragraph(judgement.explain(lang), indent=8)
    else:
        click.echo(line)
