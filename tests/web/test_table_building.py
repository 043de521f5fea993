"""Building the tables of five and six pieces from the page."""

import re
import time
from functools import partial

import pytest
from playwright.sync_api import expect

from damcore import Board, tables
from damcore_web._draughts.tables import Builder
from damcore_web._thinking import Thinker


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("DAMCORE_TABLES", str(tmp_path / "tables"))
    return tmp_path / "tables"


def test_a_build_is_offered_shown_stopped_and_resumed(own_server, open_tab, folder):
    tab = open_tab("analysis", at=own_server, engine=True)
    tab.import_text("W:WK46,K47,31:BK1,K6")
    tab.click("tables")
    offer = tab.find("[data-pieces='5']")
    expect(offer).to_contain_text(re.compile(r"Takes about \d+ .* of memory and .* of disk"))
    offer.locator("button").click()
    expect(tab.find(".tables progress")).to_have_attribute("value", re.compile("[1-9]"))

    # It goes on without its page.
    tab.page.goto(f"{own_server.url}?again#rules")
    tab.click("settings")
    tab.click("tables")
    tab.click("tables.stop")
    expect(offer.locator("button")).to_have_text("Resume")
    offer.locator("button").click()
    tab.find(".tables progress").wait_for()
    tab.click("tables.stop")
    expect(tab.find(".tables")).to_contain_text("The build has stopped.")
    assert not list(folder.glob("*.partial"))


def built(thinker):
    builder = Builder(thinker)
    builder.start("international", 5)
    while builder.state["status"] == "running":
        time.sleep(0.01)
    return builder.state


def test_a_folder_that_cannot_be_written_is_named(folder):
    folder.write_text("a file")
    build = built(Thinker())
    assert build["status"] == "failed"
    assert str(folder) in str(build["error"])


def test_the_engines_use_what_has_been_built(monkeypatch):
    monkeypatch.setattr(tables, "Build", partial(tables.Build, material="KKKKvK"))
    thinker, board = Thinker(), Board("W:WK47,K48,K49,K50:BK5", draw_rules="fmjd")

    def are_known():
        with thinker.engine() as small, thinker.large_engine(1) as large:
            lines = [engine.analyse(board, depth=1).lines[0] for engine in (small, large)]
        return [bool(line.theory or line.proof) for line in lines]

    assert are_known() == [False, False]
    build = built(thinker)
    assert (build["status"], build["share"]) == ("built", pytest.approx(1))
    assert are_known() == [True, True]
