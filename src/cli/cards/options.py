"""Options that the commands of both card games take."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from klaverjas.limits import DEFAULT_SECONDS, LEVELS, MAX_SAMPLES, MAX_THREADS, Limits, parse_level

from ..options import Seconds

Command = TypeVar("Command", bound=Callable[..., Any])


class Level(click.Choice):  # type: ignore[type-arg, unused-ignore]
    """The name of a computer player; the rule-based one also answers to "café"."""

    def __init__(self) -> None:
        super().__init__(LEVELS)

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return parse_level(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)


class LevelOrFunction(Level):
    """Also a function of the user's, as module:function or file.py:function."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        module, colon, function = value.strip().rpartition(":")
        if not colon:
            return super().convert(value, param, ctx)
        folder = Path.cwd()
        if module.endswith(".py"):
            folder, module = Path(module).absolute().parent, Path(module).stem
        sys.path.insert(0, str(folder))
        return f"{module}:{function}"


def limit_options(default_seconds: float | None, default: str = "") -> Callable[[Command], Command]:
    """--time, --samples, --threads and --seed; `take_limits` collects them.

    Without `default_seconds` the library decides, and `default` tells the user how.
    """

    def default_time(
        ctx: click.Context, _option: click.Parameter, time: float | None
    ) -> float | None:
        return default_seconds if time is None and ctx.params["samples"] is None else time

    options = (
        click.option(
            "--time",
            type=Seconds(),
            callback=default_time,
            help=f"The most for each decision.  [default: {default or default_seconds}]",
        ),
        click.option(
            "--samples",
            type=click.IntRange(1, MAX_SAMPLES),
            metavar="N",
            is_eager=True,
            help="Sampled deals for each decision, instead of a time.",
        ),
        click.option(
            "--threads",
            type=click.IntRange(1, MAX_THREADS),
            metavar="N",
            help="How many threads think.  [default: one per core]",
        ),
        click.option("--seed", type=int, metavar="N", help="Fixes everything that is random."),
    )

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def take_limits(options: dict[str, Any]) -> Limits:
    """Moves the values of `limit_options` out of a command's keyword arguments."""
    return Limits(
        time=options.pop("time"),
        samples=options.pop("samples"),
        threads=options.pop("threads"),
        seed=options.pop("seed"),
    )


coach_options = limit_options(None, "until the verdicts are settled")
play_options = limit_options(None, f"{DEFAULT_SECONDS}, and for a hint as in advise")
hand_option = click.option(
    "--hand", required=True, metavar="CARDS", help="Your cards: as dealt, or those still in hand."
)
played_option = click.option(
    "--played", default="", metavar="CARDS", help="Every card played so far, in order."
)
seat_option = click.option(
    "--seat", default="S", show_default=True, metavar="SEAT", help="Where you sit."
)
pairs_option = click.option(
    "--pairs",
    type=click.IntRange(1),
    default=100,
    show_default=True,
    metavar="N",
    help="Deals to play, each twice.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, MAX_THREADS),
    metavar="N",
    help="Pairs played at a time, each on one thread.  [default: one per core]",
)
output_option = click.option(
    "-o", "--output", metavar="FILE", help="Add every deal to this file, as a line of JSON."
)
level_option = click.option(
    "--level", type=Level(), help="How well the other side plays.  [default: full]"
)
save_option = click.option(
    "--save",
    "path",
    metavar="FILE",
    help="Keep the match in this file, and go on with it if it exists.",
)
new_option = click.option(
    "--new", is_flag=True, help="Start a new match, even if the last one is not finished."
)
ten_low_option = click.option(
    "--ten-low", is_flag=True, help="The ten ranks in its natural place, not next to the ace."
)
