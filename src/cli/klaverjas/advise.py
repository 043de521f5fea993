"""`klaverjas advise`"""

from typing import Any

import click

from damcore_support.catalogue import _
from klaverjas import SEATS, BiddingView, Standing, View, advise, advise_trumps, parse_seats

from ..cards import options
from ..cards.text import print_advice
from ..options import count_option
from ..output import print_json
from . import _options


@click.command("advise")
@options.view
@click.option("--trump", metavar="SUIT", help="Leave out for advice on choosing trumps.")
@_options.declarer
@_options.leader
@_options.bidding("How trumps are chosen, if known; --offered implies turned.")
@click.option("--offered", metavar="SUIT", help="The suit that was turned.")
@count_option("--passes", "How many seats passed.", 0, 4)
@_options.first_speaker("leader")
@_options.rules("rotterdam")
@_options.signals("none")
@click.option(
    "--standing",
    metavar="OURS-THEIRS",
    help="The totals before this deal, yours first: the advice is then for winning the match.",
)
@click.option("--deals-left", type=int, metavar="N", help="With --standing; 1 is the last deal.")
@_options.target(help="With --standing, in a match to a total.")
@_options.honour_fours
@click.option(
    "--uniform", is_flag=True, help="Take every deal that fits the play as equally likely."
)
@options.coach
def command(trump: str | None, uniform: bool, lang: str, as_json: bool, **table: Any) -> None:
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
    limits = options.take_limits(table)
    table["standing"] = _standing(table["standing"], table.pop("deals_left"), table.pop("target"))
    if table["first_speaker"] == "dealer" and table["bidding"] != "free":
        raise click.UsageError(_("--first-speaker dealer needs --bidding free"))
    if table["bidding"] == "forced" and (table["offered"] or table["passes"]):
        raise click.UsageError(_("in forced bidding no suit is offered and nobody passes"))
    advice = (
        advise_trumps(_bidding_view(**table), **limits)
        if trump is None
        else advise(_view(trump, **table), weighted=not uniform, **limits)
    )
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


def _bidding_view(played: str, declarer: str | None, **table: Any) -> BiddingView:
    if played or (declarer and parse_seats(declarer) != parse_seats(table["seat"])):
        raise click.UsageError(_("advice on a card needs --trump"))
    if table["bidding"] == "turned" and not table["offered"]:
        raise click.UsageError(_("turned bidding needs --offered"))
    return BiddingView(**table)


def _view(trump: str, bidding: str | None, **table: Any) -> View:
    if table["declarer"] is None or table["leader"] is None:
        raise click.UsageError(_("advice on a card needs --declarer and --leader"))
    calls = {key: table.pop(key) for key in ("offered", "passes", "first_speaker")}
    if bidding is None and (calls["offered"], calls["passes"]) != (None, None):
        bidding = "turned"
    if bidding == "turned" and calls["offered"] is None and calls["passes"] != len(SEATS):
        calls["offered"] = trump  # Before the fourth pass, only the offered suit can become trumps.
    return View(trump=trump, bidding={"method": bidding, **calls} if bidding else None, **table)
