from .sparse_portable import *  # noqa: F403
