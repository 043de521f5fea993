from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from damcore_support.catalogue import _, translated
from damcore_support.typed_json import converted, decoded


class Seat(Struct, forbid_unknown_fields=True):
    level: Literal["rules", "full"] | None = None
    cards: Annotated[int, Meta(ge=0, le=8)] = 0
    name: Annotated[str, Meta(max_length=3)] = ""

    def __post_init__(self):
        if self.name == "Jan":
            raise ValueError(_("{field} must not be empty", field="Jan"))


class Table(Struct):
    seats: list[Seat]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "the table must be a JSON object, not a list"),
        ({}, 'the table has no "seats"'),
        ({"seats": [{}, {"cards": 9}]}, "seats[1].cards must be at most 8"),
        ({"seats": [{"cards": "9"}]}, "seats[0].cards must be a whole number, not text"),
        ({"seats": [{"level": "x"}]}, "seats[0].level must be one of full, rules, not 'x'"),
        ({"seats": [{"name": "Anna"}]}, "seats[0].name may have at most 3 characters"),
        ({"seats": [{"x" * 99: 1}]}, f'seats[0] has the unknown key "{"x" * 40}"'),
        ({"seats": [{"name": "Jan"}]}, "Jan must not be empty"),
    ],
)
def test_an_error_names_the_field_and_the_cause_in_each_language(value, message):
    with pytest.raises(ValueError, match=r"seats|table|Jan") as caught:
        converted(value, Table, "the table")
    assert str(caught.value) == message != translated(caught.value, "nl")


def test_json_text_is_read_or_refused():
    assert decoded(b'{"seats": [{"cards": 2}]}', Table, "it") == Table([Seat(cards=2)])
    for text, message in ((b"{", "it is not JSON"), (b'{"x":' + b"[" * 10**5, "too deeply")):
        with pytest.raises(ValueError, match=message):
            decoded(text, Table, "it")
