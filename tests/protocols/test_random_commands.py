"""Whatever is sent in whatever order, every `go` gets one answer and the engine keeps serving."""

from hypothesis import given, settings
from hypothesis import strategies as st

from damcore.protocols._hub import Hub
from damcore.protocols._uci import Uci
from tests.protocols.clients import SHORT_WIN, START, Conversation

junk = st.text(st.characters(codec="utf-8", exclude_characters="\n"), max_size=20)
numbers = st.sampled_from(["0", "1", "2", "-1", "0,01", "17", "1e308", "1e999", "nan", '"', ""])
values = numbers | st.sampled_from(["american", "normal", "club", "true"]) | junk
names = st.sampled_from(["variant", "level", "threads", "tt-size", "multipv", "draw-rules", "x"])
positions = st.sampled_from([START, SHORT_WIN, "W:W46:B41,37", "B:WK1:BK50", "W:W21:B1"]) | junk
moves = st.sampled_from(["", "32-28", "32-28 19-23", "39-33", "0x0"]) | junk
noise = junk.map("?{}".format) | st.binary(max_size=9).map(lambda b: b"?" + b.replace(b"\n", b""))


def filled(template, *parts):
    return st.builds(template.format, *parts)


def words(text):
    return st.sampled_from(text.split())


hub_commands = st.one_of(
    words("hub init ping stop ponder-hit new-game pos level set-param"),
    filled("go {}", words("think ponder analyze") | junk),
    filled("set-param name={} value={}", names, values),
    filled('pos pos={} moves="{}"', positions, moves),
    filled("level {}={}", words("depth nodes move-time time inc moves infinite"), values),
    noise,
)
uci_limit = filled(
    "{} {}",
    words("depth nodes movetime wtime btime winc movestogo mate infinite ponder searchmoves"),
    values,
)
uci_commands = st.one_of(
    words("uci isready stop ponderhit ucinewgame position setoption"),
    filled("go {} {}", uci_limit, uci_limit),
    filled("setoption name {} value {}", names, values),
    filled("position fen {} moves {}", positions, moves),
    noise,
)


def answers(dialect, commands, ending, answer):
    """The answers to the commands and then to `ending`, and the first words of all replies."""
    engine = Conversation(dialect)
    engine.send(*commands, *ending)
    searches = 1 + sum(isinstance(c, str) and c.startswith("go ") for c in commands)
    replies = [line for _ in range(searches) for line in engine.until(answer)]
    assert engine.finish() == []
    return replies[-1], {line.split()[0] for line in replies}


@settings(max_examples=40)
@given(st.lists(hub_commands, min_size=5, max_size=30))
def test_hub(commands):
    reset = ["set-param name=variant value=normal", "set-param name=level value=10"]
    ending = [*reset, f"pos pos={SHORT_WIN}", "level depth=5", "go think"]
    last, kinds = answers(Hub, commands, ending, "done")
    assert last.startswith("done move=39-33")
    assert kinds <= {"id", "param", "wait", "ready", "pong", "info", "done", "error"}


@settings(max_examples=40)
@given(st.lists(uci_commands, min_size=5, max_size=30))
def test_uci(commands):
    reset = ["setoption name UCI_Variant value international", "setoption name Level value 10"]
    ending = [*reset, f"position fen {SHORT_WIN}", "go depth 5"]
    last, kinds = answers(Uci, commands, ending, "bestmove")
    assert last.startswith("bestmove 39-33")
    assert kinds <= {"id", "option", "uciok", "readyok", "info", "bestmove"}
