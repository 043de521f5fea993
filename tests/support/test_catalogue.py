import errno
import os
import pickle

import pytest

from damcore import Board
from damcore_support.catalogue import (
    _,
    capitalised,
    language,
    listed,
    ngettext,
    page_catalogue,
    translated,
)
from damcore_support.checks import whole_number


def test_an_error_is_worded_when_it_is_shown_also_in_another_process():
    with pytest.raises(ValueError, match="from 1 to 2,000, not 0") as raised:
        whole_number(_("the seed"), 0, 1, 2000)
    error = pickle.loads(pickle.dumps(raised.value))
    assert translated(capitalised(_("error: {message}", message=error)), "nl") == (
        "Fout: het startgetal (seed) moet een geheel getal van 1 tot en met 2.000 zijn, niet 0"
    )


def test_data_stays_as_it_was_and_is_no_template():
    board = Board()
    before, text = str(board), listed([board, "{last}", 1.5])
    board.push("32-28")
    assert translated(text, "nl") == f"{before}, {{last}} en 1,5"


def test_an_error_of_the_system_is_translated():
    error = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), "a.pdn")
    assert translated(error, "en") == "a.pdn: No space left on device"
    assert translated(error, "nl") == "a.pdn: De schijf is vol"


def test_counts_choose_their_form():
    assert [ngettext("{n} egg", "{n} eggs", n) for n in (0, 1)] == ["0 eggs", "1 egg"]
    assert page_catalogue("nl")["plural"][:3] == [1, 0, 1]


@pytest.mark.parametrize("name", ["fr", "../nl", None])
def test_an_unknown_language_names_the_known_ones(name):
    assert language(" NL ") == "nl"
    with pytest.raises(ValueError, match=r"unknown language .*: choose en.* nl"):
        translated(_("the seed"), name)
