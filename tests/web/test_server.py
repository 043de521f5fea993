"""The command, and what the server does with requests that it should not get."""

import json
import signal
import socket
import sys
from contextlib import ExitStack, closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damcore_web._app import _ENDPOINTS
from damcore_web._messages import MAX_REQUEST_BYTES
from tests.web.served import PATIENCE


def test_the_page_may_load_nothing_from_elsewhere(server):
    response, page = server.send("GET", "/")
    assert response.status == 200
    assert b"js/main.js" in page
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    script, _ = server.send("GET", "/js/main.js")
    assert script.headers["Content-Type"].startswith("text/javascript")


def test_a_port_in_use_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        finished = run("damcore", "play", "--no-browser", "--port", port)
    assert finished.returncode == 2
    assert finished.stderr.startswith(f"error: port {port} is in use")
    assert "--port" in finished.stderr
    assert finished.stderr.count("\n") == 1


@pytest.mark.parametrize("path", ["/", "/api/draughts/position"])
@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Host", "games.example"),
        ("Host", "localhost.example:80"),
        ("Host", ""),
        ("Origin", "http://games.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, path, header, value):
    response, content = server.send("POST", path, "{}", {header: value})
    assert response.status == 403
    assert f"foreign {header}" in json.loads(content)["error"]


def test_localhost_is_not_foreign(server):
    host = f"localhost:{server.port}"
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert server.send("POST", "/api/draughts/position", "{}", headers)[0].status == 200


def test_a_large_request_is_refused_before_it_is_sent(server):
    headers = {"Content-Length": str(MAX_REQUEST_BYTES + 1)}
    response, content = server.send("POST", "/api/draughts/import", None, headers)
    assert response.status == 413
    assert "4,000,000 bytes" in json.loads(content)["error"]


def test_a_large_request_without_a_length_is_refused_too(server):
    chunks = iter([b" " * MAX_REQUEST_BYTES, b" "])
    assert server.send("POST", "/api/draughts/position", chunks)[0].status == 413


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("draughts/position", b"", "not JSON"),
        ("draughts/position", b"\xff\xff\xff", "not JSON"),
        ("draughts/position", b"[" * 500_000, "nested too deeply"),
        ("draughts/position", [], "must be a JSON object"),
        ("draughts/position", {"variant": "russian"}, "unknown variant 'russian'"),
        ("draughts/position", {"fen": "W:W51:B1"}, "no square 51"),
        ("draughts/position", {"fen": "\ud800"}, "bad FEN"),
        ("draughts/position", {"moves": ["32-28", "32-28"]}, "ply 2: 32-28 is illegal"),
        ("draughts/position", {"moves": ["32-28"] * 2001}, "at most 2000"),
        ("draughts/reply", {}, 'has no "level"'),
        ("draughts/reply", {"level": 1, "fen": "W:W:B1"}, "the game is over"),
        ("draughts/judge", {}, "no move to judge"),
        ("draughts/hint", {"fen": "W:W:B1"}, "the game is over"),
        ("draughts/analyse", {"seconds": 61}, "seconds must be at most 60"),
        ("cards/new", {}, 'the request has no "game"'),
        ("cards/new", {"lang": "xx"}, "unknown language 'xx'"),
        ("cards/new", {"game": "bridge"}, "game must be one of"),
        ("cards/table", {"id": "../games"}, "32 hexadecimal digits"),
        ("cards/table", {"id": "f" * 32}, "is not in"),
        ("nothing", {}, "Not Found"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_gets_its_cause(server, path, body, cause):
    status, answer = server.post(path, body)
    assert 400 <= status < 500
    assert cause in answer["error"]


@pytest.mark.parametrize(
    ("path", "fields", "cause"),
    [
        ("cards/table", {"id": "f" * 32}, "Wat je open had, staat niet in"),
        ("cards/play", {"id": "", "progress": "1", "choice": ""}, "progress moet een geheel getal"),
        ("cards/new", {"game": "klaverjas", "options": {"length": 17}}, "options.length mag"),
    ],
)
def test_the_cause_is_in_the_language_of_the_request(server, path, fields, cause):
    assert cause in server.complaint(path, **fields, lang="nl")


@pytest.mark.parametrize("path", ["/missing.js", "/../_app.py", "/%00", "/" + "a" * 5000])
def test_only_the_page_is_served(server, path):
    response, content = server.send("GET", path)
    assert (response.status, json.loads(content)) == (404, {"error": "Not Found"})


FIELDS = "variant fen moves ply text lang branch tags source game options choice progress level "
FIELDS += "kind content notes points study slot record title deleted writer count base search page"
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=3,
)
# The others would think before they answer an empty request.
QUICK_ENDPOINTS = sorted(set(_ENDPOINTS) - {"draughts/analyse", "draughts/hint", "cards/hint"})


def test_no_request_makes_the_server_fail(server):
    match = server.ask("cards/new", game="klaverjas")["id"]

    @settings(max_examples=150)
    @given(
        st.sampled_from(QUICK_ENDPOINTS),
        st.dictionaries(st.sampled_from(FIELDS.split()), VALUES, max_size=3),
    )
    def check(path, fields):
        status, answer = server.post(path, {"id": match, **fields})
        assert status == 200 or (status < 500 and answer["error"])

    check()


def start_analysis(server):
    """As soon as the server has room for it."""
    while True:
        connection = server.connect()
        connection.request("POST", "/api/draughts/analyse", json.dumps({"seconds": 60}))
        response = connection.getresponse()
        if response.status != 429:
            assert response.status == 200
            return connection, response
        connection.close()


def test_searches_are_limited_and_end_with_their_pages(monkeypatch, request):
    limit = 4  # a dozen searches leave the server little time to answer
    monkeypatch.setenv("TEST_MAX_SEARCHES", str(limit))
    own_server = request.getfixturevalue("own_server")

    def open_pages(pages, count):
        for _ in range(count):
            for part in start_analysis(own_server):
                pages.enter_context(closing(part))

    with ExitStack() as oldest:
        open_pages(oldest, 1)
        # Left to themselves, the searches of the first round would outlast the oldest, and the
        # second round would leave its place free.
        for _ in range(2):
            with ExitStack() as others:
                open_pages(others, limit - 1)
                assert "already thinking" in own_server.complaint("draughts/reply", level=1)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_ends_a_thinking_server_quietly(own_server):
    connection, response = start_analysis(own_server)
    with closing(connection), response:
        own_server.process.send_signal(signal.SIGINT)
        assert own_server.process.communicate(timeout=PATIENCE) == ("", "")
    assert own_server.process.returncode == 0
