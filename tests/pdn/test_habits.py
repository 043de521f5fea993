"""Known games and positions, written in mixtures of habits, give the same or a message."""

import random
import re
from contextlib import suppress

import pytest

from damcore import BLACK, WHITE, Board
from damcore.lab.positions import read_position
from damcore.pdn import format_game, parse_games
from tests.reference import play_randomly

ROUNDS = 400
# {move} is a legal move that was not played, {numbered} has its number, {line} its reply too.
REMARKS = [
    *("Een klassiek begin.", "Sterk gespeeld!", "Wat nu?", "diagram", "(zie diagram 3)"),
    *("A quiet move.", "Un coup solide.", "Ein ruhiger Zug.", "Сильный ход.", "Een rustige zet"),
    *("Zo speelde men al in {year}.", "({year})", "First seen in Paris, {year}."),
    *("{year} was het jaar van deze zet.", "De stand was 1-1.", "It was 19:30 by now."),
    *("Beter was {numbered}.", "Ook {move} is speelbaar.", "Niet {line}, want dat verliest."),
    *("{numbered} was sterker.", "Op {line} volgt niets.", "Sijbrands koos hier {numbered}."),
    *("Theory prefers {line}.", "{move} looks natural.", "Why not {move}?", "(or {move})"),
    *("Mieux valait {numbered}.", "In Betracht kam {line}.", "Заслуживало внимания {numbered}."),
    *("Hij overwoog {move} en zag ervan af.", "Mogelijk: {line}.", "{{beter {line}}}"),
]
SIGNS = ["!", "?!", "!!", "±", " ∞", " +-", "□", " =", " (!)", " $14", "†", " +/-"]


