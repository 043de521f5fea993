"""Input as people really write it gives what a clean one does, or a message."""

import base64
import json
import re

import pytest

from tests.cases import DATA

CASES = list(map(json.loads, (DATA / "inputs.jsonl").read_text("utf-8").splitlines()))


def holds(wanted, found):
    if isinstance(wanted, dict):
        return all(key in found and holds(value, found[key]) for key, value in wanted.items())
    return wanted == found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_case(run, tmp_path, case):
    for name, text in case.get("files", {}).items():
        (tmp_path / name).write_text(text, "utf-8")
    for name, packed in case.get("files_base64", {}).items():
        (tmp_path / name).write_bytes(base64.b64decode(packed))
    finished = run(*case["command"], cwd=tmp_path)
    said = finished.stdout + finished.stderr
    if "or_says" in case and not finished.stdout:
        assert re.search(case["or_says"], said)
    elif "json" in case:
        records = list(map(json.loads, finished.stdout.splitlines()))
        assert len(records) == len(case["json"]), said
        assert all(map(holds, case["json"], records)), said
    assert "says" not in case or re.search(case["says"], said), said
    assert "lacks" not in case or not re.search(case["lacks"], said)
    for name, pattern in case.get("output_file", {}).items():
        assert re.search(pattern, (tmp_path / name).read_text("utf-8"))
