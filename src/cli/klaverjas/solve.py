"""`klaverjas solve`"""

from functools import partial

import click

from damcore_support.catalogue import _
from klaverjas import OBJECTIVES, RULES, SEATS, Deal, solve

from ..cards.files import for_each_record, only_deal
from ..cards.text import show, shown
from ..options import count_option, encoding_option, json_option
from ..output import print_json
from . import _options


@click.command("solve")
@click.argument("path", metavar="DEALS")
@_options.choice("--rules", RULES, "For deals that name none.", "rotterdam")
@_options.choice(
    "--objective",
    OBJECTIVES,
    "The makers' card points; their lead with roem and pit; or their lead after nat.",
    "score",
)
@count_option("--deal only", "Only this deal of the file.")
@click.option(
    "--trick",
    type=click.IntRange(1, 8),
    metavar="N",
    help="Solve from the lead of this trick.  [default: after the cards that were played]",
)
@encoding_option
@json_option
def command(
    path: str,
    rules: str,
    objective: str,
    only: int | None,
    trick: int | None,
    encoding: str | None,
    as_json: bool,
) -> int:
    """Give the exact value of each legal card when everyone sees all the hands.

    DEALS is a file with a JSON object for each deal, or with deals typed as for `review`, or - for
    standard input. Values are for the makers, over the whole deal.

    \b
    A deal:
      {"hands": {"N": "7C TC QC AC 9D TH JH QS", "E": "9C KD 8H QH KH AH 9S TS",
                 "S": "JC KC 8D TD JD 9H 8S KS", "W": "8C 7D QD AD 7H 7S JS AS"},
       "trump": "H", "declarer": "S", "leader": "W", "played": "AD 9D"}

    \b
    Example:
      klaverjas solve deals.jsonl --objective difference --json
    """

    def solve_record(record: object) -> None:
        deal = Deal.from_dict(record, rules)
        deal = _before_trick(deal, trick) if trick else deal
        solution = solve(deal, objective)
        if as_json:
            print_json({"value": solution.value, "cards": solution.cards})
            return
        cards = ", ".join(f"{shown([card])} {value}" for card, value in solution.cards.items())
        text = _("{objective} {value}; {seat} to play: {cards}")
        if not deal.turn:
            text = _(
                "{objective} {value}; the deal is over, and --trick 1 solves it from the start"
            )
        show(text.format(objective=objective, value=solution.value, seat=deal.turn, cards=cards))

    return for_each_record(path, solve_record, encoding, partial(only_deal, only))


def _before_trick(deal: Deal, trick: int) -> Deal:
    if len(deal.tricks) < trick - 1:
        raise ValueError(_("the deal has not reached trick {trick}", trick=trick))
    return Deal.from_dict(deal.to_dict() | {"played": deal.played[: len(SEATS) * (trick - 1)]})
