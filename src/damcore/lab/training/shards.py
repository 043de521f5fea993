"""Self-play, and the files that hold its labelled positions."""

import tempfile
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from ... import VARIANTS, Board, Engine
from ..._core import core
from ..._system.container import read_container, write_container
from ..._weights import WeightsSource
from ...tables import Build

FORMAT_VERSION = 1
KIND = "samples"
MAX_BYTES = 1 << 28
UNFINISHED = 2  # the `result` of a game that was cut short

# As `Sample` in _core/training/game.pxi.
SAMPLE = np.dtype(
    [
        ("own", "<u8"),
        ("opp", "<u8"),
        ("kings", "<u8"),
        ("target", "<f4"),
        ("score", "<i2"),
        ("result", "i1"),
        ("side", "u1"),
    ]
)
Samples = NDArray[np.void]


@dataclass(frozen=True)
class Style:
    """How self-play games go; see `Style` in _core/training/game.pxi."""

    depth: int
    endgame_depth: int
    opening_plies: int = 16
    random_share: float = 0.03
    finished_share: float = 0.2
    decay: float = 0.8
    defence_depth: int = 0
    sharp_share: float = 0
    natural_share: float = 0
    table_pieces: int = 0  # the endgame tables that the games use, and so correct their labels


@dataclass(frozen=True)
class SelfPlay:
    """One job. It carries all it needs, since a cluster's workers may not share our files."""

    number: int
    variant: str
    weights: WeightsSource
    style: Style
    games: int
    seed: int


@cache
def build_tables(variant: str, pieces: int) -> None:
    """Those that this machine lacks."""
    if pieces:
        # The workers of one machine take turns, and all but the first find the work done.
        with FileLock(Path(tempfile.gettempdir(), "damcore-training-tables.lock")):
            Build(pieces, variant=variant).run()


def play(job: SelfPlay) -> tuple[int, bytes]:
    build_tables(job.variant, job.style.table_pieces)  # on a cluster, nobody else could
    engine = Engine(hash_mb=1, weights=job.weights, table_pieces=job.style.table_pieces)
    played = []
    for variant, games in _games_by_start(job).items():
        engine._set_game(Board(variant=variant, draw_rules="fmjd"))
        played.append(core.play_games(engine._searcher, games, job.seed, asdict(job.style)))
    return job.number, b"".join(played)


def _games_by_start(job: SelfPlay) -> dict[str, int]:
    """A game that borrows this network, as Frysk does, gets a third of the games."""
    shares = {
        name: job.games // 3
        for name, variant in VARIANTS.items()
        if variant._network == job.variant != name
    }
    return {job.variant: job.games - sum(shares.values()), **shares}


def write_shard(path: Path, job: SelfPlay, samples: bytes) -> None:
    header = {
        "version": FORMAT_VERSION,
        "fields": SAMPLE.descr,
        "variant": job.variant,
        "games": job.games,
        "seed": job.seed,
        "style": asdict(job.style),
    }
    write_container(path, KIND, header, samples)


def read_shards(paths: Iterable[Path]) -> Samples:
    payloads = [read_container(path, KIND, FORMAT_VERSION, MAX_BYTES)[1] for path in paths]
    return as_samples(b"".join(payloads))


def as_samples(content: bytes) -> Samples:
    return np.frombuffer(content, SAMPLE)


def as_words(samples: Samples) -> NDArray[np.uint64]:
    """Four words a sample: what the compiled layer takes, and much quicker to shuffle."""
    return samples.view(np.uint64).reshape(-1, 4)


def picked(samples: Samples, indices: NDArray[np.integer]) -> Samples:
    return as_words(samples).take(indices, axis=0).view(SAMPLE).ravel()


def piece_counts(samples: Samples) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = np.bitwise_count(samples["own"] | samples["opp"])
    return counts
