"""DXP (DamExchange): games against another program, over TCP."""

from ._game import Report
from ._link import Address
from ._messages import PORT
from ._serve import Series, serve_dxp

__all__ = ["PORT", "Address", "Report", "Series", "serve_dxp"]
