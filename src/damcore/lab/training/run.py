"""The training loop: each generation plays, learns, and must pass a match to play the next."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np

from ..._system.container import DamagedFileError
from ..._weights import SIMPLE, Scale, save_weights
from ..match import Match, Standing
from ..parallel import Workers
from .calibration import calibrate
from .fitting import fit
from .folder import Folder, Result
from .model import Model, new_parameters
from .plan import CALIBRATION, GAMES_PER_SHARD, GATE_NODES, Generation, scaled_plan
from .shards import SelfPlay, Style, as_samples, play, read_shards, write_shard

__all__ = ["Run"]

# Called with a description and a total; yields a function that takes the steps done.
Progress = Callable[[str, float], AbstractContextManager[Callable[[int], object]]]


class Run:
    def __init__(
        self, folder: Folder, progress: Progress, jobs: int | None, scheduler: str | None
    ) -> None:
        self._folder = folder
        self._variant = folder.recipe.variant
        self._progress = progress
        self._workers = jobs, scheduler
        self.plan = dict(enumerate(scaled_plan(folder.recipe.effort), start=1))

    def generations(self, last: int) -> Iterator[Result]:
        """Train those up to `last` that are not done yet."""
        for number in range(len(self._folder.results) + 1, min(last, len(self.plan)) + 1):
            step = self.plan[number]
            # Also for the earlier generations that it learns from, in case a shard was lost.
            for source in range(max(1, number - step.window + 1), number + 1):
                positions = self._self_play(source)
            loss = self._learn(number, step, positions)
            gate = self._gate(number, step)
            low, high = gate.elo_interval
            # The gate is too short to prove a small gain, so it stops only what is clearly worse.
            accepted = high >= 0
            self._folder.add(
                Result(number, step.games, positions, loss, gate.elo, (low, high), accepted)
            )
            yield self._folder.results[-1]

    def finish(self) -> Path:
        """Write the best network, with a scale fitted on games that it plays to the end."""
        best = self._best_before(len(self.plan) + 1)
        if not best:
            raise ValueError("no network has passed its gate yet: raise --effort or --generations")
        games, style = CALIBRATION
        games = max(20, min(games, round(games * self._folder.recipe.effort)))
        with self._progress("calibrating", games) as advance, Workers(*self._workers) as workers:
            played = []
            jobs = list(self._jobs(0, best, games, style, GAMES_PER_SHARD // 10))
            for job, (_, samples) in zip(jobs, workers.map(play, jobs, ordered=True), strict=True):
                played.append(samples)
                advance(job.games)
        weights = self._folder.weights(best)
        scale = calibrate(self._variant, weights, as_samples(b"".join(played)), self._rng(0))
        model = Model(self._variant, self._folder.load_parameters(best))
        notes = {**vars(self._folder.recipe), "generation": best}
        save_weights(self._folder.network, self._variant, model.quantised(), scale, notes)
        return self._folder.network

    def _best_before(self, generation: int) -> int:
        """The last generation that passed its gate; 0 stands for the simple evaluation."""
        earlier = self._folder.results[: generation - 1]
        return max((result.generation for result in earlier if result.accepted), default=0)

    def _weights(self, generation: int) -> str:
        return str(self._folder.weights(generation)) if generation else SIMPLE

    def _rng(self, *purpose: int) -> np.random.Generator:
        return np.random.default_rng([self._folder.recipe.seed, len(purpose), *purpose])

    def _jobs(
        self, generation: int, player: int, games: int, style: Style, each: int
    ) -> Iterator[SelfPlay]:
        weights = self._folder.weights(player).read_bytes() if player else SIMPLE
        for number, share in enumerate(_shares(games, each)):
            seed = int(self._rng(generation, number).integers(2**63))
            yield SelfPlay(number, self._variant, weights, style, share, seed)

    def _shards(self, generation: int) -> list[Path]:
        shares = _shares(self.plan[generation].games, GAMES_PER_SHARD)
        return [self._folder.shard(generation, number) for number in range(len(shares))]

    def _self_play(self, generation: int) -> int:
        """Fill in the shards that are missing or damaged; returns the number of positions."""
        games, style = self.plan[generation].games, self.plan[generation].style
        player = self._best_before(generation)
        jobs = list(self._jobs(generation, player, games, style, GAMES_PER_SHARD))
        paths = self._shards(generation)
        with self._progress(f"generation {generation}: games", games) as advance:
            missing = [job for job in jobs if not _is_whole(paths[job.number])]
            advance(games - sum(job.games for job in missing))
            if missing:
                with Workers(*self._workers) as workers:
                    for number, samples in workers.map(play, missing):
                        write_shard(paths[number], jobs[number], samples)
                        advance(jobs[number].games)
        return sum(len(read_shards([path])) for path in paths)

    def _learn(self, generation: int, step: Generation, positions: int) -> float:
        """Train on from the generation before; returns the loss on a shard that is kept aside."""
        rng = self._rng(generation)
        earlier = self._folder.results[max(0, generation - step.window) :]
        kept_aside, *shards = self._shards(generation)
        shards += [path for result in earlier for path in self._shards(result.generation)]
        if generation > 1 and self.plan[generation - 1].width == step.width:
            model = Model(self._variant, self._folder.load_parameters(generation - 1))
        else:
            model = Model(self._variant, new_parameters(step.width, rng))
        count = round(step.epochs * (positions + sum(result.positions for result in earlier)))
        with self._progress(f"generation {generation}: learning", count) as advance:
            fit(model, shards, count, step.rate, rng, advance)
        self._folder.save_parameters(generation, model.parameters)
        save_weights(
            self._folder.weights(generation), self._variant, model.quantised(), Scale(), {}
        )
        return model.loss(read_shards([kept_aside]))

    def _gate(self, generation: int, step: Generation) -> Standing:
        challenger, holder = map(self._weights, (generation, self._best_before(generation)))
        match = Match(
            *({"weights": weights, "hash": 1} for weights in (challenger, holder)),
            games=step.gate_games,
            nodes=GATE_NODES,
            variant=self._variant,
            seed=int(self._rng(generation, 0, 0).integers(2**30)),
        )
        with self._progress(f"generation {generation}: gate", match.games) as advance:
            for _ in match.play(*self._workers):
                advance(1)
        return match.standing


def _shares(games: int, each: int) -> list[int]:
    """The games of each job. There are at least two, since one shard is kept aside."""
    jobs = max(2, -(-games // each))
    return [(games + number) // jobs for number in range(jobs)]


def _is_whole(shard: Path) -> bool:
    try:
        read_shards([shard])
    except DamagedFileError:
        return False
    return True
