"""The players of a contest: levels, and the user's own functions, which may fail."""

import pkgutil
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from damcore_support.catalogue import _
from damcore_support.checks import quoted

from .._errors import IllegalChoiceError, IllegalPlayError, PlayerError
from ..limits import Limits, parse_level

# A level, a function from a view to a choice, or the name of one as "module:function".
Player = str | Callable[[Any], str]


@dataclass(frozen=True)
class Contestant:
    """`choose` is the game's own, for a player that is a level."""

    player: Player
    choose: Callable[..., str]

    def __post_init__(self) -> None:
        if self.is_named:
            _function_named(str(self.player))
        elif not callable(self.player):
            parse_level(self.player)

    @property
    def is_named(self) -> bool:
        """Only then can another process find the function."""
        return isinstance(self.player, str) and ":" in self.player

    @property
    def name(self) -> str:
        if isinstance(self.player, str):
            return self.player if self.is_named else parse_level(self.player)
        return getattr(self.player, "__name__", quoted(self.player))

    def take_turn(
        self,
        view: Any,
        limits: Limits,
        play: Callable[[str], None],
        describe: Callable[[], dict[str, Any]],
    ) -> None:
        """Hands its choice to `play`. `describe` gives the deal, to report a failure with."""
        if isinstance(self.player, str) and not self.is_named:
            play(self.choose(view, self.player, **limits))
            return
        function = _function_named(self.player) if isinstance(self.player, str) else self.player
        try:
            choice = function(view)
        except (Exception, SystemExit) as error:
            problem = _(
                "{player} as {seat} raised {error}",
                player=self.name,
                seat=view.seat,
                error=_summary(error),
            )
            raise PlayerError(problem, describe()) from error
        try:
            play(choice)
        except ValueError as error:
            problem = _(
                "{player} as {seat} made an illegal choice: {error}",
                player=self.name,
                seat=view.seat,
                error=error,
            )
            if isinstance(error, IllegalPlayError):
                raise IllegalChoiceError(problem, describe()).because(error) from error
            raise PlayerError(problem, describe()) from error


def _function_named(name: str) -> Callable[[Any], str]:
    try:
        function: Callable[[Any], str] = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise ValueError(
            _(
                "cannot load {name}: {kind}: {error}",
                name=quoted(name),
                kind=type(error).__name__,
                error=error,
            )
        ) from error
    if not callable(function):
        raise ValueError(_("{name} is no function; write module:function", name=quoted(name)))
    return function


def _summary(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
