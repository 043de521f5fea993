// A score in signs and in words, with how sure it is.

import { sideName } from "../draughts/names.js";
import { _, locale } from "../lib/language.js";

/**
 * @typedef {object} Score For White.
 * @property {number} score
 * @property {number | null} plies_to_win
 * @property {"upper_bound" | "exact" | "tables" | null} proof
 * @property {boolean} [has_number] False where the score does not count men.
 * @property {string | null} [leader]
 * @property {number} chances From -1 to 1.
 */

/** @param {Score} line */
export function scoreText({ score, plies_to_win: plies, proof, has_number = true, leader }) {
  const sign = score < 0 ? "−" : score > 0 ? "+" : "";
  if (plies) return `${sign}#${proof === "upper_bound" ? "≤" : ""}${movesIn(plies)}`;
  if (proof) return score ? `${sign}#` : "=";
  if (!has_number) return leader === "white" ? "+−" : "−+";
  return sign + Math.abs(score).toLocaleString(locale(), { minimumFractionDigits: 2 });
}

/** What is certain about a line, and on what grounds; nothing for an estimate. @param {Score} line */
export function proofText({ score, plies_to_win: plies, proof }) {
  if (!proof) return "";
  const grounds = proof === "tables" ? _("endgame tables") : _("proven");
  const values = { side: sideName(score > 0 ? "white" : "black"), moves: movesIn(plies ?? 0) };
  if (!plies) return `${score ? _("{side} wins", values) : _("A draw")} (${grounds})`;
  const wins =
    proof === "upper_bound"
      ? _("{side} wins in at most {moves}", values)
      : _("{side} wins in {moves}", values);
  return `${wins} (${grounds})`;
}

/** @param {number} plies */
function movesIn(plies) {
  return Math.ceil(Math.abs(plies) / 2);
}
