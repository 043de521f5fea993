"""`klaverjas review`"""

from collections.abc import Sequence
from typing import Any

import click

from damcore_support.catalogue import _
from klaverjas import SEATS, Deal, Match, parse_seats, review
from klaverjas.records import completed, hints_in, is_match, read_deals
from klaverjas.saves import latest_save

from ..cards.options import limit_options, take_limits
from ..cards.records import for_each_record
from ..cards.saves import save_folder
from ..cards.table import USER
from ..options import encoding_option, json_option, language_option
from ..output import print_json, progress_bar
from ._options import (
    declarer_option,
    honour_fours_option,
    leader_option,
    rules_option,
    signals_option,
)
from ._review_text import print_review, tricks_of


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
@click.option(
    "--played", metavar="CARDS", help="Instead of FILE: all 32 cards, in the order played."
)
@click.option("--trump", metavar="SUIT", help="For deals that name none, as are the next five.")
@declarer_option
@leader_option
@rules_option()
@signals_option("The signals that the table uses.  [default: none]")
@honour_fours_option
@limit_options(0.2)
@language_option
@encoding_option
@json_option
def command(
    path: str | None,
    seats: str | None,
    only: int | None,
    played: str | None,
    rules: str,
    signals: str,
    lang: str,
    encoding: str | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Judge played deals card by card, on what each player could know.

    FILE holds a match that `play` saved, deals as for `solve` with their "played" cards, or deals
    as typed below, whose hands are worked out. Without it, your latest match is reviewed.

    \b
    A typed deal has its contract, and then eight lines of four cards in the order played:
      Zuid speelt harten, West komt uit
      ruitenaas ruitennegen ruitenheer ruitenacht
      ...

    \b
    Examples:
      klaverjas review --deal 3 --lang nl
      klaverjas review last-night.txt --trump H --declarer S --leader W
    """
    limits, count = take_limits(options), 0
    chosen = None if seats is None else parse_seats(seats)
    stated = {name: value for name, value in options.items() if value}

    def review_deal(number: int, deal: Deal, seats: str, hinted: Sequence[str] = ()) -> None:
        judgements = []
        total = sum(seat in seats for trick in tricks_of(deal) for seat in trick.seats)
        with progress_bar(_("Deal {number}", number=number), total) as advance:
            for judgement in review(deal, seats, hinted=hinted, **limits):
                judgements.append(judgement)
                advance()
        if as_json:
            cards = [judgement.to_dict(lang) for judgement in judgements]
            score, hands = (deal.score(), deal.hands) if deal.is_over else (None, None)
            print_json({"deal": number, "score": score, "cards": cards, "hands": hands})
        else:
            print_review(number, deal, judgements, lang)

    def review_record(record: object) -> None:
        nonlocal count
        count += 1
        if is_match(record):
            if stated:
                problem = _("a saved match has its own {setting}")
                raise ValueError(problem.format(setting=next(iter(stated)).replace("_", " ")))
            hints = hints_in(record)
            for number, deal in _played_deals(Match.from_dict(record), only):
                review_deal(number, deal, chosen or USER, hints.get(number, ()))
            return
        if only:
            raise ValueError(_("--deal picks a deal of a saved match, and this is a single deal"))
        deal = Deal.from_dict(completed(record, stated), rules, signals)
        if not deal.played:
            raise ValueError(_('the deal has no "played" cards to review'))
        review_deal(count, deal, chosen or "".join(SEATS))

    if played is not None:
        if path:
            raise click.UsageError(_("give either a file or --played"))
        if not {"trump", "declarer", "leader"} <= stated.keys():
            raise click.UsageError(_("--played needs --trump, --declarer and --leader"))
        review_record({"played": played})
        return 0
    source = path or latest_save(save_folder("klaverjas"))
    if source is None:
        raise click.UsageError(_("there is no saved match yet; name a file of deals"))
    return for_each_record(str(source), review_record, encoding, read_deals)


def _played_deals(match: Match, only: int | None) -> list[tuple[int, Deal]]:
    numbered = enumerate(match.deals, start=1)
    deals = [(number, deal) for number, deal in numbered if deal.played and only in (None, number)]
    if not deals:
        text = (
            _("no card has been played in deal {number} of this match")
            if only
            else _("no card has been played in this match")
        )
        raise ValueError(text.format(number=only))
    return deals
