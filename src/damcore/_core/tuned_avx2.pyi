from .portable import *  # noqa: F403
