"""The command-line programs. Installed as `damcore_cli`, so imports inside it are relative."""

import atexit
import gc

# Searching for cycles among the modules being imported, and again at exit, took a tenth of a
# short command's time.
gc.set_threshold(50_000)
atexit.register(gc.freeze)
