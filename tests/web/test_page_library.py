"""The library on the page: adding, searching, the opening tree, kept analyses and diagrams."""

import json
import shutil
import zipfile
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from damcore import Board, Engine
from damcore.pdn import parse_games, read_games
from damcore_web._games.finding import PAGE
from damcore_web._messages import MAX_REQUEST_BYTES


@pytest.fixture(autouse=True)
def empty_library(server):
    shutil.rmtree(server.games, ignore_errors=True)


def game(white, black, moves, result, year=2000):
    tags = {"White": white, "Black": black, "Date": f"{year}.01.01", "Result": result}
    return "".join(f'[{name} "{text}"]\n' for name, text in tags.items()) + f"{moves} {result}\n\n"


CLUB = (
    game("Anna Één", "Bert", "1. 32-28 19-23 2. 28x19 14x23", "2-0", 2003)
    + game("Carla", "Anna Één", "1. 32-28 18-23", "0-2", 2002)
    + game("Bert", "Carla", "1. 33-29 19-23 2. 32-28", "1-1", 2001)
)


def test_files_are_added_once_and_searched_in_pages(open_tab, tmp_path):
    crowd = "".join(game(f"Pupil{n}", "Trainer", "1. 31-26", "*", 1900 + n) for n in range(PAGE))
    with zipfile.ZipFile(tmp_path / "club.zip", "w") as archive:
        archive.writestr("club.pdn", CLUB + crowd + '[Event "Bad"] 1. 32-12 *')
    (tmp_path / "riga.pdn").write_text(game("Rīga", "Bert", "1. 34-30", "*"), "cp1257")
    (tmp_path / "again.pdn").write_text(CLUB, "utf-8")
    tab = open_tab("games")
    tab.click("games.add")
    files = [tmp_path / name for name in ("club.zip", "riga.pdn", "again.pdn")]
    tab.find("dialog [multiple]").set_input_files(files)
    expect(tab.find("[name=encoding]")).to_have_value("Windows-1252")
    tab.find("[name=encoding]").select_option("Windows-1257")
    expect(tab.find(".sample")).to_contain_text("Rīga")
    tab.click("games.accept")
    expect(tab.find("dialog")).to_contain_text("Added: 54 · already there: 3 · unreadable: 1")
    expect(tab.find(".remarks")).to_contain_text("club.zip/club.pdn, game 54")
    tab.click("done")

    expect(tab.listed(PAGE).first).to_contain_text("Anna Één – Bert")
    expect(tab.find(".pager")).to_contain_text("54 games")
    tab.click("games.next")
    expect(tab.listed(4).last).to_contain_text("Pupil0")
    tab.find("[name=text]").fill("riga")
    expect(tab.listed(1)).to_contain_text("Rīga")
    tab.find("[name=text]").fill("een ANNA")
    tab.listed(2)
    tab.find(".search summary").click()
    tab.find("[name=colour]").select_option("black")
    expect(tab.listed(1)).to_contain_text("Carla – Anna")
    with tab.page.expect_download() as download:
        tab.click("games.export")
    assert [each.tags["White"] for each in read_games(download.value.path())] == ["Carla"]
    tab.find("[name=since]").fill("soon")
    expect(tab.find(".empty")).to_contain_text("is no date")


