import { h } from "../lib/dom.js";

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
