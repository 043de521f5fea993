"""The option that names the folder of the user's library."""

from pathlib import Path

import click

games_option = click.option(
    "--games",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where your games, studies and card matches are kept.  [default: in your data folder]",
)
