"""`damcore play`."""

import threading
import webbrowser
from pathlib import Path

import click

from damcore_support.catalogue import _

from ..output import say
from ._games_folder import games_option

# After the opening move 32-28. Browsers keep the settings by port, so it must stay the same.
DEFAULT_PORT = 3228


@click.command("play")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="The port on this computer; 0 takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@games_option
def command(port: int, no_browser: bool, games: Path | None) -> None:
    """Play dammen, checkers, klaverjas and Klaberjass in your browser, with a coach.

    The page is served to this computer only. Ctrl-C stops the server; your games are
    there again when you start it next.

    \b
    Example:
      damcore play --port 8000
    """
    from damcore_web import serve

    def announce(address: str) -> None:
        say(_("Play at {address} (Ctrl-C to stop)", address=address))
        if not no_browser:
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    serve(port, games, announce)
