"""Try an installed damcore: its programs start, and what it ships is there."""

import asyncio
import json
import os
import subprocess
import sysconfig
import tempfile
from importlib.resources import files
from pathlib import Path

import damcore
import damcore.book

SCRIPTS = Path(sysconfig.get_path("scripts"))
no_tables = tempfile.TemporaryDirectory()
os.environ["DAMCORE_TABLES"] = no_tables.name


def run(program: str, *arguments: str, stdin: str = "") -> str:
    return subprocess.check_output([SCRIPTS / program, *arguments], input=stdin, encoding="utf-8")


shot = json.loads(run("damcore", "analyse", "--moves", "33-28 18-22 39-33", "--depth=8", "--json"))
assert shot["best_move"] == "22-27", shot
assert json.loads(run("damcore", "analyse", "--variant=american", "--depth=6", "--json"))["pv"]
assert damcore.book.choose_move(damcore.Board())
hand = "--hand=JH 9H AH AS TS 7C 8C 7D"
advice = run("klaverjas", "advise", "--seat=S", hand, "--declarer=S", "--leader=S", "--json")
assert json.loads(advice)["choice"] == "H", advice
assert damcore.tables.probe(damcore.Board("W:W33,46:B4,5")).plies == 39
assert damcore.tables.probe(damcore.Board("B:WK32:BK1,K2", "american")).result == "win"
assert "aan zet" in run("damcore", "moves", "--lang=nl")
assert (files("damcore_web") / "static" / "index.html").is_file()

board, engine = damcore.Board(), damcore.Engine()
assert board.is_legal("32-28")
assert board.key() != damcore.Board(variant=damcore.VARIANTS["american"].name).key()
assert damcore.arrays.encode([board]).shape == (1, 4, 50)
assert damcore.arrays.evaluate([board])[0] == engine.evaluate(board)
ours = asyncio.run(engine.analyse_async(board, depth=6))
with damcore.protocols.HubEngine([SCRIPTS / "damcore", "hub"]) as other:
    assert other.analyse(board, depth=6).best_move == ours.best_move
assert "<svg" in run("damcore", "review", "-", "--depth=2", "--html=-", stdin="1. 32-28 19-23 *")
assert json.loads(run("damcore", "bench", "--shots", "--depth=1", "--json"))["runs"]
print(*run("damcore", "bench").splitlines()[-4:], sep="\n")
