"""A real `damcore play` on a port of its own, and a plain client for it."""

import http.client
import json
import re
import secrets
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

from damcore.games import Entry, Library

SAMPLES = Path(__file__).with_name("samples")
COMMAND = [sys.executable, str(Path(__file__).with_name("hurried.py"))]
PATIENCE = 90  # seconds; only a failing test waits this long


class Server:
    def __init__(self, games):
        self.games, self.port = games, 0
        self.start()

    def start(self):
        """A second start takes the port of the first."""
        arguments = ["play", "--no-browser", "--port", str(self.port), "--games", str(self.games)]
        self.process = subprocess.Popen(
            [*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        greeting = self.process.stdout.readline()
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", greeting)
        assert address, greeting + self.stop()
        self.url, self.port = address[0], int(address[1])

    def stop(self):
        """What it wrote to standard error."""
        self.process.terminate()
        return self.process.communicate(timeout=PATIENCE)[1]

    def restart(self, games=None):
        assert self.stop() == ""
        self.games = games or self.games
        self.start()

    def settle(self):
        """Waits until it has done with all that it was asked."""
        assert self.send("GET", "/settled")[0].status == 204

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def send(self, method, path, body=None, headers=None):
        with closing(self.connect()) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response, response.read()

    def post(self, path, body):
        """The status, and the last line of the answer as JSON."""
        body = body if isinstance(body, bytes) else json.dumps(body)
        response, content = self.send("POST", f"/api/{path}", body)
        return response.status, json.loads(content.splitlines()[-1])

    def ask(self, path, **fields):
        status, answer = self.post(path, fields)
        assert status == 200, answer
        return answer

    def complaint(self, path, **fields):
        status, answer = self.post(path, fields)
        assert 400 <= status < 500, answer
        return answer["error"]

    def download(self, path, **fields):
        response, content = self.send("GET", f"/api/{path}?{urlencode(fields)}")
        assert response.status == 200, content
        return content

    def exported(self, **search):
        return self.download("games/export", **search).decode()

    @property
    def library(self):
        return Library(self.games)

    def plant(self, match, name=None):
        """Saves a card match or its record as one that no browser has told about; gives its id."""
        record = match if isinstance(match, dict) else match.to_dict()
        extra = {"content": {"level": "full"}, "match": record, "is_unlisted": True}
        name, kind = name or secrets.token_hex(16), record["format"].split()[0]
        return self.library.put(Entry(id=name, kind=kind, extra=extra)).id

    def match(self, name):
        return self.library.get(name).extra["match"]
