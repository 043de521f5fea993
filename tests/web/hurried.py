"""The `damcore` command, with much less thinking on the page. served.py runs it."""

import os
from functools import partial, wraps

import klaverjas
from damcore_cli.draughts import main
from damcore_support import catalogue
from damcore_web._app import _ENDPOINTS
from damcore_web._cards import games
from damcore_web._draughts import analysis, play

BUDGETS = {
    games: ["REPLY_SECONDS"],
    play: ["REPLY_SECONDS", "FULL_STRENGTH_SECONDS"],
}


@wraps(analysis.analyse)
def analyse_briefly(asked, *services):
    if asked.seconds == analysis.DEFAULT_SECONDS:
        asked.seconds = 0.3
    return analysis.analyse(asked, *services)


if __name__ == "__main__":
    for module, names in BUDGETS.items():
        for name in names:
            setattr(module, name, getattr(module, name) / 5)
    for name in ("judge", "review"):
        setattr(klaverjas, name, partial(getattr(klaverjas, name), samples=32))
    _ENDPOINTS["draughts/analyse"] = analyse_briefly
    catalogue.FOLDER = os.environ.get("TEST_CATALOGUES", catalogue.FOLDER)
    catalogue.languages.cache_clear()
    main()
