"""The file that holds the playout policy's weights."""

import sys
from array import array
from pathlib import Path

from .._core import POLICY_SHAPE, Policy

SHIPPED = Path(__file__).parents[1] / "data" / "policy.bin"
HEADER = b"klaverjas policy, version 2, %d x %d little-endian int16\n" % POLICY_SHAPE


def read_policy(path: Path = SHIPPED) -> Policy:
    content = path.read_bytes()
    if not content.startswith(HEADER):
        raise ValueError(f"{path} does not start with {HEADER.decode().strip()!r}")
    weights = array("h", content.removeprefix(HEADER))
    if sys.byteorder == "big":
        weights.byteswap()
    return Policy(weights.tobytes())
