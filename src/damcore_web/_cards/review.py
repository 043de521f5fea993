"""The review of a klaverjas deal from a real table, typed one trick to a line."""

import io
import threading
from dataclasses import asdict
from functools import partial
from itertools import islice

from starlette.requests import Request
from starlette.responses import Response

import klaverjas
from klaverjas.records import read_deals
from klaverjas.words import error_text, pick

from .._messages import Fields, Json, answer, read_fields
from .._thinking import think

MAX_BYTES = 20_000
SECONDS_A_CARD = 0.2


async def review(request: Request) -> Response:
    """The hands and a verdict on every card, or the `problem` with the text."""
    fields = await read_fields(request, MAX_BYTES)
    text, lang = fields.text("text"), fields.lang
    records = list(islice(read_deals(io.StringIO(text, newline=None)), 2))
    if records and isinstance(error := records[0][1], ValueError):
        place = pick(lang, "line {}", "regel {}").format(records[0][0])
        return answer({"problem": f"{place}: {error_text(error, lang)}"})
    if len(records) != 1:
        one = (
            "give one deal: its contract, then eight tricks",
            "geef één spel: wie wat speelt, en dan acht slagen",
        )
        return answer({"problem": pick(lang, *one)})
    try:
        deal = _deal(records[0][1], fields)
    except ValueError as problem:
        return answer({"problem": error_text(problem, lang)})
    return answer(await think(request, partial(_reviewed, deal, lang)))


def _deal(record: object, fields: Fields) -> klaverjas.Deal:
    rules, signals = fields.text("rules", "rotterdam"), fields.text("signals", "none")
    return klaverjas.Deal.from_dict(record, rules, signals)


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
