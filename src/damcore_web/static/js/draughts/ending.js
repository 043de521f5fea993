import { _ } from "../lib/language.js";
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
