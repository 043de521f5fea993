"""The review of a klaverjas deal from a real table, typed one trick to a line."""

import io
from dataclasses import asdict
from itertools import islice

import klaverjas
from damcore_support.catalogue import _, translated
from klaverjas.records import deal_with_notes, read_deals

from .._messages import Asked, Json
from .._thinking import Job

MAX_CHARACTERS = 3000


class TypedDeal(Asked, kw_only=True):
    """The rules and signals are for a text that names none."""

    text: str
    rules: str = "rotterdam"
    signals: str = "none"


def review(asked: TypedDeal, job: Job) -> Json:
    """The hands and a verdict on every card, or the `problem` with the text."""
    lang = asked.lang
    try:
        deal, notes = _deal_in(asked)
    except ValueError as problem:
        return {"problem": translated(problem, lang)}
    calls = list(klaverjas.review_calls(deal, stop=job.stop))
    cards = list(klaverjas.review(deal, stop=job.stop))
    costs = klaverjas.costs([*calls, *cards])
    return {
        "trump": deal.trump,
        "declarer": deal.declarer,
        "rules": deal.rules,
        "signals": deal.signals,
        "hands": {
            seat: klaverjas.sorted_cards(hand, deal.trump) for seat, hand in deal.hands.items()
        },
        "result": asdict(deal.result()) if deal.is_over else None,
        "calls": [judgement.to_dict(lang) for judgement in calls],
        "cards": [judgement.to_dict(lang) for judgement in cards],
        "costs": {kind: asdict(cost) for kind, cost in costs.items() if cost.faults},
        "notes": [translated(note, lang) for note in notes],
    }


def _deal_in(asked: TypedDeal) -> tuple[klaverjas.Deal, list[str]]:
    if len(asked.text) > MAX_CHARACTERS:
        raise ValueError(_("the text is too long for one deal"))
    records = list(islice(read_deals(io.StringIO(asked.text, newline=None)), 2))
    if records and isinstance(error := records[0][1], ValueError):
        raise ValueError(_("line {number}: {cause}", number=str(records[0][0]), cause=error))
    if len(records) != 1:
        raise ValueError(_("give one deal: its contract, then eight tricks"))
    return deal_with_notes(records[0][1], asked.rules, asked.signals)