def test_a_file_of_any_size_is_taken_and_its_late_names_are_seen(server):
    long = game("A", "B", f"1. 32-28 {{{'Words. ' * 10_000}}}", "*")
    text = long * (1 + MAX_REQUEST_BYTES // len(long)) + game("Ян Ли", "B", "1. 34-29", "*")
    content = text.encode("cp1251")
    decoding = server.post("games/add", content)[1]["decoding"]
    assert (decoding["taken"], decoding["sample"]) == ("Windows-1251", ['[White "Ян Ли"]'])
    assert server.post("games/add?accepted=Windows-1251", content)[1]["added"] == 2
    assert "Ян Ли" in server.exported(text="ян")
    assert server.post("games/add?name=empty.pdn", b"")[1]["problems"] == ["empty.pdn has no games"]


def test_the_tree_plays_moves_and_opens_games_and_a_pattern_is_found(open_tab, server):
    tab = open_tab("rules")
    server.library.add_games(parse_games(CLUB))
    tab.go("analysis")
    moves = tab.find(".tree-move")
    expect(moves).to_have_text(["32-28250%50%", "33-291100%"])
    moves.first.click()
    expect(moves.locator("strong")).to_have_text(["18-23", "19-23"])
    tab.find(".explorer .game-entry", has_text="Carla – Anna").click()
    expect(tab.find("h1")).to_contain_text("Carla")
    expect(tab.find("[aria-current=step]")).to_have_text("32-28")
    tab.click("undo")
    assert tab.moves(1) == ["32-28"]
    tab.find("[name=text]").fill("bert")
    expect(moves.locator("strong")).to_have_text(["19-23"])

    tab.click("pattern")
    tab.click("editor.clear")
    tab.find("dialog [data-square='29']").click()
    tab.find("[value=black-man]").check()
    tab.find("dialog [data-square='23']").click()
    tab.click("pattern.find")
    expect(tab.listed(1)).to_contain_text("Bert – Carla")
    tab.click("games.open")
    expect(tab.find("[aria-current=step]")).to_have_text("19-23")


def test_the_place_in_a_study_outlasts_the_order_in_which_its_variations_came(open_tab):
    tab = open_tab("analysis")
    tab.import_text("1. 32-28 (1. 31-27 19-23 (1... 18-22)) 19-23 *")
    tab.find(".move-row .move").first.click()
    tab.type_move("17-21")
    expect(tab.find("[aria-current=step]")).to_have_text("17-21")
    tab.page.reload()
    expect(tab.find("[aria-current=step]")).to_have_text("17-21")


def test_an_analysis_is_kept_shown_at_once_and_passed_by_deeper(server):
    def reports(**fields):
        body = json.dumps({"moves": ["31-26"], "seconds": 1, **fields})
        return list(
            map(json.loads, server.send("POST", "/api/draughts/analyse", body)[1].splitlines())
        )

    first, deeper = reports()[-1], reports(deeper=True)
    assert "kept_by" not in first
    assert deeper[0]["kept_by"]
    assert [deeper[0][name] for name in ("depth", "nodes")] == [first["depth"], first["nodes"]]
    assert deeper[-1]["depth"] > first["depth"]
    board = Board(draw_rules="club")
    board.push("31-26")
    assert server.library.kept(board, 3).analysis.depth == deeper[-1]["depth"]


def test_a_single_line_that_a_command_kept_heads_the_three(server):
    board = Board(draw_rules="club")
    server.library.keep(board, deep := replace(Engine().analyse(board, depth=2), depth=60))
    body = json.dumps({"moves": [], "seconds": 1})
    answer = server.send("POST", "/api/draughts/analyse", body)[1]
    first, *_, last = map(json.loads, answer.splitlines())
    moves = [line["steps"][0]["text"] for line in last["lines"]]
    assert (first["depth"], last["depth"]) == (60, 60)
    assert (moves[0], len(set(moves))) == (str(deep.best_move), 3)


def test_the_page_says_where_a_kept_analysis_comes_from(open_tab, server):
    tab = open_tab("rules", engine=True)
    analysis = replace(Engine().analyse(Board(), depth=2, multipv=3), depth=60, nodes=5000)
    server.library.keep(Board(), analysis, "0.9")
    tab.go("analysis")
    expect(tab.find(".effort")).to_contain_text(
        "Depth 60 · 5K positions · kept from damcore 0.9", ignore_case=True
    )
    tab.click("engine.deeper")
    expect(tab.find(".effort")).to_contain_text("now at depth")


def test_a_diagram_is_drawn_and_saved(open_tab):
    tab = open_tab("analysis", expected=["400"])
    tab.click("export")
    tab.click("diagram")
    tab.find("[name=arrows]").fill("32-77")
    expect(tab.find(".diagram .warning")).to_contain_text("77")
    tab.find("[name=caption]").fill("<Wit> wint")
    tab.find("[name=arrows]").fill("32-28")
    tab.page.wait_for_function("() => document.querySelector('.diagram img')?.naturalWidth")
    with tab.page.expect_download() as download:
        tab.find("[download='diagram.svg']").click()
    assert "&lt;Wit&gt; wint" in download.value.path().read_text("utf-8")


@pytest.mark.parametrize(("format", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_a_diagram_comes_in_each_format(server, format, start):
    assert server.download("draughts/diagram", format=format, colour="false").startswith(start)
