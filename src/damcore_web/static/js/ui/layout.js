import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";

/** The board or table, with a panel beside it or, on a phone, below it. */
export function gameLayout(name, stage, panel) {
  return h(
    `.game.${name}`,
    h(".stage", { tabindex: -1 }, stage),
    h(".side", h("aside.panel", panel)),
  );
}

/** On a phone the buttons are below the board, and what they start should be in view. */
export function showStage() {
  scrollTo(0, 0);
}

export function panelHeading(title, detail, action) {
  return h("header.panel-heading", h("", h("h1", title), detail), action);
}

/** The card over the board or the table that says how a game or a deal has ended. */
export function announcement({ fate, score, heading, text, table }, actions) {
  heading ??= { won: _("You win!"), lost: _("The computer wins"), drawn: _("A draw") }[fate];
  return h(
    "section.announcement",
    { role: "status", "data-fate": fate },
    score && h("p.announcement-score", score.join(" – ")),
    [h("h2", heading), h("p", text), table, h(".announcement-actions", actions)],
  );
}
