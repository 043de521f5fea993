"""`damcore games`"""

import functools
import json
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from damcore import VARIANTS, Board
from damcore.games import KINDS, Library, Query, Summary, Tally, for_export
from damcore.pdn import format_game
from damcore.variants import INTERNATIONAL
from damcore_support.catalogue import _, joined, ngettext, pgettext
from damcore_support.files import written_whole
from damcore_support.machine import usable_cores

from ..batch import SOME_FAILED, check_outputs, open_bytes
from ..options import count_option, encoding_option, json_option
from ..output import (
    print_file,
    print_json,
    printable,
    progress_bar,
    report_error,
    report_note,
    report_warning,
    say,
)
from . import _options, _pdn_input
from ._games_folder import games_option
from ._options import fen_argument, moves_option, read_board

ROWS_SHOWN = 50
MOST_JOBS = 4  # more would only wait for the one that writes
SECONDS_A_NOTE = 10  # of progress, where there is no bar
MAX_WARNINGS_SHOWN = 20  # of one file

_TREE_COLUMNS = (
    pgettext("tree", "move"),
    pgettext("tree", "games"),
    pgettext("tree", "White won"),
    pgettext("tree", "drawn"),
    pgettext("tree", "Black won"),
)
_FILTERS = (
    click.option("--player", default="", metavar="NAME", help="Any words of the name."),
    click.option(
        "--colour",
        "--color",
        type=click.Choice(["white", "black"], case_sensitive=False),
        help="The player's colour.",
    ),
    click.option("--event", default="", metavar="TEXT", help="Part of the event or the title."),
    click.option("--since", default="", metavar="DATE", help="As 2009, 2009-04 or 2009-04-17."),
    click.option("--until", default="", metavar="DATE", help="Up to and including."),
    click.option(
        "--result", default="", metavar="R", help="2-0, 1-1, 0-2 or *; win or loss of the player."
    ),
    click.option(
        "--kind",
        "kinds",
        type=click.Choice(KINDS, case_sensitive=False),
        multiple=True,
        default=KINDS,
        help="Only games played on the page, studies, or imported games.",
    ),
    click.option(
        "--variant",
        type=_options.VariantName(),
        help="The game.  [default: any; with a position or a pattern, international]",
    ),
    click.option("--either-colour", is_flag=True, help="Also with the colours reversed."),
    click.option("--position", metavar="FEN", help="This position, whatever the order of moves."),
    moves_option,
    click.option("--pattern", metavar="FEN", help="These pieces, whatever else is on the board."),
)
ids_argument = click.argument("ids", metavar="ID...", nargs=-1, required=True)


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    return functools.reduce(lambda inner, option: option(inner), reversed(_FILTERS), command)


@click.group("games")
def command() -> None:
    """Your library of games: the same one as My games on the page.

    \b
    Example:
      damcore games add tournaments/
      damcore games tree --player Meijer --colour black --moves 32-28
    """


@command.command()
@click.argument("paths", metavar="FILE|FOLDER...", nargs=-1, required=True)
@_pdn_input.variant_option
@encoding_option
@games_option
@json_option
def add(
    paths: tuple[str, ...],
    variant: str | None,
    encoding: str | None,
    games: Path | None,
    as_json: bool,
) -> int:
    """Add the games of PDN files (also .gz and .zip) and of folders.

    A game that is there already only gets the notes that it lacks. If interrupted, run it again.

    \b
    Example:
      damcore games add nk2009.pdn archive.zip tournaments/
    """
    warned, shown, said_at = Counter[str](), 0.0, time.monotonic()

    def warn(name: str, warning: Exception) -> None:
        # Which encoding was taken is always said.
        warned[name] += not isinstance(warning, Warning)
        if warned[name] <= MAX_WARNINGS_SHOWN or isinstance(warning, Warning):
            report_warning(joined(", ", [name, warning]))

    def show_progress(tally: Tally, done: float) -> None:
        nonlocal shown, said_at
        advance(100 * (done - shown), _in_words(tally))
        shown = done
        if not sys.stderr.isatty() and time.monotonic() > said_at + SECONDS_A_NOTE:
            report_note(joined(": ", [f"{done:.0%}", _in_words(tally)]))
            said_at = time.monotonic()

    with progress_bar(_("per cent"), 100) as advance:
        tally = _opened(games, may_be_new=True).add(
            [open_bytes(path) if path == "-" else path for path in paths],
            variant=variant,
            encoding=encoding,
            jobs=min(usable_cores(), MOST_JOBS),
            on_problem=lambda name, error: report_error(
                joined(", ", [name, error]) if name else error
            ),
            on_warning=warn,
            on_progress=show_progress,
        )
    for name, count in warned.items():
        if count > MAX_WARNINGS_SHOWN:
            message = _("{name} has {count:,} warnings; `damcore pdn` shows them all")
            report_warning(message.format(name=name, count=count))
    if as_json:
        print_json(asdict(tally))
    else:
        say(_in_words(tally))
    return SOME_FAILED if tally.unreadable else 0


