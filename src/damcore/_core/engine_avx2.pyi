from .engine_portable import *  # noqa: F403
