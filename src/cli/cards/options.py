"""Options that the commands of both card games take."""

import sys
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from klaverjas.limits import DEFAULT_SECONDS, LEVELS, MAX_SAMPLES, MAX_THREADS, Limits, parse_level

from ..options import Seconds, count_option, json_option, language_option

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


def stacked(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def limits(default_seconds: float | None, default: str = "") -> Callable[[Command], Command]:
    """--time, --samples, --threads and --seed; `take_limits` collects them.

    Without `default_seconds` the library decides, and `default` tells the user how.
    """

    def default_time(ctx: click.Context, _option: object, time: float | None) -> float | None:
        return default_seconds if time is None and ctx.params["samples"] is None else time

    time = f"The most for each decision.  [default: {default or default_seconds}]"
    samples = "Sampled deals for each decision, instead of a time."
    return stacked(
        click.option("--time", type=Seconds(), callback=default_time, help=time),
        count_option("--samples", samples, 1, MAX_SAMPLES, is_eager=True),
        count_option("--threads", "How many think.  [default: one per core]", 1, MAX_THREADS),
        click.option("--seed", type=int, metavar="N", help="Fixes everything that is random."),
    )


def take_limits(options: dict[str, Any]) -> Limits:
    """Moves the values of `limits` out of a command's keyword arguments."""
    time, samples, threads, seed = map(options.pop, ("time", "samples", "threads", "seed"))
    return Limits(time=time, samples=samples, threads=threads, seed=seed)


def contest(default_seconds: float) -> Callable[[Command], Command]:
    jobs = "Pairs played at a time, each on one thread.  [default: one per core]"
    return stacked(
        click.argument("first", type=LevelOrFunction(), metavar="A"),
        click.argument("second", type=LevelOrFunction(), default="full", metavar="[B]"),
        count_option("--pairs", "Deals to play, each twice.", default=100),
        click.option("-o", "--output", metavar="FILE", help="Add every deal to this file as JSON."),
        count_option("--jobs", jobs, 1, MAX_THREADS),
        limits(default_seconds),
        json_option,
    )


coach = stacked(limits(None, "until the verdicts are settled"), language_option, json_option)
view = stacked(
    click.option("--seat", default="S", show_default=True, metavar="SEAT", help="Where you sit."),
    click.option(
        "--hand", required=True, metavar="CARDS", help="As dealt, or what you still hold."
    ),
    click.option("--played", default="", metavar="CARDS", help="Every card so far, in order."),
)
play = stacked(
    click.option("--level", type=Level(), help="How well the other side plays.  [default: full]"),
    click.option("--save", "path", metavar="FILE", help="Keep the match here, or go on with it."),
    click.option("--new", is_flag=True, help="Start a new match, even if the last is unfinished."),
    limits(None, f"{DEFAULT_SECONDS}, and for a hint as in advise"),
)
ten_low = click.option(
    "--ten-low", is_flag=True, help="The ten ranks in its natural place, not next to the ace."
)
