"""The training loop: each generation plays, learns, and must pass a match to play the next."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np

from damcore_support.catalogue import _

from ..._system.container import DamagedFileError
from ..._weights import SIMPLE, Scale, save_weights
from ...variants import variant_named
from .._openings import sharp_openings
from ..match import Match, Standing
from ..parallel import Workers
from . import plan
from .calibration import calibrate
from .fitting import fit
from .folder import Folder, Result
from .model import Model
from .parameters import Parameters, grown, new_parameters, quantised, width_of
from .plan import CALIBRATION, GAMES_PER_SHARD, Generation, scaled_plan
from .shards import SelfPlay, Style, as_samples, build_tables, play, read_shards, write_shard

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
        onward = plan.REFINING if folder.recipe.refine else plan.ONWARD
        steps = onward if folder.recipe.origin else plan.FROM_THE_RULES
        has_tables = variant_named(self._variant).has_tables
        self.plan = dict(enumerate(scaled_plan(steps, folder.recipe.effort, has_tables), start=1))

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
        if not best and not self._folder.recipe.origin:
            message = _("no network has passed its gate yet: raise --effort or --generations")
            raise ValueError(message)
        games, style = CALIBRATION
        games = max(20, min(games, round(games * self._folder.recipe.effort)))
        with self._progress("calibrating", games) as advance, Workers(*self._workers) as workers:
            played = []
            jobs = list(self._jobs(0, best, games, style, GAMES_PER_SHARD // 10))
            for job, (_number, samples) in zip(
                jobs, workers.map(play, jobs, ordered=True), strict=True
            ):
                played.append(samples)
                advance(job.games)
        arrays = quantised(self._variant, self._folder.load_parameters(best))
        weights = self._folder.weights(best)
        scale = calibrate(self._variant, weights, as_samples(b"".join(played)), self._rng(0))
        notes = {**vars(self._folder.recipe), "generation": best}
        save_weights(self._folder.network, self._variant, arrays, scale, notes)
        return self._folder.network

    def _best_before(self, generation: int) -> int:
        """The last generation that passed its gate; 0 stands for what the run began with."""
        earlier = self._folder.results[: generation - 1]
        return max((result.generation for result in earlier if result.accepted), default=0)

    def _weights(self, generation: int) -> str:
        is_network = generation or self._folder.recipe.origin
        return str(self._folder.weights(generation)) if is_network else SIMPLE

    def _rng(self, *purpose: int) -> np.random.Generator:
        return np.random.default_rng([self._folder.recipe.seed, len(purpose), *purpose])

    def _jobs(
        self, generation: int, player: int, games: int, style: Style, each: int
    ) -> Iterator[SelfPlay]:
        name = self._weights(player)
        weights = SIMPLE if name == SIMPLE else Path(name).read_bytes()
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
        if style.table_pieces:
            with self._progress(f"tables of {style.table_pieces} pieces", 1):
                build_tables(self._variant, style.table_pieces)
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
        model = Model(self._variant, self._starting_point(generation, rng))
        count = round(step.epochs * (positions + sum(result.positions for result in earlier)))
        with self._progress(f"generation {generation}: learning", count) as advance:
            fit(model, shards, count, step, rng, advance)
        self._folder.save_parameters(generation, model.parameters)
        arrays = quantised(self._variant, model.parameters)
        save_weights(self._folder.weights(generation), self._variant, arrays, Scale(), {})
        return model.loss(read_shards([kept_aside]))

    def _starting_point(self, generation: int, rng: np.random.Generator) -> Parameters:
        recipe = self._folder.recipe
        if generation > 1:
            return self._folder.load_parameters(generation - 1)
        if not recipe.origin:
            return new_parameters(recipe.width or plan.FIRST_WIDTH, rng)
        origin = self._folder.load_parameters(0)
        return grown(origin, recipe.width or width_of(origin), rng)

    def _gate(self, generation: int, step: Generation) -> Standing:
        challenger, holder = map(self._weights, (generation, self._best_before(generation)))
        seed = int(self._rng(generation, 0, 0).integers(2**30))
        openings = sharp_openings(self._variant, "fmjd", seed, judge=challenger)
        match = Match(
            *({"weights": weights, "hash": 1} for weights in (challenger, holder)),
            games=step.gate_games,
            nodes=step.gate_nodes,
            variant=self._variant,
            openings=itertools.islice(openings, (step.gate_games + 1) // 2),
            seed=seed,
        )
        with self._progress(f"generation {generation}: gate", match.games) as advance:
            for _game in match.play(*self._workers):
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
