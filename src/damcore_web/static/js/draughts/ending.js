import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { iconButton } from "../ui/buttons.js";
import { sideName } from "./names.js";

const WINS = { white: "2-0", black: "0-2" };

/** How the game has ended, or null: the `result`, the reason as `text`, and the player's `fate`. */
export function endingOf(game, { outcome, results }) {
  if (game.resigned) {
    const result = results[WINS[game.side === "white" ? "black" : "white"]];
    return { result, text: _("{side} resigned.", { side: sideName(game.side) }), fate: "lost" };
  }
  if (!outcome) return null;
  const fate = { "1-1": "drawn", [WINS[game.side]]: "won" }[outcome.result] ?? "lost";
  return { ...outcome, result: results[outcome.result], fate };
}

export function endingCard({ result, text, fate }, actions, onClose) {
  return h(
    "section.announcement",
    { role: "status", "data-fate": fate },
    iconButton("close", _("Close"), "close", onClose),
    h("p.announcement-score", result.replace("-", " – ")),
    h("h2", { won: _("You win!"), lost: _("The computer wins"), drawn: _("A draw") }[fate]),
    h("p", text),
    h(".announcement-actions", actions),
  );
}
