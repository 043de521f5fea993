"""Diagrams from Python and from `damcore diagram`."""

import io
import re
import subprocess
import sys
from functools import partial
from xml.etree import ElementTree

import pytest
import typst
from PIL import Image

from damcore import Board
from damcore.diagrams import Diagram, render

FEN = "W:W32,K46:B28,18,K5"
GAMES = """[White "Ž"] [Black "Ю"] 1. 32-28 19-23 2. 28x19 *

[Event "Opgave 7"] [FEN "B:W28:B23,1"] 1... 23x32 *
"""


def found(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def texts(svg, tag="text"):
    return [each.text for each in found(svg, tag)]


def picture(diagram, **options):
    return Image.open(io.BytesIO(render(diagram, "png", **options))).convert("RGB")


@pytest.fixture
def diagram(run_here, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.pdn").write_text(GAMES, "utf-8")
    return partial(run_here, "damcore", "diagram")


@pytest.mark.parametrize(
    ("fen", "variant", "flipped", "white", "black"),
    [
        ("W:W46:B6", "international", False, (0.05, 0.95), (0.05, 0.15)),
        ("W:W46:B6", "international", True, (0.95, 0.05), (0.95, 0.85)),
        ("B:W29:B4", "american", False, (1 / 16, 15 / 16), (15 / 16, 1 / 16)),
    ],
)
def test_a_print_has_the_pieces_on_their_squares(fen, variant, flipped, white, black):
    image = picture(Diagram(Board(fen, variant), flipped=flipped), colour=False)

    def at(x, y):
        return image.getpixel(tuple(round((16 + 400 * v) * 1181 / 432) for v in (x, y)))

    assert image.width == 1181
    assert (at(*white), at(*black), at(0.47, 0.53)) == ((255,) * 3, (0,) * 3, (200,) * 3)
    assert all(red == green == blue for _, (red, green, blue) in image.getcolors())


def test_accents_and_cyrillic_are_drawn_without_fonts_on_the_machine(monkeypatch):
    monkeypatch.setattr(typst, "compile", partial(typst.compile, ignore_system_fonts=True))
    # A letter that no font has is always the same box.
    drawn = [render(Diagram(Board(), letter), "png") for letter in "žЮЯ周伟"]
    assert drawn[3] == drawn[4]
    assert len(set(drawn)) == 4


def test_a_caption_stays_text_and_is_wrapped():
    caption = '</text><script>"&" #panic()\x00\ud800'
    assert texts(render(Diagram(Board(), caption))) == [caption[:-2]]
    assert render(Diagram(Board(), caption), "pdf").startswith(b"%PDF")
    image = picture(Diagram(Board(), "WIERSMA " * 20))
    assert image.height > 1400
    for left in (0, image.width - 10):
        assert len(image.crop((left, 0, left + 10, image.height - 1)).getcolors()) == 1


@pytest.mark.parametrize(
    ("arrows", "starts"),
    [
        (["32x12"], ["140,260 220,180"]),  # by way of 23
        ("5 - 10, 46–41", ["380,20", "20,380"]),
        ([(46, 23, 12)], ["20,380 220,180"]),
    ],
)
def test_arrows(arrows, starts):
    lines = found(render(Diagram(Board(FEN), arrows=arrows)), "polyline")
    assert [line.get("points").rpartition(" ")[0] for line in lines] == starts


def test_a_pdf_sheet_has_twelve_on_a_page_and_is_the_same_every_time():
    sheet = partial(render, [Diagram(Board(FEN), "one\ntwo\nthree")] * 13, "pdf", title="Les")
    assert re.findall(rb"/MediaBox ?\[0 0 (\d+)\S* (\d+)", sheet()) == [(b"595", b"841")] * 2
    assert sheet() == sheet()


@pytest.mark.parametrize(
    ("options", "fens", "words"),
    [
        (
            ["--caption=Les", "--lang=nl"],
            [None, "B:W28:B1,23"],
            ["Les", "1. Ž - Ю", "Zwart aan zet", "2. Opgave 7", "Zwart aan zet"],
        ),
        (["--game=2", "--move=end"], ["W:W:B1,32"], ["Opgave 7", "White to move"]),
        (["--game=1", "--move=1", "--caption="], [Board().fen()], []),
        (["--game=2", "--moves=23x32", "--caption=x"], ["W:W:B1,32"], ["x"]),
    ],
)
def test_games_are_drawn_at_their_end_and_problems_at_their_start(diagram, options, fens, words):
    played = Board()
    played.push_line("32-28 19-23 28x19")
    svg = diagram("games.pdn", "-o", "-", *options).stdout
    assert (texts(svg, "title"), texts(svg)) == ([fen or played.fen() for fen in fens], words)


def test_a_bad_line_is_left_out_and_an_older_file_is_kept(diagram, tmp_path):
    (tmp_path / "list.txt").write_text(f"{FEN} # first\nW:W77:B1\n{FEN}\n")
    (tmp_path / "out.SVG").write_text("mine")
    finished = diagram("list.txt", "-o", "out.SVG", "--numbers")
    assert finished.returncode == 1
    assert "list.txt, line 2: bad FEN" in finished.stderr
    words = texts((tmp_path / "out.SVG").read_bytes())
    assert (words.count("50"), words.count("1. first"), words.count("2.")) == (2, 1, 1)
    assert (tmp_path / "out.SVG.bak").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "out.jpg"], "out.jpg must end in .svg, .png or .pdf"),
        (["games.pdn", "-o", "games.pdn"], "is the input file"),
        (["absent.txt", "-o", "out.png"], "absent.txt: No such file"),
        (["games.pdn", "--move=9", "-o", "out.png"], "there is no position to draw"),
        (["many.txt", "-o", "out.png"], "at most 48 diagrams"),
        (["--arrow=32-51", "-o", "out.png"], "from 1 to 50, not 51"),
        (["--arrow=32-32", "-o", "out.png"], "'32-32' is not an arrow"),
        (["--arrow=up", "-o", "out.png", "--lang=nl"], "'up' is geen pijl"),
        (["--arrow=" + "32-28 " * 101, "-o", "out.png"], "at most 100 arrows"),
        (["--caption=" + "a" * 301, "-o", "out.png"], "at most 300 characters"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(diagram, tmp_path, arguments, cause):
    (tmp_path / "many.txt").write_text(f"{FEN}\n" * 49)
    finished = diagram(*arguments)
    assert finished.returncode == 2
    assert cause in finished.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["games.pdn", "many.txt"]


def test_typst_is_loaded_only_to_convert():
    code = "import sys, damcore_cli.draughts.diagram; sys.exit('typst' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
