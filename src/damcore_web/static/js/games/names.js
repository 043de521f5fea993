// What a game, a study or a card match is called, and what else is worth saying about it.

import { FIRST_SIDE, otherSide } from "../draughts/geometry.js";
import { t } from "../lib/language.js";

/** @typedef {Record<string, string>} Tags */

/**
 * @param {Tags} tags
 * @param {string} variant
 */
export function playersOf(tags, variant) {
  const isBlackFirst = FIRST_SIDE[variant] === "black";
  const names = isBlackFirst ? [tags.Black, tags.White] : [tags.White, tags.Black];
  return names.some(isKnown) ? names.map((name) => name || "?").join(" – ") : null;
}

/** @param {Tags} tags */
export function occasionOf(tags) {
  return [tags.Event, tags.Date, tags.Result].filter(isKnown).join(" · ");
}

/** @param {any} entry As the list has it. */
export function nameOf(entry) {
  const name = entry.title || usualName(entry);
  return entry.is_copy ? t("games.copy", { name }) : name;
}

/** @param {any} entry As the list has it. */
export function detailOf({ kind, variant, plies, tags, totals, number, isOver }) {
  if (totals) {
    const score = (kind === "klaverjas" ? [totals.NS, totals.EW] : [totals.S, totals.N]).join("–");
    const stage = `${t(kind === "klaverjas" ? "deal" : "round")} ${number}`;
    return [t(`kind.${kind}`), isOver ? t("games.over") : stage, score].join(" · ");
  }
  const moves = Math.ceil(plies / 2);
  const length = t(moves === 1 ? "games.move" : "games.moves", { moves });
  const occasion = kind === "study" ? occasionOf(tags) : tags.Result;
  return [t(`kind.${kind}`), t(`game.${variant}`), length, occasion].filter(isKnown).join(" · ");
}

/** @param {any} entry */
function usualName({ kind, variant, tags, side, level }) {
  if (kind === "study") return playersOf(tags, variant) ?? t("kind.study");
  if (kind !== "game") return `${t(`games.${kind}`)} · ${t(`cardLevel.${level}`)}`;
  const names = { [side]: t("you"), [otherSide(side)]: `damcore (${t("level")} ${level})` };
  return playersOf({ White: names.white, Black: names.black }, variant);
}

/** @param {string | undefined} value */
function isKnown(value) {
  return Boolean(value) && !/^[?.*-]+$/.test(value ?? "");
}
