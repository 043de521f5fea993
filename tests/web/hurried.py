"""The `damcore` command, with much less thinking on the page. served.py runs it."""

import os
from functools import partial

import klaverjas
from damcore_cli.draughts import main
from damcore_support import catalogue
from damcore_web._cards import games
from damcore_web._draughts import play

BUDGETS = {
    games: ["REPLY_SECONDS"],
    play: ["REPLY_SECONDS", "FULL_STRENGTH_SECONDS"],
}

if __name__ == "__main__":
    for module, names in BUDGETS.items():
        for name in names:
            setattr(module, name, getattr(module, name) / 5)
    for name in ("judge", "review"):
        setattr(klaverjas, name, partial(getattr(klaverjas, name), samples=32))
    catalogue.FOLDER = os.environ.get("TEST_CATALOGUES", catalogue.FOLDER)
    catalogue.languages.cache_clear()
    main()
