import pickle
from pathlib import Path

import pytest

from tests.klaverjas import pickled

RELEASED = Path(__file__).with_name("data") / "objects_v1.pickle"


def facts(item):
    """Equal for objects that behave alike, also where they define no equality."""
    plain = item.to_dict() if hasattr(item, "to_dict") else item
    if isinstance(item, Exception):
        plain = str(item).partition(":")[0]
    return type(item), plain, item.explain("nl") if hasattr(item, "explain") else None


@pytest.mark.parametrize("source", ["released", "today"])
def test_pickled_objects_load_as_the_objects_of_today(source):
    today = pickled.objects()
    loaded = pickle.loads(RELEASED.read_bytes() if source == "released" else pickle.dumps(today))
    assert loaded.keys() == today.keys()
    for name, item in loaded.items():
        assert type(item) is type(today[name]), name
        # Sampled figures may differ with the machine and the policy; the rest may not.
        if "advice" not in name and "judgement" not in name:
            assert facts(item) == facts(today[name]), name


def test_released_advice_still_explains_itself():
    loaded = pickle.loads(RELEASED.read_bytes())
    for game in ("klaverjas", "klaberjass"):
        advice, judgement = loaded[f"{game} advice"], loaded[f"{game} judgement"]
        assert sorted(advice.cards) == sorted(loaded[f"{game} view"].legal_cards())
        assert f"({advice.card})" in advice.explain("nl")
        assert f"({judgement.card})" in judgement.to_dict()["explanation"]
    assert "onderzochte verdelingen" in loaded["trump advice"].explain("nl")
