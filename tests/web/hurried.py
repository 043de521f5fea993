"""The `damcore` command, with much less thinking on the page. served.py runs it."""

import asyncio
import os
from functools import partial, wraps

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response

import klaverjas
from damcore.coach.judging import searches
from damcore_cli.draughts import main
from damcore_support import catalogue
from damcore_web import _app, _thinking
from damcore_web._cards import games
from damcore_web._draughts import analysis, play

BUDGETS = {
    games: ["REPLY_SECONDS"],
    play: ["REPLY_SECONDS", "FULL_STRENGTH_SECONDS"],
    _thinking: ["_HANDOVER_SECONDS"],
}


@wraps(analysis.analyse)
def analyse_briefly(asked, *services):
    if asked.seconds == analysis.DEFAULT_SECONDS:
        asked.seconds = 0.3
    return analysis.analyse(asked, *services)


class CachingGuard(_app.Guard):
    """A browser may keep the scripts and styles, or each load would ask for a hundred files."""

    async def __call__(self, scope, receive, send):
        async def send_lasting(message):
            if message.get("status") == 200:
                MutableHeaders(scope=message)["Cache-Control"] = "max-age=3600"
            await send(message)

        is_kept = Headers(scope=scope).get("Sec-Fetch-Dest") in ("script", "style")
        await super().__call__(scope, receive, send_lasting if is_kept else send)


class SettlingGuard(CachingGuard):
    """Answers /settled once the earlier requests have ended, also those that nobody waits for."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.under_way = set()

    async def __call__(self, scope, receive, send):
        if scope.get("path") == "/settled":
            await asyncio.gather(*(end.wait() for end in self.under_way))
            await Response(status_code=204)(scope, receive, send)
            return
        self.under_way.add(end := asyncio.Event())
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.under_way.remove(end)
            end.set()


if __name__ == "__main__":
    for module, names in BUDGETS.items():
        for name in names:
            setattr(module, name, getattr(module, name) / 5)
    for name in ("judge", "judge_call", "review", "review_calls"):
        setattr(klaverjas, name, partial(getattr(klaverjas, name), samples=32))
    searches.NODES_PER_MOVE //= 10
    _app._ENDPOINTS["draughts/analyse"] = analyse_briefly
    _thinking.MAX_SEARCHES = int(os.environ.get("TEST_MAX_SEARCHES", _thinking.MAX_SEARCHES))
    _app.Guard = SettlingGuard
    catalogue.FOLDER = os.environ.get("TEST_CATALOGUES", catalogue.FOLDER)
    catalogue.languages.cache_clear()
    main()
