"""The review of a klaverjas deal from a real table, typed one trick to a line."""

import io
import threading
from dataclasses import asdict
from functools import partial
from itertools import islice

from starlette.requests import Request
from starlette.responses import Response

import klaverjas
from damcore_support.catalogue import _, translated
from klaverjas.records import read_deals

from .._messages import Asked, Json, answer, read
from .._thinking import think

MAX_BYTES = 20_000
SECONDS_A_CARD = 0.2


class TypedDeal(Asked, kw_only=True):
    """The rules and signals are for a text that names none."""

    text: str
    rules: str = "rotterdam"
    signals: str = "none"


async def review(request: Request) -> Response:
    """The hands and a verdict on every card, or the `problem` with the text."""
    asked = await read(request, TypedDeal, MAX_BYTES)
    text, lang = asked.text, asked.lang
    records = list(islice(read_deals(io.StringIO(text, newline=None)), 2))
    if records and isinstance(error := records[0][1], ValueError):
        place = _("line {number}: {cause}", number=str(records[0][0]), cause=error)
        return answer({"problem": translated(place, lang)})
    if len(records) != 1:
        one = _("give one deal: its contract, then eight tricks")
        return answer({"problem": translated(one, lang)})
    try:
        deal = klaverjas.Deal.from_dict(records[0][1], asked.rules, asked.signals)
    except ValueError as problem:
        return answer({"problem": translated(problem, lang)})
    return answer(await think(request, partial(_reviewed, deal, lang)))


def _reviewed(deal: klaverjas.Deal, lang: str, stop: threading.Event) -> Json:
    judgements = klaverjas.review(deal, time=SECONDS_A_CARD, stop=stop)
    return {
        "trump": deal.trump,
        "declarer": deal.declarer,
        "rules": deal.rules,
        "signals": deal.signals,
        "hands": {
            seat: klaverjas.sorted_cards(hand, deal.trump) for seat, hand in deal.hands.items()
        },
        "result": asdict(deal.result()) if deal.is_over else None,
        "cards": [judgement.to_dict(lang) for judgement in judgements],
    }
