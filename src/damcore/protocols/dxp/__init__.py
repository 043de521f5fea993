"""DXP (DamExchange): games against another program, over TCP."""

from ._game import Report
from ._link import Address
from ._messages import PORT as PORT
from ._serve import Series, serve_dxp

__all__ = ["Address", "Report", "Series", "serve_dxp"]
