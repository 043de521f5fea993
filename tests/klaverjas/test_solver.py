import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klaverjas import Deal, _core, solve
from tests.klaverjas import reference

OBJECTIVES = ("points", "difference", "score")
RULES = ("rotterdam", "amsterdam")


@pytest.mark.parametrize("rules", RULES)
def test_the_solved_deals_agree(rules):
    records = reference.records("solved_deals.jsonl")
    assert len(records) == 150
    for number, record in enumerate(records):
        values = {name: record.pop(name) for name in RULES}
        objective = OBJECTIVES[(number + RULES.index(rules)) % 3]
        assert solve(Deal.from_dict(record, rules), objective).value == values[rules][objective]


@settings(max_examples=120)
@given(
    st.sampled_from([reference.random_deal, reference.roem_rich_deal]),
    st.integers(0),
    st.sampled_from([20, 21, 21, 22, 22, 23, 23, 24, 25, 27, 28, 31]),
    st.sampled_from(RULES),
    st.booleans(),
)
def test_every_card_has_its_minimax_value(make, seed, played, rules, honour_fours):
    deal = make(seed, played, rules=rules, honour_fours=honour_fours)
    expected = reference.minimax(deal)
    for index, objective in enumerate(OBJECTIVES):
        assert solve(deal, objective).cards == {card: v[index] for card, v in expected.items()}


@settings(max_examples=20)
@given(st.integers(0), st.sampled_from(OBJECTIVES), st.sampled_from(RULES))
def test_the_value_holds_along_a_best_line(seed, objective, rules):
    deal = reference.roem_rich_deal(seed, 3, rules=rules)
    value = solve(deal, objective).value
    while deal.turn:
        deal.play(solve(deal, objective).card)
        assert solve(deal, objective).value == value


def test_the_core_refuses_hands_that_do_not_fit():
    referee = _core.Referee(0, 0, 0, False, False)
    for hands in ([0, 0, 0, 0], [255] * 4, [2**32 - 1, 0, 0, 0]):
        with pytest.raises(ValueError, match="hand"):
            referee.solve(hands, 2)
