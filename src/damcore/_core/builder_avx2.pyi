from .builder_portable import *  # noqa: F403
