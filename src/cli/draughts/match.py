"""`damcore match`"""

import os
from contextlib import closing
from functools import partial
from typing import Any

import click

from damcore.draws import DRAW_RULES
from damcore.lab.match import (
    DEFAULT_SECONDS,
    MAX_GAMES,
    OPENING_SETS,
    Match,
    Sprt,
    Standing,
    read_engine,
)
from damcore.play import Settings
from damcore.tables import MAX_PIECES
from damcore_support.catalogue import _, joined, listed, ngettext, pgettext

from ..options import Seconds, count_option, encoding_option, json_option
from ..output import print_json, progress_bar, report_note, say
from ..program import INTERRUPTED
from ._lab_files import games_file, games_option, read_positions
from ._options import variant_option
from ._workers import jobs_option, scheduler_option


@click.command("match")
@click.argument("first")
@click.argument("second")
@click.option("-A", "of_first", multiple=True, metavar="NAME=VALUE", help="A setting of FIRST.")
@click.option("-B", "of_second", multiple=True, metavar="NAME=VALUE", help="A setting of SECOND.")
@count_option("--games", "Rounded up to pairs.  [default: 100; with --sprt 100000]", 1, MAX_GAMES)
@click.option("--time", type=Seconds(), help=f"For each move.  [default: {DEFAULT_SECONDS:g}]")
@click.option("--depth", metavar="N", help="For each move.")
@click.option("--nodes", metavar="N", help="For each move.")
@click.option("--clock", metavar="CLOCK", help="Seconds: 60, 60+0.5, or 40/60 for each 40 moves.")
@click.option(
    "--sprt",
    type=float,
    nargs=2,
    metavar="ELO0 ELO1",
    help="Stop once it is clear which of these FIRST's lead is nearer to.",
)
@click.option("--alpha", default=Sprt.alpha, show_default=True, help="Chance of a false ELO1.")
@click.option("--beta", default=Sprt.beta, show_default=True, help="Chance of a false ELO0.")
@games_option
@click.option(
    "--openings",
    "path",
    metavar="FENS|sharp|mild",
    help="Start from these, one FEN a line; or from sharp ones, which draw less; or from mild "
    "ones, which suit long searches.",
)
@count_option("--adjudicate", "End a game that the tables of N pieces settle.", 2, MAX_PIECES)
@click.option("--seed", default=1, show_default=True, help="Picks openings and levels' mistakes.")
@click.option("--timeout", type=Seconds(), help="Patience with a silent engine.  [default: 10]")
@variant_option
@click.option(
    "--draw-rules",
    type=click.Choice(DRAW_RULES, case_sensitive=False),
    default=Settings.draw_rules,
    show_default=True,
    help="Which draw rules apply.",
)
@jobs_option
@scheduler_option
@encoding_option
@json_option
def command(
    first: str,
    second: str,
    of_first: tuple[str, ...],
    of_second: tuple[str, ...],
    games: int | None,
    sprt: tuple[float, float] | None,
    alpha: float,
    beta: float,
    output: str | None,
    path: str | None,
    jobs: int | None,
    scheduler: str | None,
    encoding: str | None,
    as_json: bool,
    **conditions: Any,
) -> int:
    """Play two engines against each other, and tell how much stronger FIRST is.

    \b
    An engine is one of:
      damcore             this engine; with settings: level=5,depth=8
      hub:COMMAND         a program that speaks Hub
      dxp:COMMAND         a program that connects to us over DXP, at {port}
      dxp:HOST:PORT       a running DXP program that listens
      dxp-listen:PORT     a running DXP program that will connect to us

    Each opening is played with both colours. Ctrl-C keeps the finished games.

    \b
    Examples:
      damcore match depth=6 depth=5 --games 200 -o games.pdn
      damcore match weights=new.weights damcore --openings sharp --nodes 4000
      damcore match damcore "hub:./scan hub" -B tt-size=22 --clock 10+0.1
    """
    status = 0
    if path in OPENING_SETS and not os.path.isfile(path):
        conditions["openings"], path = path, None
    elif path is not None:
        rules = conditions["variant"], conditions["draw_rules"]
        positions, status = read_positions(path, *rules, encoding)
        conditions["openings"] = [position.board for position in positions]
    test = Sprt(*sprt, alpha, beta) if sprt else None
    engines = [read_engine(first, of_first), read_engine(second, of_second)]
    games = games or (100_000 if test else 100)
    match = Match(engines[0], engines[1], games=games, sprt=test, **conditions)
    inputs = [path, *(engine.get("weights") for engine in engines)]
    file = games_file(output, " against ".join(match.names), inputs)
    print_result = partial(_print_record if as_json else _print_text, match, test)
    try:
        played = closing(match.play(jobs, scheduler, file))
        with progress_bar(_("Games"), match.games) as advance, played as results:
            for game in results:
                if game.forfeited:
                    message = _("game {number} is forfeited: {detail}")
                    report_note(message.format(number=game.number, detail=game.detail))
                advance(note=_progress_note(match.standing, test))
    except KeyboardInterrupt:
        print_result(interrupted=True)
        return INTERRUPTED
    except (OSError, ValueError):
        if match.standing.games:
            print_result(interrupted=True)
        raise
    print_result(interrupted=False)
    return status


