"""Try an installed damcore: its programs start, and what it ships is there."""

import json
import subprocess
import sysconfig
from importlib.resources import files
from pathlib import Path

import damcore
import damcore.book


def run(program: str, *arguments: str) -> str:
    command = [str(Path(sysconfig.get_path("scripts")) / program), *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


shot = json.loads(run("damcore", "analyse", "--moves", "33-28 18-22 39-33", "--depth=8", "--json"))
assert shot["best_move"] == "22-27", shot
assert json.loads(run("damcore", "analyse", "--variant=american", "--depth=6", "--json"))["pv"]
assert damcore.book.choose_move(damcore.Board())
hand = "--hand=JH 9H AH AS TS 7C 8C 7D"
advice = run("klaverjas", "advise", "--seat=S", hand, "--declarer=S", "--leader=S", "--json")
assert json.loads(advice)["choice"] == "H", advice
assert (files("damcore_web") / "static" / "index.html").is_file()
print(run("damcore", "bench"))
