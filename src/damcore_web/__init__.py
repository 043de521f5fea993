"""The local server and the page behind `damcore play` (docs/play.md). It has no public names."""

__all__: list[str] = []
