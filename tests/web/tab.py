"""A browser tab, used as a player uses it. It waits for states of the page, never for a time."""

import json

from playwright.sync_api import expect

from tests.web.served import PATIENCE

expect.set_options(timeout=1000 * PATIENCE)


def record(kind, **fields):
    return {"format": f"damcore {kind}", "version": 1, **fields}


def saved_game(fen, variant="international", **changes):
    """A game from a set position as version 0.1.0 stored it, for `open_tab`."""
    fields = {"variant": variant, "fen": fen, "side": "white" if fen[0] == "W" else "black"}
    fields |= {"level": 6, "drawRules": "club", "moves": [], "verdicts": {}, "resigned": False}
    return {f"1/game/{variant}": record("draughts game", **fields | changes)}


class Held:
    """Requests to one address, kept from the server until they are released."""

    def __init__(self, page, path):
        self._routes, self._is_holding = [], True
        page.route(f"**/api/{path}", self._take)

    def _take(self, route):
        if self._is_holding:
            self._routes.append(route)
        else:
            route.continue_()

    def release(self):
        self._is_holding = False
        for route in self._routes:
            route.continue_()


class Tab:
    def __init__(self, page):
        self.page = page
        self.find = page.locator

    def click(self, action):
        """The button with this action; one in a dialog or on a card comes later than the rest."""
        self.find(f'[data-action="{action}"]').last.click()

    def hold(self, path):
        return Held(self.page, path)

    def go(self, screen):
        """Returns once the screen before has gone, which is a moment after the click."""
        self.find(f"nav [href='#{screen}']").click()
        self.find(f"nav [href='#{screen}'][aria-current]").wait_for()

    def another(self, screen=""):
        """A new tab in the same browser."""
        page = self.page.context.new_page()
        page.goto(f"{self.page.url.partition('#')[0]}#{screen}")
        return Tab(page)

    def listed(self, count):
        """The rows of My games, once there are so many."""
        self.go("games")
        rows = self.find(".my-games > .entries .entry-row")
        expect(rows).to_have_count(count)
        return rows

    def import_text(self, text):
        self.click("import")
        self.find("dialog textarea").fill(text)
        self.click("import.open")

    def exported(self):
        """The study on the board as PDN, on one line."""
        self.click("export")
        text = self.find("[name=pdn]").input_value()
        self.click("close")
        return " ".join(text.split())

    def choose(self, name, value):
        self.find(f'dialog [name="{name}"][value="{value}"]').check()

    def switch_to(self, variant):
        self.click("settings")
        self.choose("variant", variant)
        self.click("done")

    def wait_for(self, *statuses):
        """Which of these statuses the game comes to."""
        game = self.find(", ".join(f'.game[data-status="{status}"]' for status in statuses))
        return game.get_attribute("data-status")

    def square(self, number):
        return self.find(f'[data-square="{number}"]')

    def press(self, *squares):
        self.find(".board.open").wait_for()
        for number in squares:
            self.square(number).click()

    def drag(self, origin, target):
        self.find(".board.open").wait_for()
        self.square(origin).drag_to(self.square(target))

    def type_move(self, text):
        self.find(".board.open").wait_for()
        self.find("[name=move]").fill(text)
        self.find("[name=move]").press("Enter")

    def marked(self, mark):
        squares = self.find(f".square.{mark}")
        return squares.evaluate_all("squares => squares.map(square => +square.dataset.square)")

    def moves(self, count=None):
        """The main line, once it has `count` plies."""
        buttons = self.find(".move-row .move")
        if count is not None:
            expect(buttons).to_have_count(count)
        return buttons.evaluate_all("moves => moves.map(move => move.firstChild.textContent)")

    def expect_position(self, fen):
        expect(self.find(".board")).to_have_attribute("data-fen", fen)

    def cards(self, state=None):
        cards = self.find(f'.hand [data-state="{state}"]' if state else ".hand button")
        return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def play_card(self, card):
        # On the part that the next card leaves free.
        self.find(f'[data-card="{card}"]').click(position={"x": 22, "y": 40})

    def stored(self, key):
        return json.loads(self.page.evaluate("key => localStorage[`damcore/${key}`]", key))

    def current(self, slot):
        """The id of the entry that this tab shows in a slot."""
        return self.page.evaluate("slot => sessionStorage[`damcore/current/${slot}`]", slot)
