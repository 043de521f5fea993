// Pieces of the table and the panel that both card games use.

import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { suitSign } from "./card.js";
import { suitName } from "./names.js";

export function suitLabel(suit) {
  return h(
    "span.suit-label",
    h("span.token", { "aria-hidden": "true" }, suitSign(suit)),
    suitName(suit),
  );
}

export function corner(side, heading, content) {
  return h(`.corner.${side}`, h("small", heading), content);
}

/** The corner with each side's card points, and its bonus before them. */
export function tally(sides, nameOf, points, bonus) {
  const row = (side) => [
    h("dt", nameOf(side)),
    h("dd", bonus[side] > 0 && h("small", `${bonus[side]} +`), points[side]),
  ];
  return corner("right", _("Points"), h("dl.tally", sides.map(row)));
}

/** A small table with a column for each side; the last row is the sum. */
export function breakdown(names, rows) {
  const cell = (value) => h("td", value);
  const row = ([name, ...values]) => h("tr", h("th", { scope: "row" }, name), values.map(cell));
  const columns = names.map((name) => h("th", { scope: "col" }, name));
  return h(
    "table.breakdown",
    h("thead", h("tr", h("td"), columns)),
    h("tbody", rows.slice(0, -1).map(row)),
    h("tfoot", row(rows.at(-1))),
  );
}

/** Each row has a `trump`, a note beside it, and `cells` for both sides. */
export function scoreSheet(heading, names, rows, current, totals) {
  const row = ({ trump, note, cells = ["", ""] }, index) =>
    h(
      "tr",
      { "aria-current": index + 1 === current && "true" },
      h("th", { scope: "row" }, index + 1),
      h("td.contract", trump && suitSign(trump), note),
      cells.map((cell) => h("td.entry", h(".entry-parts", cell))),
    );
  const columns = names.map((name) => h("th.entry", { scope: "col" }, name));
  const sums = totals.values.map((total) => h("td.entry", total));
  return h(
    "table.sheet",
    { "aria-label": _("Score sheet") },
    h("thead", h("tr", h("th", { colspan: 2, scope: "col" }, heading), columns)),
    h("tbody", rows.map(row)),
    h("tfoot", h("tr", h("th", { colspan: 2, scope: "row" }, totals.name), sums)),
  );
}

export function isFirstTrick(state) {
  return state.tricks.length === 0;
}