@command.command()
@filter_options
@count_option("--limit", f"At most so many.  [default: all; {ROWS_SHOWN} in the table]", lowest=0)
@click.option("--output", "-o", metavar="OUT", help="Write the games as PDN; - is standard output.")
@games_option
@json_option
def find(
    position: str | None,
    moves: str,
    limit: int | None,
    output: str | None,
    games: Path | None,
    as_json: bool,
    **filters: Any,
) -> None:
    """The games and studies that match, the latest first.

    \b
    Example:
      damcore games find --player "Hein Meijer" --since 2009 -o meijer.pdn
      damcore games find --moves "32-28 19-23 28x19 14x23"
      damcore games find --pattern "W:W26,27,31,36:B16,18,22" --either-colour
    """
    if output == "-" and as_json:
        raise click.UsageError(_("--json and -o - both need standard output; choose one"))
    library, variant = _opened(games), filters["variant"]
    check_outputs([str(library.path)], [output])
    if position is not None or moves:
        filters["position"] = _board(position, moves, variant)
    if limit is None and not (as_json or output):
        limit = ROWS_SHOWN
    found = library.find(Query(**filters), limit=limit)
    shown = found.count if limit is None else min(limit, found.count)
    if output:
        _write(map(format_game, found.games()), output)
    if as_json:
        for each in found:
            print_json(_record(each))
        return
    if shown and not output:
        _print_table(found)
    count = ngettext("{n:,} game", "{n:,} games", found.count)
    if shown < found.count:
        message = _("{games}, of which these are the latest {shown}; --limit gives more")
        count = message.format(games=count, shown=shown)
    (report_note if output else say)(count)


@command.command()
@fen_argument
@filter_options
@games_option
@json_option
def tree(
    fen: tuple[str, ...],
    position: str | None,
    moves: str,
    games: Path | None,
    as_json: bool,
    **filters: Any,
) -> None:
    """The moves that were played in a position, and how those games ended.

    \b
    Example:
      damcore games tree --player Meijer --colour black --moves 32-28
    """
    if fen and position is not None:
        raise click.UsageError(_("give the position once"))
    board = _board(" ".join(fen) if fen else position, moves, filters["variant"])
    found = _opened(games).tree(board, Query(**filters))
    if as_json:
        branches = [each._asdict() | {"move": str(each.move)} for each in found.moves]
        print_json(found._asdict() | {"moves": branches})
        return
    say(found.fen)
    rows = [
        [str(move), f"{count:,}", *(f"{part:,} {part / (sum(ends) or 1):4.0%}" for part in ends)]
        for move, count, *ends in found.moves
    ]
    rows[:0] = [list(map(printable, _TREE_COLUMNS))] * bool(rows)
    for first, *others in _padded(rows, str.rjust):
        say("   ".join([first.strip().ljust(len(first)), *others]))
    say(ngettext("{n:,} game", "{n:,} games", found.games))