class Column:
    """Writes a game with habits that are drawn once, and remarks that are drawn at each move."""

    def __init__(self, rng):
        self.rng = rng
        self.number = rng.choice(["{}. ", "{}.", "{}) ", "{} ", "{:02}. ", ""])
        self.step, self.cross = rng.choice(["-x", "–x", "-:", "-×", "-х", "--", (" - ", " x ")])
        self.in_digits = rng.random() < 0.15
        self.route = rng.choice(["ends", "ends", "whole", "jumps"])
        self.replies = rng.choice(["{}", "{}", "({})"])
        self.omits = rng.random() < 0.25
        self.after = rng.choice([(" ", " "), (", ", "; "), (" ", "\n"), (" ", ", "), ("\t", "\n")])

    def move(self, move):
        squares = [move.from_square, *move.path]
        hops = [
            squares
            if self.route == "whole" or str(move).count("x") > 1
            else squares[:: len(squares) - 1]
        ]
        if self.route == "jumps" or (self.in_digits and len(hops[0]) > 2):
            hops = [squares[at : at + 2] for at in range(len(squares) - 1)]
        if self.in_digits:
            return " ".join(f"{origin:02}{target:02}" for origin, target in hops)
        return " ".join(
            (self.cross if move.captured else self.step).join(map(str, h)) for h in hops
        )

    def remark(self, board):
        board, number = board.copy(), f"{board.ply // 2 + 1}{'...' if board.ply % 2 else '.'}"
        moves = [board.push(self.rng.choice(board.legal_moves)) for _ in "ab" if board.legal_moves]
        first, *reply = map(str, moves or ["32-28"])
        year = self.rng.choice([1923, 1948, 1972, 1823, 2024, 1721])
        line = " ".join([number, first, *reply])
        text = self.rng.choice(REMARKS)
        return text.format(move=first, numbered=f"{number} {first}", line=line, year=year)

    def game(self, played):
        board, text, rng, interrupted = played.root(), "", self.rng, False
        for ply, move in enumerate(played.move_stack):
            is_reply, is_forced = ply % 2, len(board.legal_moves) == 1
            board.push(move)
            if self.omits and is_reply and is_forced and ply + 1 < played.ply:
                continue
            written = self.move(move) + rng.choice(SIGNS) * (rng.random() < 0.15)
            if not is_reply:
                written = self.number.format(ply // 2 + 1) + written
            elif interrupted and self.number and self.replies == "{}" and rng.random() < 0.7:
                written = f"{ply // 2 + 1}... {written}"
            text += self.replies.format(written) if is_reply else written
            if interrupted := rng.random() < 0.15:
                remark = self.remark(board)
                # Straight after a move, nobody could tell that another one starts a sentence.
                gaps = [". ", "\n", "; ", "\n\n"] + [" ", " "] * (not remark[0].isdigit())
                text += rng.choice(gaps) + remark
                text += rng.choice([" ", " ", "\n", "\n\n"])
            else:
                text += self.after[is_reply]
        return text


def written_games(rounds):
    for seed in range(rounds):
        rng = random.Random(seed)
        played = play_randomly(Board(), rng, rng.randint(4, 24))
        yield played.move_stack, Column(rng).game(played)


def test_a_game_is_read_as_it_was_played_or_gets_a_message():
    read = 0
    for moves, text in written_games(ROUNDS):
        games = list(parse_games(text))
        if not any(game.error or game.warnings for game in games):
            assert [game.moves for game in games] == [moves], text
            kept = set(re.findall(r"\w+", format_game(games[0])))
            assert set(re.findall(r"\b[^\W\d]{3,}\b", text)) <= kept, text
            read += 1
        with suppress(ValueError):
            assert Board().push_line(text) == moves, text
    assert read > 0.8 * ROUNDS


WORDS = [
    ("Wit", "Zwart", "dam op {}", "{} aan zet", " t/m "),
    ("White", "Black", "king on {}", "{} to move", " to "),
    ("Blancs", "Noirs", "dame {}", "Trait aux {}", " à "),
    ("Weiß", "Schwarz", "Dame auf {}", "{} am Zug", " bis "),
    ("Белые", "Чёрные", "дамка {}", "{} начинают и выигрывают", "-"),
]
AROUND = [
    *("{}", "12. {}", "3) {}", "7;{};note", "7\t{}\t4", "Diagram 4: {}", "{} 2-0", "{} 1-1"),
    *("{};0-2", "{} *", "{} # 14", "{};14", "{} 34-29", "{} 1. 34-29", "{} (Weiss 1948)", "{} 5"),
    *('"{}",3', '1,"{}",2-0', "Coup Royal;{}", "{} 1948", "Nr. 8 {} wint"),
]


def listed(squares, comma, dash):
    runs = []
    for square in squares:
        if dash and runs and runs[-1][-1] == square - 1:
            runs[-1][1:] = [square]
        else:
            runs.append([square])
    return comma.join((dash or "").join(map(str, run)) for run in runs)


def written_position(board, rng):
    pieces = board.piece_map()
    men, kings = (
        [[s for s, piece in pieces.items() if piece == (side, king)] for side in (WHITE, BLACK)]
        for king in (False, True)
    )
    if rng.random() < 0.4:
        comma, dash = rng.choice([",", ", "]), rng.choice([None, "-"])
        lists = [
            comma.join([*(f"K{s}" for s in kings[side]), listed(men[side], comma, dash)])
            for side in (WHITE, BLACK)
        ]
        return rng.choice(["{}", '[FEN "{}"]']).format(
            "{}:W{}:B{}".format("WB"[board.turn], *lists)
        )
    *names, king, turn, to = rng.choice(WORDS)
    comma, dash = rng.choice([", ", ",", " ", "/"]), rng.choice([None, "-", "/", to])
    if comma == "/":
        dash = None
    has_counts = rng.random() < 0.3
    sides = [
        names[side]
        + f" ({len(men[side]) + len(kings[side])})" * has_counts
        + ": "
        + ", ".join([listed(men[side], comma, dash), *map(king.format, kings[side])])
        for side in rng.sample([WHITE, BLACK], 2)
    ]
    return ". ".join([*sides, turn.format(names[board.turn])])


@pytest.mark.parametrize("in_a_list", [False, True])
def test_a_position_is_read_as_it_stands_or_gets_a_message(in_a_list):
    read = 0
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        board = Board(play_randomly(Board(), rng, rng.randint(10, 70)).fen())
        text = written_position(board, rng)
        around = rng.choice(AROUND) if in_a_list else "{}"
        with suppress(ValueError):
            found = read_position(around.format(text)).board if in_a_list else Board(text)
            assert found == board, around.format(text)
            read += 1
    assert read > (0.6 if in_a_list else 0.9) * ROUNDS
