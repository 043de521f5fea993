"""Options that several Klaberjass commands take."""

import click

ten_low_option = click.option(
    "--ten-low", is_flag=True, help="The ten ranks in its natural place, not next to the ace."
)
