"""`klaverjas review`"""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import click

from damcore_support.catalogue import _
from klaverjas import FAULTS, SEATS, Deal, Match, among, costs, parse_seats
from klaverjas.records import completed, hints_in, is_match, levels_in
from klaverjas.saves import latest_save

from ..cards import options
from ..cards.files import for_each_record, only_deal, save_folder
from ..cards.table import USER
from ..options import count_option, encoding_option
from ..output import print_json
from . import _options
from ._review_text import Verdict, judged, print_costs, print_review


@click.command("review")
@click.argument("path", metavar="[FILE]", required=False)
@click.option(
    "--seats",
    "--seat",
    metavar="SEATS",
    help="Whose calls and cards to judge, such as NS.  [default: all; in a saved match S]",
)
@count_option("--deal only", "Only this deal of the file or the match.")
@click.option(
    "--played", metavar="CARDS", help="Instead of FILE: all 32 cards, in the order played."
)
@click.option("--trump", metavar="SUIT", help="For deals that name none, as are the next five.")
@_options.declarer
@_options.leader
@_options.rules("rotterdam")
@_options.signals("none")
@_options.honour_fours
@options.coach
@encoding_option
def command(
    path: str | None, seats: str | None, only: int | None, lang: str, as_json: bool, **table: Any
) -> int:
    """Judge the calls and the cards of played deals, on what each player could know.

    FILE holds a match that `play` saved, deals as for `solve` with their "played" cards, or deals
    as typed below, whose hands are worked out. Without it, your latest match is reviewed.

    \b
    A typed deal has its contract, and then eight lines of four cards in the order played:
      Harten gedraaid, West past, Noord speelt, West komt uit
      ruitenaas ruitennegen ruitenheer ruitenacht
      ...

    \b
    Examples:
      klaverjas review --deal 3 --lang nl
      klaverjas review last-night.txt --trump H --declarer S --leader W
    """
    limits, count = options.take_limits(table), 0
    played, rules, signals, encoding = map(table.pop, ("played", "rules", "signals", "encoding"))
    chosen = None if seats is None else parse_seats(seats)
    stated = {name: value for name, value in table.items() if value}
    faults: list[Verdict] = []

    def review_deal(number: int, deal: Deal, seats: str, hinted: Sequence[str] = ()) -> None:
        calls, cards = judged(number, deal, seats, hinted, limits)
        if not as_json:
            print_review(number, deal, calls, cards)
            verdicts: list[Verdict] = [*calls, *cards]
            faults.extend(each for each in verdicts if each.verdict in FAULTS)
            return
        print_json(
            {
                "deal": number,
                "score": deal.score() if deal.is_over else None,
                "calls": [judgement.to_dict(lang) for judgement in calls],
                "cards": [judgement.to_dict(lang) for judgement in cards],
                "costs": {kind: asdict(cost) for kind, cost in costs([*calls, *cards]).items()},
                "hands": deal.hands if deal.is_over else None,
            }
        )

    def review_record(record: object) -> None:
        nonlocal count
        count += 1
        if is_match(record):
            if stated:
                problem = _("a saved match has its own {setting}")
                raise ValueError(problem.format(setting=next(iter(stated)).replace("_", " ")))
            hints, levels = hints_in(record), levels_in(record)
            for number, deal in _played_deals(Match.from_dict(record), only, chosen or USER):
                review_deal(number, among(deal, levels), chosen or USER, hints.get(number, ()))
            return
        deal = Deal.from_dict(completed(record, stated), rules, signals)
        if not deal.played and not deal.bidding:
            raise ValueError(_('the deal has no "played" cards to review'))
        review_deal(only or count, among(deal, levels_in(record)), chosen or "".join(SEATS))

    if played is not None:
        if only not in (None, 1):
            raise click.UsageError(_("--played is one deal, so --deal has none to pick"))
        if path:
            raise click.UsageError(_("give either a file or --played"))
        if not {"trump", "declarer", "leader"} <= stated.keys():
            raise click.UsageError(_("--played needs --trump, --declarer and --leader"))
        review_record({"played": played})
        status = 0
    elif source := path or latest_save(save_folder("klaverjas")):
        status = for_each_record(str(source), review_record, encoding, partial(only_deal, only))
    else:
        raise click.UsageError(_("there is no saved match yet; name a file of deals"))
    if faults:
        print_costs(faults)
    return status


def _played_deals(match: Match, only: int | None, seats: str) -> list[tuple[int, Deal]]:
    started = [(n, d) for n, d in enumerate(match.deals, 1) if d.played or d.declarer in seats]
    if deals := [(number, deal) for number, deal in started if only in (None, number)]:
        return deals
    if only:
        raise ValueError(_("no card has been played in deal {number} of this match", number=only))
    raise ValueError(_("no card has been played in this match"))
