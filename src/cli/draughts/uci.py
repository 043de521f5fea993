"""`damcore uci`"""

import click

from damcore.protocols._uci import Uci

from ._engine_settings import read_settings, serve, setting_options


@click.command("uci")
@setting_options()
def command(**options: str | None) -> None:
    """Be an engine in the words of the chess protocol UCI.

    The options are the first values of the UCI options.

    \b
    Example:
      damcore uci
      position startpos moves 32-28 19-23
      go movetime 500
    """
    serve(Uci, read_settings(options))
