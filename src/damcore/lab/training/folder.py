"""The folder of a training run. Every file appears whole, so a run may be killed at any moment."""

import io
import json
import shlex
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path

import numpy as np

from damcore_support.catalogue import _, listed
from damcore_support.files import written_whole

from ..._system.container import DamagedFileError, read_container, write_container
from ..._weights import Weights, load_weights, save_weights, weights_for
from ...variants import VARIANTS
from .parameters import Parameters, quantised, restored, width_of

FORMAT_VERSION = 3  # from 2 a run may go on from a network, and from 3 it may refine one
WIDTHS = range(128, 1025, 128)
MAX_CHECKPOINT_BYTES = 1 << 26


@dataclass(frozen=True)
class Recipe:
    variant: str
    seed: int
    effort: float
    origin: str = ""  # the SHA-256 of the weights that it goes on from
    width: int = 0  # of the first layer; 0 for the usual one, or that of those weights
    refine: bool = False  # those weights, with deeper games

    @property
    def options(self) -> str:
        return (
            f"--variant {self.variant} --seed {self.seed} --effort {self.effort}"
            + f" --width {self.width}" * bool(self.width)
            + " --refine" * self.refine
        )


@dataclass(frozen=True)
class Result:
    """Of one generation."""

    generation: int
    games: int
    positions: int
    loss: float  # on games that it did not learn from
    elo: float  # against the best before it
    elo_interval: tuple[float, float]
    accepted: bool


class Folder:
    """`origin` is a weights file to go on from. The folder keeps a copy; it is generation 0."""

    def __init__(self, path: Path, recipe: Recipe, origin: Path | None = None) -> None:
        if recipe.width and recipe.width not in WIDTHS:
            raise ValueError(_("the width must be {widths}", widths=listed(WIDTHS, either=True)))
        if recipe.refine and not origin:
            raise ValueError(_("--refine needs a network: name it with --from"))
        if origin == Path("shipped"):
            origin = Path(weights_for(recipe.variant, None).name)
        start = _checked_origin(origin, recipe) if origin else None
        content = origin.read_bytes() if origin else b""
        self.path = path
        self.recipe = replace(recipe, origin=sha256(content).hexdigest()) if origin else recipe
        self.results: list[Result] = []
        self.network = path / f"{recipe.variant}.weights"
        self.curve = path / "learning-curve.png"
        self._origin = path / "origin.weights"
        self._record = path / "run.json"
        if self._record.exists():
            self._resume()
        elif path.exists() and any(not p.name.startswith(".") for p in path.iterdir()):
            message = _("{path} holds other files: name a new folder, or that of a run")
            raise ValueError(message.format(path=path))
        else:
            path.mkdir(parents=True, exist_ok=True)
            self._save()
        if start:
            with written_whole(self._origin, "wb") as file:
                file.write(content)
            arrays = quantised(recipe.variant, restored(start.arrays))
            save_weights(self.weights(0), recipe.variant, arrays, start.scale, {})

    def shard(self, generation: int, number: int) -> Path:
        return self._of(generation) / f"{number:05}.samples"

    def weights(self, generation: int) -> Path:
        return self._of(generation) / "network.weights"

    def add(self, result: Result) -> None:
        self.results.append(result)
        self._save()

    def save_parameters(self, generation: int, parameters: Parameters) -> None:
        packed = io.BytesIO()
        np.savez(packed, allow_pickle=False, **parameters)
        header = {"version": FORMAT_VERSION, "payload": "npz", "arrays": list(parameters)}
        write_container(self._checkpoint(generation), "checkpoint", header, packed.getvalue())

    def load_parameters(self, generation: int) -> Parameters:
        if generation == 0:
            return restored(load_weights(self.weights(0)).arrays)
        path = self._checkpoint(generation)
        payload = read_container(path, "checkpoint", FORMAT_VERSION, MAX_CHECKPOINT_BYTES)[1]
        return dict(np.load(io.BytesIO(payload)))

    def _checkpoint(self, generation: int) -> Path:
        return self._of(generation) / "network.checkpoint"

    def _of(self, generation: int) -> Path:
        folder = self.path / f"generation-{generation:02}"
        folder.mkdir(exist_ok=True)
        return folder

    def _save(self) -> None:
        record = {
            "format": "damcore training run",
            "version": FORMAT_VERSION,
            "recipe": asdict(self.recipe),
            "results": list(map(asdict, self.results)),
        }
        with written_whole(self._record) as file:
            json.dump(record, file, indent=1)

    def _resume(self) -> None:
        try:
            record = json.loads(self._record.read_bytes())
            is_newer = record["version"] > FORMAT_VERSION
            if not is_newer:
                began_as = Recipe(**record["recipe"])
                self.results = [Result(**result) for result in record["results"]]
        except (ValueError, TypeError, KeyError, RecursionError):
            message = _("{path} is not the record of a training run", path=self._record)
            raise DamagedFileError(message) from None
        if is_newer:
            message = _("{path} has a newer format: upgrade damcore", path=self._record)
            raise DamagedFileError(message)
        if began_as != self.recipe:
            options = f"{began_as.options} --from {shlex.quote(str(self._origin))}"
            if not began_as.origin:
                options = _("{options}, without --from", options=began_as.options)
            message = _("{path} holds another run; to resume it, give {options}")
            raise ValueError(message.format(path=self.path, options=options))


def _checked_origin(path: Path, recipe: Recipe) -> Weights:
    """The network of any game on the same board will do for a start."""
    weights = load_weights(path)
    if weights.variant and VARIANTS[weights.variant].size != VARIANTS[recipe.variant].size:
        raise weights.not_for(recipe.variant)
    width = width_of(restored(weights.arrays))
    if 0 < recipe.width < width:
        message = _("{path} is {width} wide already, and a network cannot be narrowed")
        raise ValueError(message.format(path=path, width=width))
    return weights
