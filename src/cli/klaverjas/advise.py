"""`klaverjas advise`"""

from typing import Any

import click

from klaverjas import (
    SEATS,
    Advice,
    BiddingView,
    Estimate,
    TrumpAdvice,
    View,
    advise,
    advise_trumps,
    parse_seats,
)
from klaverjas.limits import DEFAULT_SECONDS

from ..cards.options import hand_option, limit_options, played_option, seat_option, take_limits
from ..options import json_option, language_option
from ..output import print_json
from ._advice_text import print_advice
from ._options import bidding_option, honour_fours_option, rules_option


@click.command("advise")
@seat_option
@hand_option
@click.option("--trump", metavar="SUIT", help="Leave out for advice on choosing trumps.")
@click.option("--declarer", metavar="SEAT", help="Who chose trumps.")
@click.option("--leader", metavar="SEAT", help="Who leads the first trick.")
@played_option
@bidding_option("How trumps are chosen, if known; --offered implies turned.")
@click.option("--offered", metavar="SUIT", help="The suit that was turned.")
@click.option("--passes", type=click.IntRange(0, 4), metavar="N", help="How many seats passed.")
@rules_option()
@honour_fours_option
@click.option(
    "--uniform", is_flag=True, help="Take every deal that fits the play as equally likely."
)
@limit_options(DEFAULT_SECONDS)
@language_option
@json_option
def command(
    trump: str | None,
    declarer: str | None,
    played: str,
    bidding: str | None,
    offered: str | None,
    passes: int | None,
    uniform: bool,
    lang: str,
    as_json: bool,
    **table: Any,
) -> None:
    """Tell which card to play or, without --trump, which trumps to choose.

    Each choice gets the expected score difference for your side, its standard error, and the
    chance of nat: of the makers for a card, and of your side for a call.

    \b
    Examples:
      klaverjas advise --hand "JH 9H AH 7H AS TS 8C 7D" --trump H --declarer S --leader W \\
          --played "7S 8S KS"
      klaverjas advise --hand "JH 9H AH 7H AS TS 8C 7D" --offered S --passes 1 --lang nl
    """
    limits = take_limits(table)
    if bidding == "forced" and (offered or passes):
        raise click.UsageError("in forced bidding no suit is offered and nobody passes")
    advice: Advice[Estimate] | TrumpAdvice
    if trump is None:
        if played or (declarer and parse_seats(declarer) != parse_seats(table["seat"])):
            raise click.UsageError("advice on a card needs --trump")
        if bidding == "turned" and not offered:
            raise click.UsageError("turned bidding needs --offered")
        advice = advise_trumps(BiddingView(offered=offered, passes=passes, **table), **limits)
    else:
        if declarer is None or table["leader"] is None:
            raise click.UsageError("advice on a card needs --declarer and --leader")
        record = _bidding(bidding, trump, offered, passes)
        view = View(trump=trump, declarer=declarer, played=played, bidding=record, **table)
        advice = advise(view, weighted=not uniform, **limits)
    if as_json:
        print_json(advice.to_dict(lang))
    else:
        print_advice(advice, lang)


def _bidding(
    method: str | None, trump: str, offered: str | None, passes: int | None
) -> dict[str, Any] | None:
    if method == "forced":
        return {"method": method}
    if method is None and offered is None and passes is None:
        return None
    if offered is None and passes != len(SEATS):
        offered = trump  # Before the fourth pass, only the offered suit can become trumps.
    return {"method": "turned", "offered": offered, "passes": passes}
