"""The review of a klaverjas deal from a real table, typed one trick to a line."""

import io
from dataclasses import asdict
from itertools import islice

import klaverjas
from damcore_support.catalogue import _, translated
from klaverjas.records import read_deals

from .._messages import Asked, Json
from .._thinking import Job

MAX_CHARACTERS = 3000
SECONDS_A_CARD = 0.2


class TypedDeal(Asked, kw_only=True):
    """The rules and signals are for a text that names none."""

    text: str
    rules: str = "rotterdam"
    signals: str = "none"


def review(asked: TypedDeal, job: Job) -> Json:
    """The hands and a verdict on every card, or the `problem` with the text."""
    lang = asked.lang
    try:
        deal = _deal_in(asked)
    except ValueError as problem:
        return {"problem": translated(problem, lang)}
    judgements = klaverjas.review(deal, time=SECONDS_A_CARD, stop=job.stop)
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


def _deal_in(asked: TypedDeal) -> klaverjas.Deal:
    if len(asked.text) > MAX_CHARACTERS:
        raise ValueError(_("the text is too long for one deal"))
    records = list(islice(read_deals(io.StringIO(asked.text, newline=None)), 2))
    if records and isinstance(error := records[0][1], ValueError):
        raise ValueError(_("line {number}: {cause}", number=str(records[0][0]), cause=error))
    if len(records) != 1:
        raise ValueError(_("give one deal: its contract, then eight tricks"))
    return klaverjas.Deal.from_dict(records[0][1], asked.rules, asked.signals)
