"""Matches between two engines."""

import itertools
import random
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Literal

from damcore_support import checks
from damcore_support.catalogue import _
from damcore_support.interrupts import uninterrupted

from ..board import Board
from ..play._clock import TimeControl
from ..play._settings import Settings
from ..tables._probe import Adjudicator
from ..variants import INTERNATIONAL
from . import _statistics
from ._entrants import Description, DxpEntrant, make_entrant, read_engine
from ._game import PATIENCE, Game, Pairing, play_game
from ._openings import LEADS, balanced_openings, sharp_openings
from ._statistics import Sprt
from .games_file import GamesFile
from .parallel import Workers

__all__ = ["Game", "Match", "Sprt", "Standing", "read_engine"]

DEFAULT_SECONDS = 0.01
OPENING_SETS = tuple(LEADS)
MAX_GAMES = 10_000_000


class Standing:
    """A match so far, seen from the first engine. Elo and the SPRT count whole pairs only."""

    def __init__(self, sprt: Sprt | None = None) -> None:
        self.wins = self.draws = self.losses = 0
        # Games that the first engine forfeited, and the second.
        self.forfeits = [0, 0]
        # Their thinking time.
        self.seconds = [0.0, 0.0]
        # Games that the arbiter ended before the rules did.
        self.adjudicated = 0
        # How many pairs scored 0, 1/4, 1/2, 3/4 and 1.
        self.pairs = [0] * len(_statistics.PAIR_SCORES)
        # Of the SPRT: "H1", "H0" or None.
        self.verdict: str | None = None
        self._sprt = sprt
        self._half_pairs: dict[int, float] = {}

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    @property
    def elo(self) -> float:
        return _statistics.elo_of(_statistics.mean_score(self.pairs))

    @property
    def elo_interval(self) -> tuple[float, float]:
        """95%."""
        return _statistics.elo_interval(self.pairs)

    def _add(self, game: Game) -> None:
        self.wins += game.score == 1
        self.draws += game.score == 0.5
        self.losses += game.score == 0
        self.forfeits[game.score == 1] += game.forfeited
        self.adjudicated += game.reason == "adjudication"
        for engine, seconds in enumerate(game.seconds[:: 1 if game.number % 2 else -1]):
            self.seconds[engine] += seconds
        pair = (game.number + 1) // 2
        if pair not in self._half_pairs:
            self._half_pairs[pair] = game.score
            return
        self.pairs[round(2 * (self._half_pairs.pop(pair) + game.score))] += 1
        if self._sprt:
            self.verdict = self._sprt.verdict(self.pairs)

    def __str__(self) -> str:
        counts = {"wins": self.wins, "draws": self.draws, "losses": self.losses}
        text = _("+{wins} ={draws} -{losses} ({score:.1%})", score=self.score, **counts)
        if any(self.pairs):
            low, high = map(round, self.elo_interval)
            message = _("{score}, Elo {elo:+} (95%: {low:+} to {high:+})")
            text = message.format(score=text, elo=round(self.elo), low=low, high=high)
        return text