@command.command("list")
@click.option("--deleted", is_flag=True, help="What was deleted and can be restored.")
@games_option
@json_option
def list_(deleted: bool, games: Path | None, as_json: bool) -> None:
    """What you played or changed on the page, card matches too, the latest first.

    \b
    Example:
      damcore games list --deleted
    """
    for each in _opened(games).recent(deleted=deleted):
        if as_json:
            print_json(_record(each))
        else:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.changed))
            say(f"{each.id:>32}  {when}  {each.kind:<10} {_name(each)}".rstrip())


@command.command()
@ids_argument
@click.option("--output", "-o", metavar="OUT", default="-", help="[default: standard output]")
@games_option
def export(ids: tuple[str, ...], output: str, games: Path | None) -> None:
    """Games and studies as PDN, or a card match as `klaverjas review` reads it.

    \b
    Example:
      damcore games export 17 | damcore review -
      damcore games export ID | klaverjas review -
    """
    library, texts = _opened(games), []
    check_outputs([str(library.path)], [output])
    for id in ids:
        entry = library.get(id)
        if entry is None:
            raise ValueError(_("the library has nothing with the id {id}", id=id))
        if entry.game:
            texts.append(format_game(for_export(entry.game, entry.title)))
        else:
            texts.append(json.dumps(entry.extra.get("match", entry.extra)) + "\n")
    _write(texts, output)


@command.command()
@ids_argument
@games_option
def delete(ids: tuple[str, ...], games: Path | None) -> None:
    """Delete games, studies or card matches. They can be restored for 30 days.

    \b
    Example:
      damcore games delete 17 18
    """
    with (library := _opened(games)).changing():
        for id in ids:
            library.delete(id)


@command.command()
@ids_argument
@games_option
def restore(ids: tuple[str, ...], games: Path | None) -> None:
    """Bring back what was deleted.

    \b
    Example:
      damcore games restore 17
    """
    with (library := _opened(games)).changing():
        for id in ids:
            library.restore(id)


def _opened(folder: Path | None, may_be_new: bool = False) -> Library:
    library = Library(folder)
    if folder and not may_be_new:
        library.folder.stat()  # a mistyped folder is an error, and not a library without games
    for file in library.damaged_files():
        report_warning(_("{path} is damaged, or from a newer damcore", path=file))
    return library


def _board(fen: str | None, moves: str, variant: str | None) -> Board:
    return read_board(() if fen is None else (fen,), variant or INTERNATIONAL.name, moves=moves)


def _write(texts: Iterable[str], output: str) -> None:
    if output == "-":
        for text in texts:
            print_file(text)
    else:
        with written_whole(output, keep_old=True) as file:
            file.writelines(texts)


def _in_words(tally: Tally) -> str:
    message = _("{added:,} added, {duplicates:,} there already, {unreadable:,} unreadable")
    return message.format(**asdict(tally))


def _record(each: Summary) -> dict[str, object]:
    shown = ("id", "kind", "title", "tags", "variant", "result", "plies")
    place = {} if each.ply is None else {"ply": each.ply, "reversed": each.is_reversed}
    return {name: getattr(each, name) for name in shown} | place


def _name(each: Summary) -> str:
    """The players, in the order in which the result names them, and the title."""
    first = VARIANTS[each.variant or INTERNATIONAL.name].first_to_move
    names = [each.tags.get(str(side), "").strip() for side in (first, first.opponent)]
    players = " - ".join(name or "?" for name in names) * any(names)
    return printable(": ".join(filter(None, [each.title, players])))


def _print_table(found: Iterable[Summary]) -> None:
    rows = [
        (
            each.id,
            printable(each.tags.get("Date", ""))[:20],
            _name(each)[:60],
            each.result or "",
            printable(each.tags.get("Event", ""))[:40],
            "" if each.ply is None else printable(_("after ply {ply}", ply=each.ply)),
        )
        for each in found
    ]
    for cells in _padded(rows, str.ljust):
        say("  ".join(cells).rstrip())


def _padded(rows: Sequence[Sequence[str]], pad: Callable[[str, int], str]) -> list[list[str]]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [list(map(pad, row, widths)) for row in rows]
