// A score in signs and in words, with how sure it is.

import { t } from "../lib/language.js";
import { settings } from "../lib/settings.js";

/**
 * @typedef {object} Score For White.
 * @property {number} score
 * @property {number | null} plies_to_win
 * @property {"upper_bound" | "exact" | "tables" | null} proof
 * @property {number} chances From -1 to 1.
 */

/** @param {Score} line */
export function scoreText({ score, plies_to_win: plies, proof }) {
  const sign = score < 0 ? "−" : score > 0 ? "+" : "";
  if (plies) return `${sign}#${proof === "upper_bound" ? "≤" : ""}${movesIn(plies)}`;
  if (proof) return score ? `${sign}#` : "=";
  return sign + Math.abs(score).toLocaleString(settings.lang, { minimumFractionDigits: 2 });
}

/** What is certain about a line, and on what grounds; nothing for an estimate. @param {Score} line */
export function proofText({ score, plies_to_win: plies, proof }) {
  if (!proof) return "";
  const grounds = t(proof === "tables" ? "proof.tables" : "proof.search");
  const values = { side: t(score > 0 ? "white" : "black"), moves: movesIn(plies ?? 0) };
  if (!plies) return `${t(score ? "proof.won" : "proof.drawn", values)} (${grounds})`;
  return `${t(proof === "upper_bound" ? "engine.winsWithin" : "engine.wins", values)} (${grounds})`;
}

/** @param {number} plies */
function movesIn(plies) {
  return Math.ceil(Math.abs(plies) / 2);
}
