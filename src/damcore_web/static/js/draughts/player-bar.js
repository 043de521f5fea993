import { fill, h, icon } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { piecesOf } from "./geometry.js";

/** The strip above or below the board for one side: who it is, and what it has left. */
export function showPlayer(bar, { side, name, detail, isComputer, fen, status }) {
  const count = [...piecesOf(fen).values()].filter((kind) => kind.startsWith(side)).length;
  fill(
    bar,
    h("span.avatar", icon(isComputer ? "computer" : "person")),
    h("span.player-name", h("strong", name), h("small", detail)),
    status && h("span.turn", { "data-status": status }, t(`status.${status}`)),
    h("span.piece-count", { title: t("pieces.left") }, h(`span.disc.${side}-man`), count),
  );
}