class Match:
    """Plays each opening with both colours, until `games` are played or `sprt` has decided.

    An engine is described by text ("level=5,depth=8", "hub:scan hub") or by a mapping of the same
    ({"level": 5}, {"engine": "hub:scan hub", "book": False}). The limits are seconds, plies or
    nodes a move, or a clock such as "60+0.5"; an engine's own limits replace them.

    The openings are level unless others are given. From "sharp" ones far fewer games are drawn,
    so a difference in strength shows much sooner; "mild" ones do that for long searches. With
    `adjudicate`, a game ends once the endgame tables of up to so many pieces make its result
    certain.
    """

    def __init__(
        self,
        first: Description,
        second: Description,
        *,
        games: int = 100,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        clock: str | None = None,
        variant: str = INTERNATIONAL.name,
        draw_rules: str = Settings.draw_rules,
        openings: Iterable[Board] | Literal["sharp", "mild"] | None = None,
        sprt: Sprt | None = None,
        seed: int = 1,
        timeout: float | None = None,
        adjudicate: int | None = None,
    ) -> None:
        self._start = Board(None, variant, draw_rules)
        control = TimeControl.read({"time": time, "depth": depth, "nodes": nodes, "clock": clock})
        if control == TimeControl():
            control = TimeControl.read({"time": DEFAULT_SECONDS})
        one, other = (make_entrant(engine, control, self._start) for engine in (first, second))
        if one.name == other.name:
            one.name, other.name = f"{one.name} (1)", f"{other.name} (2)"
        games = checks.whole_number("games", games, 1, MAX_GAMES)
        self.games = games + games % 2
        self._openings: Callable[[], Iterator[Board]]
        terms = self._start.variant, self._start.draw_rules, seed
        if openings is None:
            self._openings = partial(balanced_openings, *terms)
        elif isinstance(openings, str) and openings in LEADS:
            self._openings = partial(sharp_openings, *terms, kind=openings)
        elif isinstance(openings, str):
            message = _('openings are boards, "sharp" or "mild", not {openings}')
            raise ValueError(message.format(openings=checks.quoted(openings)))
        elif boards := list(map(self._under_match_rules, openings)):
            self._openings = partial(itertools.cycle, boards)
        else:
            raise ValueError(_("there are no openings"))
        if adjudicate is not None:
            Adjudicator(variant, adjudicate)  # missing tables must not wait for the first game
        self._seed, self._adjudicate = seed, adjudicate or 0
        self._timeout = None if timeout is None else checks.seconds("timeout", timeout)
        self._entrants, self.names = (one, other), (one.name, other.name)
        self._sprt = sprt
        self.standing = Standing(sprt)

    def play(
        self, jobs: int | None = None, scheduler: str | None = None, file: GamesFile | None = None
    ) -> Generator[Game, None, None]:
        """The games as they finish, with `standing` up to date. See `Workers` for `jobs`.

        `file` gets every game that `standing` counts, however the match ends.
        """
        self.standing = Standing(self._sprt)
        with ExitStack() as stack:
            if file:
                stack.enter_context(file)
            for entrant in self._entrants:
                if isinstance(entrant, DxpEntrant) and not entrant.command:
                    if scheduler is not None or (jobs or 1) > 1:
                        message = _("{name} can play only here, one game at a time")
                        raise ValueError(message.format(name=entrant.name))
                    jobs = 1
                    stack.enter_context(entrant.connected(self._timeout or PATIENCE))
            workers = stack.enter_context(Workers(jobs, scheduler))
            for game in workers.map(play_game, self._pairings()):
                with uninterrupted():
                    self.standing._add(game)
                    if file:
                        file.add(game)
                yield game
                if self.standing.verdict:
                    return

    def run(self, jobs: int | None = None, scheduler: str | None = None) -> Standing:
        """Play the whole match."""
        for _game in self.play(jobs, scheduler):
            pass
        return self.standing

    def _pairings(self) -> Iterator[Pairing]:
        chance, openings = random.Random(self._seed), self._openings()
        for number, opening in zip(range(1, self.games, 2), openings, strict=False):
            for offset, (white, black) in enumerate(itertools.permutations(self._entrants)):
                conditions = chance.randrange(1, 2**30), self._timeout, self._adjudicate
                yield Pairing(number + offset, opening, white, black, *conditions)

    def _under_match_rules(self, opening: Board) -> Board:
        """The same game under the rules of this match."""
        if opening.variant != self._start.variant:
            message = _("the opening {fen} is of the variant {variant}")
            raise ValueError(message.format(fen=opening.fen(), variant=opening.variant))
        board = Board(opening.root().fen(), opening.variant, self._start.draw_rules)
        for move in opening.move_stack:
            board.push(move)
        if board.is_game_over():
            raise ValueError(_("the opening {fen} is a finished game", fen=board.fen()))
        return board
