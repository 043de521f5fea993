from .._rules.geometry import State

def play_plain(
    switches: int, state: State, texts: list[str], start: int
) -> tuple[list[int], State]: ...