def _progress_note(standing: Standing, sprt: Sprt | None) -> str:
    """Short enough to fit beside the bar in 80 columns."""
    note = f"+{standing.wins} ={standing.draws} -{standing.losses}, Elo {round(standing.elo):+}"
    return note + (f", LLR {sprt.llr(standing.pairs):.2f}" if sprt else "")


def _print_record(match: Match, sprt: Sprt | None, interrupted: bool) -> None:
    standing, has_pairs = match.standing, any(match.standing.pairs)
    counts = ("games", "wins", "draws", "losses", "pairs", "forfeits", "adjudicated")
    test = sprt and {
        "verdict": standing.verdict,
        "llr": round(sprt.llr(standing.pairs), 3),
        "bounds": [round(bound, 3) for bound in sprt.bounds],
    }
    record = {
        "engines": match.names,
        **{name: getattr(standing, name) for name in counts},
        "score": round(standing.score, 4) if standing.games else None,
        "elo": round(standing.elo, 1) if has_pairs else None,
        "elo_95": [round(elo, 1) for elo in standing.elo_interval] if has_pairs else None,
        "seconds": [round(seconds, 3) for seconds in standing.seconds],
        "sprt": test,
        "interrupted": interrupted,
    }
    print_json(record)


def _print_text(match: Match, sprt: Sprt | None, interrupted: bool) -> None:
    standing, games = match.standing, match.standing.games
    title = ngettext(
        "{first} against {second}: {n} game",
        "{first} against {second}: {n} games",
        games,
        first=match.names[0],
        second=match.names[1],
    )
    say(_("{title}, interrupted", title=title) if interrupted else title)
    if not games:
        return
    say(str(standing))
    pairs, (first, second) = joined(", ", standing.pairs), standing.seconds
    say(_("Pairs that scored 0, 1, 2, 3, 4 points: {counts}", counts=pairs))
    say(_("Thinking time: {first:.1f} s and {second:.1f} s", first=first, second=second))
    if any(standing.forfeits):
        say(_("Forfeits: {counts}", counts=listed(standing.forfeits)))
    if standing.adjudicated:
        say(_("Adjudicated: {count}", count=standing.adjudicated))
    if sprt:
        verdict = {
            "H1": _("H1 accepted, {elo1:+g} Elo rather than {elo0:+g}", **vars(sprt)),
            "H0": _("H0 accepted, {elo0:+g} Elo rather than {elo1:+g}", **vars(sprt)),
            None: pgettext("SPRT", "undecided"),
        }[standing.verdict]
        message = _("SPRT: {verdict} (LLR {llr:.2f}, bounds {lower:.2f} and {upper:.2f})")
        lower, upper = sprt.bounds
        say(message.format(verdict=verdict, llr=sprt.llr(standing.pairs), lower=lower, upper=upper))
