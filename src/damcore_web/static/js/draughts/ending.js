import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { iconButton } from "../ui/buttons.js";

const WINS = { white: "2-0", black: "0-2" };

/** How the game has ended, or null: the `result`, the reason as `text`, and the player's `fate`. */
export function endingOf(game, { outcome, results }) {
  if (game.resigned) {
    const result = results[WINS[game.side === "white" ? "black" : "white"]];
    return { result, text: t("end.resigned", { side: t(game.side) }), fate: "lost" };
  }
  if (!outcome) return null;
  const fate = { "1-1": "drawn", [WINS[game.side]]: "won" }[outcome.result] ?? "lost";
  return { ...outcome, result: results[outcome.result], fate };
}

export function endingCard({ result, text, fate }, actions, onClose) {
  return h(
    "section.announcement",
    { role: "status", "data-fate": fate },
    iconButton("close", "close", onClose),
    h("p.announcement-score", result.replace("-", " – ")),
    h("h2", t(`end.${fate}`)),
    h("p", text),
    h(".announcement-actions", actions),
  );
}
