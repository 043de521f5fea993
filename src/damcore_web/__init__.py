"""The local server and the page behind `damcore play` (docs/play.md)."""

from ._server import serve

__all__ = ["serve"]
