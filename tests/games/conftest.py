import pytest

from damcore.games import Library


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "games")
