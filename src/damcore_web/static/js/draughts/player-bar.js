import { fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { piecesOf } from "./geometry.js";

/** The strip above or below the board for one side: who it is, and what it has left. */
export function showPlayer(bar, { side, name, detail, isComputer, fen, status }) {
  const count = [...piecesOf(fen).values()].filter((kind) => kind.startsWith(side)).length;
  const statuses = {
    move: _("Your move"),
    capture: _("You must capture"),
    thinking: _("Thinking"),
    earlier: _("Earlier position"),
  };
  fill(
    bar,
    h("span.avatar", icon(isComputer ? "computer" : "person")),
    h("span.player-name", h("strong", name), h("small", detail)),
    status && h("span.turn", { "data-status": status }, statuses[status]),
    h("span.piece-count", { title: _("Pieces on the board") }, h(`span.disc.${side}-man`), count),
  );
}
