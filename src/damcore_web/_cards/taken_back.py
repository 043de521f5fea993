"""What the last take-back removed from each card match, for as long as the server runs."""

from .games import PLAYER, Match
from .tables import progress


class TakenBack:
    """The page never names the computer's cards, so they are kept here to be played again."""

    def __init__(self) -> None:
        # By name: the progress just after the take-back, the deal before it, and what went.
        self._removed: dict[str, tuple[int, int, list[str]]] = {}

    def take_back(self, name: str, match: Match) -> None:
        number, choices = match.number, _choices(match)
        match.undo(PLAYER)
        self._removed[name] = progress(match), number, choices[len(_choices(match)) :]

    def put_back(self, name: str, match: Match) -> None:
        """Does nothing if the match has gone on since."""
        left_at, number, choices = self._removed.get(name, (None, 0, []))
        if left_at != progress(match):
            return
        for choice in choices:
            if match.turn is None:
                match.next_deal()
            match.play(choice)
        if match.number < number:
            match.next_deal()


def _choices(match: Match) -> list[str]:
    deals = match.to_dict()["history"]
    return [choice for deal in deals for choice in (*deal.get("calls", ()), *deal["played"])]
