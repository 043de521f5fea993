"""Talking to other programs: being their engine by Hub or UCI, and driving theirs by Hub.

DXP, in which two programs play each other, is in `damcore.protocols.dxp`.
"""

import sys

from ..play import _settings, _time_control
from ._hub import serve_hub
from ._hub_engine import HubEngine
from ._uci import serve_uci

__all__ = ["HubEngine", "serve_hub", "serve_uci"]

# Pickles of version 0.1.0 name these modules.
sys.modules[f"{__name__}._settings"] = _settings
sys.modules[f"{__name__}._time_control"] = _time_control
