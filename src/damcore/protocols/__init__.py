"""Talking to other programs: being their engine by Hub or UCI, and driving theirs by Hub.

DXP, in which two programs play each other, is in `damcore.protocols.dxp`.
"""

from ._hub import serve_hub
from ._hub_engine import HubEngine
from ._uci import serve_uci

__all__ = ["HubEngine", "serve_hub", "serve_uci"]
