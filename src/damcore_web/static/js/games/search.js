// What is being searched for. My games and the opening tree share it.

import { brushField } from "../analysis/editor.js";
import { Board } from "../draughts/board.js";
import { fenOf, piecesOf, VARIANTS } from "../draughts/geometry.js";
import { followGestures } from "../draughts/gestures.js";
import { gameName, sideName } from "../draughts/names.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { button } from "../ui/buttons.js";
import { propose } from "../ui/dialog.js";
import { toggle } from "../ui/fields.js";
import { redrawScreen } from "./current.js";

/** As the server is asked. @type {Record<string, any>} */
export const search = {};

/**
 * Goes to My games, with another position or pattern or without any.
 * @param {{position?: string, pattern?: string, variant?: string}} board
 */
export function searchBoard({ position, pattern, variant }) {
  Object.assign(search, { position, pattern, variant, either_colour: undefined, page: 0 });
  if (location.hash === "#games") redrawScreen();
  else location.hash = "games";
}

/**
 * @param {() => void} onChange
 * @param {boolean} hasBoard Whether it is about the position on show, and so about one variant.
 */
export function searchForm(onChange, hasBoard) {
  const set = (/** @type {string} */ name, /** @type {unknown} */ value) => {
    Object.assign(search, { [name]: value || undefined, page: 0 });
    onChange();
  };
  const text = (/** @type {string} */ name, /** @type {object} */ attributes = {}) => {
    const input = h("input", { type: "search", name, maxlength: 200, ...attributes });
    input.addEventListener("input", () => set(name, input.value.trim()));
    return Object.assign(input, { value: search[name] ?? "" });
  };
  const choice = (/** @type {string} */ name, /** @type {string[][]} */ choices) => {
    const options = [["", _("Any")], ...choices].map(([value, label]) =>
      h("option", { value, selected: value === search[name] }, label),
    );
    const select = h("select", { name, onchange: () => set(name, select.value) }, options);
    return select;
  };
  const colours = ["white", "black"].map((side) => [side, sideName(side)]);
  const variants = VARIANTS.map((name) => [name, gameName(name)]);
  const results = Object.entries({
    white: _("White won"),
    draw: _("A draw"),
    black: _("Black won"),
    win: _("The player won"),
    loss: _("The player lost"),
  });
  const fen = hasBoard ? undefined : (search.position ?? search.pattern);
  const fields = [
    [_("The player's colour"), choice("colour", colours)],
    [_("Result"), choice("result", results)],
    [_("From"), text("since", { placeholder: "1998" })],
    [_("Until"), text("until", { placeholder: "2009-04-17" })],
    [_("Event"), text("event")],
    !hasBoard && !fen && [_("Rules of the board game"), choice("variant", variants)],
  ].map((field) => field && h("label.note", field));
  const isFiltered = ["colour", "result", "since", "until", "event"].some((name) => search[name]);
  const words = _("Player, event or name");
  return h(
    ".search.stack",
    text("text", { placeholder: words, "aria-label": words }),
    h("details", { open: isFiltered }, h("summary", _("More filters")), h(".filters", fields)),
    fen && boardFilter(fen, (isOn) => set("either_colour", isOn)),
  );
}

/**
 * @param {string} fen
 * @param {(isOn: boolean) => void} onEitherColour
 */
function boardFilter(fen, onEitherColour) {
  const board = new Board(search.variant, { isPicture: true });
  board.flipped = search.variant === "american";
  board.show(fen);
  const parts = [
    h("strong", search.pattern ? _("Games with this pattern") : _("Games with this position")),
    toggle("either", _("Also with the colours reversed"), search.either_colour, onEitherColour),
    button("search.clear", _("Remove this filter"), () => searchBoard({})),
  ];
  return h(".board-filter", board.element, h(".stack", parts));
}

/**
 * Lets the user put pieces on a board, and finds the games that have them.
 * @param {string} variant
 * @param {string} [fen] To start from.
 */
export function openPattern(variant, fen = "W:W:B") {
  const [board, pieces] = [new Board(variant), piecesOf(fen)];
  const show = () => board.show(fenOf(pieces, "white"));
  const brushes = brushField();
  const press = (/** @type {number} */ square) => {
    brushes.paint(pieces, square);
    show();
  };
  const clear = () => {
    pieces.clear();
    show();
  };
  board.flipped = variant === "american";
  board.element.classList.add("editing");
  followGestures(board, { press, cancel() {} });
  show();
  const purpose = h("p.note", _("These pieces on these squares, whatever else is on the board."));
  const heading = h(".field-heading", purpose, button("editor.clear", _("Empty board"), clear));
  const content = h(".pattern.stack", heading, board.element, brushes.element);
  propose(_("Find a pattern"), content, "pattern.find", _("Search"), () =>
    searchBoard(pieces.size ? { pattern: fenOf(pieces, "white"), variant } : {}),
  );
}
