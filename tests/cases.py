"""Reference cases from tests/data."""

import csv
import json
from pathlib import Path

DATA = Path(__file__).parent / "data"

WOLDOUBY = "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26"
MANY_CAPTURES = (
    "W:WK1,K5,K6,K13,K15,K16,K45,K46,K47,K50:BK4,K8,K9,K18,K19,K22,K24,K31,K32,K34,K38,K43,K44,K49"
)


def records(name):
    with (DATA / name).open(encoding="utf-8") as file:
        if name.endswith(".tsv"):
            return list(csv.DictReader(file, delimiter="\t"))
        return [json.loads(line) for line in file]
