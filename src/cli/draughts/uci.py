"""`damcore uci`"""

import click

from damcore.play import Settings
from damcore.protocols import serve_uci

from ._engine_settings import read_settings, serve, setting_options

# As in chess: UCI cannot tell play from analysis, so the book waits to be asked for.
DEFAULTS = Settings(book=False)


@click.command("uci")
@setting_options(defaults=DEFAULTS)
def command(**options: str | None) -> None:
    """Be an engine in the words of the chess protocol UCI.

    The options are the first values of the UCI options.

    \b
    Example:
      damcore uci
      position startpos moves 32-28 19-23
      go movetime 500
    """
    serve(serve_uci, read_settings(options, DEFAULTS))
