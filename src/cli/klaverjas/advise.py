"""`klaverjas advise`"""

from typing import Any

import click

from damcore_support.catalogue import _
from klaverjas import (
    SEATS,
    Advice,
    BiddingView,
    Estimate,
    Standing,
    TrumpAdvice,
    View,
    advise,
    advise_trumps,
    parse_seats,
)

from ..cards.advice import print_advice
from ..cards.options import coach_options, hand_option, played_option, seat_option, take_limits
from ..options import json_option, language_option
from ..output import print_json
from ._options import (
    bidding_option,
    declarer_option,
    first_speaker_option,
    honour_fours_option,
    leader_option,
    rules_option,
    signals_option,
    target_option,
)


@click.command("advise")
@seat_option
@hand_option
@click.option("--trump", metavar="SUIT", help="Leave out for advice on choosing trumps.")
@declarer_option
@leader_option
@played_option
@bidding_option("How trumps are chosen, if known; --offered implies turned.")
@click.option("--offered", metavar="SUIT", help="The suit that was turned.")
@click.option("--passes", type=click.IntRange(0, 4), metavar="N", help="How many seats passed.")
@first_speaker_option()
@rules_option()
@signals_option("The signals that the table uses.  [default: none]")
@click.option(
    "--standing",
    metavar="OURS-THEIRS",
    help="The totals before this deal, yours first: the advice is then for winning the match.",
)
@click.option("--deals-left", type=int, metavar="N", help="With --standing; 1 is the last deal.")
@target_option("With --standing, in a match to a total.")
@honour_fours_option
@click.option(
    "--uniform", is_flag=True, help="Take every deal that fits the play as equally likely."
)
@coach_options
@language_option
@json_option
def command(
    trump: str | None,
    declarer: str | None,
    played: str,
    bidding: str | None,
    offered: str | None,
    passes: int | None,
    first_speaker: str,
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
      klaverjas advise --hand "JH 9H AH 7H AS TS 8C 7D" --bidding free --passes 2 \\
          --signals standard --standing 1200-1350 --deals-left 1
    """
    limits = take_limits(table)
    table["standing"] = _standing(table["standing"], table.pop("deals_left"), table.pop("target"))
    if first_speaker == "dealer" and bidding != "free":
        raise click.UsageError(_("--first-speaker dealer needs --bidding free"))
    if bidding == "forced" and (offered or passes):
        raise click.UsageError(_("in forced bidding no suit is offered and nobody passes"))
    advice: Advice[Estimate] | TrumpAdvice
    if trump is None:
        if played or (declarer and parse_seats(declarer) != parse_seats(table["seat"])):
            raise click.UsageError(_("advice on a card needs --trump"))
        if bidding == "turned" and not offered:
            raise click.UsageError(_("turned bidding needs --offered"))
        speaker = BiddingView(
            bidding=bidding, first_speaker=first_speaker, offered=offered, passes=passes, **table
        )
        advice = advise_trumps(speaker, **limits)
    else:
        if declarer is None or table["leader"] is None:
            raise click.UsageError(_("advice on a card needs --declarer and --leader"))
        record = _bidding(bidding, trump, offered, passes, first_speaker)
        view = View(trump=trump, declarer=declarer, played=played, bidding=record, **table)
        advice = advise(view, weighted=not uniform, **limits)
    if as_json:
        print_json(advice.to_dict(lang))
    else:
        print_advice(advice)


def _standing(totals: str | None, deals_left: int | None, target: int | None) -> Standing | None:
    if totals is None and deals_left is None and target is None:
        return None
    if totals is None or (deals_left is None) == (target is None):
        raise click.UsageError(_("give --standing together with either --deals-left or --target"))
    return Standing.parse(totals, deals_left, target)


def _bidding(
    method: str | None, trump: str, offered: str | None, passes: int | None, first_speaker: str
) -> dict[str, Any] | None:
    if method == "forced":
        return {"method": method}
    if method == "free":
        return {
            "method": method,
            "offered": offered,
            "passes": passes,
            "first_speaker": first_speaker,
        }
    if method is None and offered is None and passes is None:
        return None
    if offered is None and passes != len(SEATS):
        offered = trump  # Before the fourth pass, only the offered suit can become trumps.
    return {"method": "turned", "offered": offered, "passes": passes}
