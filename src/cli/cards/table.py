"""A match in the terminal, with the user as South. Each game says what there is to see."""

import io
import random
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from typing import Any, Generic

import klaverjas
from damcore_support.catalogue import _, joined
from klaverjas import PACK, Advice, Trick, TrumpAdvice, parse_cards, sorted_cards
from klaverjas.limits import Limits
from klaverjas.saves import Save
from klaverjas.words import SEAT_NAMES, SUIT_NAMES, points

from ..language import chosen_language
from ..output import printable
from .files import AnyMatch
from .text import print_advice, print_paragraph, show, shown

USER = "S"
MAX_ANSWER = 4096
_HELP = _(
    "Type a card as rank and suit, such as JH, 10s or A♣ (C clubs, D diamonds, H "
    "hearts, S spades), or one of: hint, undo, tricks, score, help, quit."
)
_UNDO = ("undo", "terug")


class Table(ABC, Generic[AnyMatch]):
    # The game's computer player.
    choose: Callable[..., str]

    def __init__(self, save: Save[AnyMatch], limits: Limits) -> None:
        self.save: Save[AnyMatch] = save
        self.match: AnyMatch = save.match
        self.limits = limits
        self._seed = self.match.to_dict()["seed"]
        self._typed_cards: deque[str] = deque(maxlen=len(PACK))

    @abstractmethod
    def show_deal(self) -> None:
        """What is public about the current deal, apart from its tricks."""

    @abstractmethod
    def show_result(self) -> None:
        """The outcome of the deal that has just ended."""

    @abstractmethod
    def show_score(self) -> None: ...

    @abstractmethod
    def hint(self) -> Advice[Any] | TrumpAdvice: ...

    def question(self) -> str:
        """Shows what the user needs to answer, and returns the prompt."""
        deal = self.match.deal
        assert deal is not None
        hand, legal = self.in_order(deal.hand(USER)), self.in_order(deal.legal_cards())
        if trick := deal.current_trick:
            show(_("  On the table: {cards}", cards=self._cards_by_seat(trick)))
        self.show_hand(hand)
        choices = "" if legal == hand else f"; {shown(legal)}"
        return _("Your card ({suit} trumps{choices})", suit=SUIT_NAMES[deal.trump], choices=choices)

    def in_order(self, cards: list[str]) -> list[str]:
        return sorted_cards(cards, self.match.deal.trump if self.match.deal else None)

    def show_hand(self, cards: list[str]) -> None:
        show(_("  Your hand: {cards}", cards=shown(self.in_order(cards))))

    def make(self, choice: str) -> None:
        """Plays for the seat whose turn it is, saves, and tells what happened."""
        self.match.play(choice)
        self.save.write()
        self.show_choice()

    def show_choice(self) -> None:
        deal = self.match.deal
        assert deal is not None
        trick = deal.current_trick or deal.tricks[-1]
        show(
            _("{seat} plays {what}", seat=SEAT_NAMES[trick.seats[-1]], what=shown(trick.cards[-1:]))
        )
        if not deal.current_trick:
            self._show_trick(len(deal.tricks), trick)
            show()

    def run(self) -> None:
        """Until the match is over, the user quits or the input ends."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            # On Windows a pipe would be read in the local code page, which has no suit symbols.
            sys.stdin.reconfigure(
                encoding=None if sys.stdin.isatty() else "utf-8", errors="replace"
            )
        try:
            self.save.write()
            if self.save.is_resumed:
                show(_("Going on with the saved match; --new starts another."))
            print_paragraph(_HELP)
            while self._play_deal() and self._go_on():
                self.save.write()
        except KeyboardInterrupt:
            self.save.write()  # It may have come between a card and its saving.
            show()
            self._show_path()
            raise
        self._show_path()

    def _show_path(self) -> None:
        show(_("The match is saved in {path}", path=self.save.path))

    def _play_deal(self) -> bool:
        """False when the user leaves."""
        show()
        self.show_deal()
        self._show_tricks()
        while seat := self.match.turn:
            if seat != USER:
                # A seed for each turn, so that a match goes on alike whether or not it was left.
                view = self.match.view(seat)
                seed = random.Random(f"{self._seed} {view!r}").getrandbits(64)
                level = self.save.levels.get(seat, "full")
                self.make(self.choose(view, level, **self.limits | Limits(seed=seed)))
            elif not self._take_turn():
                return False
        self.show_result()
        self.show_score()
        if self.match.phase == "over":
            self.show_end()
        return True

    def _take_turn(self) -> bool:
        prompt, hinted = self.question(), set()
        while (answer := self._ask(prompt)) is not None:
            try:
                if answer in ("hint", "tip", "?"):
                    print_advice(hint := self.hint())
                    hinted.add(hint.choice if isinstance(hint, TrumpAdvice) else hint.card)
                elif answer in _UNDO:
                    if self._undo():
                        self.show_deal()
                        self._show_tricks()
                        return True
                elif answer in ("tricks", "slagen"):
                    self._show_tricks()
                elif answer in ("score", "stand", "sheet"):
                    self.show_score()
                elif answer in ("help", "hulp"):
                    print_paragraph(_HELP)
                elif answer:
                    if (choice := self.read_choice(answer)) in hinted:
                        self.save.hints.setdefault(self.match.number, []).append(choice)
                    self.make(choice)
                    return True
            except (klaverjas.IllegalPlayError, klaverjas.AmbiguousCardError) as error:
                show(error.explain(chosen_language()))
            except (klaverjas.InvalidCardError, klaverjas.InvalidDealError):
                text = _("I cannot read '{answer}'; type help to see what you can answer.")
                show(text.format(answer=printable(answer[:40])))
        return False

    def read_choice(self, answer: str) -> str:
        """The card or call that the user means."""
        (card,) = parse_cards([answer])
        if card != "KH":
            self._typed_cards.append(answer)
        elif "KC" in self.match.view(USER).hand:
            # Raises if the user has been typing Dutch letters, where KH is klaveren heer.
            parse_cards([*self._typed_cards, answer])
        return card

    def _undo(self) -> bool:
        if not self.match.can_undo(USER):
            show(_("There is nothing to take back."))
            return False
        self.match.undo(USER)
        deal: dict[str, Any] = self.match.to_dict()["history"][-1]
        kept, number = [*deal.get("calls", ()), *deal["played"]], self.match.number
        if number in self.save.hints:
            self.save.hints[number] = [each for each in self.save.hints[number] if each in kept]
        self.save.write()
        show(_("Taken back."))
        show()
        return True

    def _ask(self, prompt: str) -> str | None:
        """The answer in lower case; None to leave."""
        show(joined("", [prompt, ": "]), nl=False)
        line = sys.stdin.readline(MAX_ANSWER + 1)
        if len(line) > MAX_ANSWER:
            raise ValueError(_("an answer has at most {most:,} characters", most=MAX_ANSWER))
        answer = line.replace("\ufeff", "").strip().lower()
        if not line or not sys.stdin.isatty():
            show(printable(answer[:40]))
        return None if not line or answer in ("quit", "q", "exit", "stop") else answer

    def _go_on(self) -> bool:
        """After a deal. A person gets time to read the score or to undo; a script is not asked."""
        if self.match.phase == "over":
            return False
        prompt = _("Press Enter to deal")
        answer = self._ask(prompt) if sys.stdin.isatty() else ""
        if answer in _UNDO:
            self._undo()
        elif answer is not None:
            self.match.next_deal()
        return answer is not None

    def show_end(self) -> None:
        if self.match.winner is None:
            show(_("The match is a tie."))
        elif USER in self.match.winner:
            show(_("You win the match."))
        else:
            show(_("You lose the match."))

    def _show_tricks(self) -> None:
        for number, trick in enumerate(self.match.deal.tricks if self.match.deal else [], start=1):
            self._show_trick(number, trick)

    def _show_trick(self, number: int, trick: Trick) -> None:
        text = _("Trick {number} to {seat}, {points} ({cards})")
        if trick.roem:
            text = _("Trick {number} to {seat}, {points} + {roem} roem ({cards})")
        winner, cards = SEAT_NAMES[trick.winner], self._cards_by_seat(trick)
        worth = {"points": points(trick.points), "roem": trick.roem}
        show(text.format(number=number, seat=winner, cards=cards, **worth))

    def _cards_by_seat(self, trick: Trick) -> str:
        plays = zip(trick.seats, trick.cards, strict=True)
        return joined(
            ", ", (joined(" ", [SEAT_NAMES[seat], shown([card])]) for seat, card in plays)
        )
