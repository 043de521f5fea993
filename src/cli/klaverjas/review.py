"""`klaverjas review`"""

from typing import Any

import click

from klaverjas import SEATS, Deal, Estimate, Judgement, Match, Trick, parse_seats, review
from klaverjas.records import is_match
from klaverjas.saves import latest_save
from klaverjas.words import pick, seat_name, suit_name, verdict_name

from ..cards.options import limit_options, take_limits
from ..cards.records import for_each_record
from ..cards.saves import save_folder
from ..cards.table import USER
from ..cards.text import print_paragraph, print_rows, shown
from ..options import encoding_option, json_option, language_option
from ..output import print_json, progress_bar
from ._options import rules_option

_FAULTS = ("inaccuracy", "mistake", "blunder")


@click.command("review")
@click.argument("path", metavar="[FILE]", required=False)
@click.option(
    "--seats",
    "--seat",
    metavar="SEATS",
    help="Whose cards to judge, such as NS.  [default: all; in a saved match S]",
)
@click.option(
    "--deal", "only", type=click.IntRange(1), metavar="N", help="Only this deal of a saved match."
)
@rules_option("For deals that name none.")
@limit_options(0.2)
@language_option
@encoding_option
@json_option
def command(
    path: str | None,
    seats: str | None,
    only: int | None,
    rules: str,
    lang: str,
    encoding: str | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Judge played deals card by card, on what each player could know.

    FILE holds deals as for `solve`, with their "played" cards, or a match that `play` saved.
    Without it, your latest match is reviewed.

    \b
    Example:
      klaverjas review --deal 3 --lang nl
    """
    limits, count = take_limits(options), 0
    chosen = None if seats is None else parse_seats(seats)

    def review_deal(number: int, deal: Deal, seats: str) -> None:
        judgements = []
        total = sum(seat in seats for trick in _tricks(deal) for seat in trick.seats)
        with progress_bar(f"Deal {number}", total) as advance:
            for judgement in review(deal, seats, **limits):
                judgements.append(judgement)
                advance()
        if as_json:
            cards = [judgement.to_dict(lang) for judgement in judgements]
            score = deal.score() if deal.is_over else None
            print_json({"deal": number, "score": score, "cards": cards})
        else:
            _print_review(number, deal, judgements, lang)

    def review_record(record: object) -> None:
        nonlocal count
        count += 1
        if is_match(record):
            for number, deal in _played_deals(Match.from_dict(record), only):
                review_deal(number, deal, chosen or USER)
            return
        if only:
            raise ValueError("--deal picks a deal of a saved match, and this is a single deal")
        deal = Deal.from_dict(record, rules)
        if not deal.played:
            raise ValueError('the deal has no "played" cards to review')
        review_deal(count, deal, chosen or "".join(SEATS))

    source = path or latest_save(save_folder("klaverjas"))
    if source is None:
        raise click.UsageError("there is no saved match yet; name a file of deals")
    return for_each_record(str(source), review_record, encoding)


def _played_deals(match: Match, only: int | None) -> list[tuple[int, Deal]]:
    numbered = enumerate(match.deals, start=1)
    deals = [(number, deal) for number, deal in numbered if deal.played and only in (None, number)]
    if not deals:
        raise ValueError(f"no card has been played in {f'deal {only} of ' * bool(only)}this match")
    return deals


def _tricks(deal: Deal) -> list[Trick]:
    return [trick for trick in (*deal.tricks, deal.current_trick) if trick]


def _print_review(
    number: int, deal: Deal, judgements: list[Judgement[Estimate]], lang: str
) -> None:
    heading = pick(lang, "Deal {}: {} plays {}", "Spel {}: {} speelt {}")
    click.echo(heading.format(number, seat_name(deal.declarer, lang), suit_name(deal.trump, lang)))
    by_card = {judgement.card: judgement for judgement in judgements}
    for index, trick in enumerate(_tricks(deal), start=1):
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
            losses = [judgement.loss for judgement in own if judgement.verdict in _FAULTS]
            rows.append([seat_name(seat, lang), str(len(losses)), f"{sum(losses):.0f}"])
    print_rows(rows, "<>>")
    click.echo()


def _print_judgement(judgement: Judgement[Estimate], lang: str) -> None:
    verdict = verdict_name(judgement.verdict, lang)
    line = f"  {seat_name(judgement.seat, lang):5} {shown([judgement.card])}  {verdict}"
    if judgement.verdict in _FAULTS:
        click.echo(f"{line} (-{judgement.loss:.0f})")
        print_paragraph(judgement.explain(lang), indent=8)
    else:
        click.echo(line)
