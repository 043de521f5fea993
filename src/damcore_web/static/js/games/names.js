// What a game, a study or a card match is called, and what else is worth saying about it.

import { FIRST_SIDE, otherSide } from "../draughts/geometry.js";
import { gameName } from "../draughts/names.js";
import { _, ngettext, pgettext } from "../lib/language.js";
import { valueName } from "../ui/setting-words.js";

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
  return entry.is_copy ? _("{name} (copy)", { name }) : name;
}

/** @param {any} entry As the list has it. */
export function detailOf({ kind, variant, plies, tags, totals, number, isOver, is_imported }) {
  if (totals) {
    const score = (kind === "klaverjas" ? [totals.NS, totals.EW] : [totals.S, totals.N]).join("–");
    const stage =
      kind === "klaverjas" ? _("Deal {number}", { number }) : _("Round {number}", { number });
    return [_("Card match"), isOver ? pgettext("card match", "finished") : stage, score].join(
      " · ",
    );
  }
  const moves = Math.ceil(plies / 2);
  const length = ngettext("{moves} move", "{moves} moves", moves, { moves });
  const occasion = kind === "study" ? occasionOf(tags) : tags.Result;
  const name = kind === "study" && !is_imported ? _("Study") : pgettext("draughts", "Game");
  return [name, gameName(variant), length, occasion].filter(isKnown).join(" · ");
}

/** @param {any} entry */
function usualName({ kind, variant, tags, side, level }) {
  if (kind === "study") return playersOf(tags, variant) ?? _("Study");
  if (kind !== "game") {
    const game = kind === "klaverjas" ? _("Klaverjas") : _("Klaberjass");
    return `${game} · ${valueName("cardLevel", level)}`;
  }
  const names = { [side]: _("You"), [otherSide(side)]: _("damcore (Level {level})", { level }) };
  return playersOf({ White: names.white, Black: names.black }, variant);
}

/** @param {string | undefined} value */
function isKnown(value) {
  return Boolean(value) && !/^[?.*-]+$/.test(value ?? "");
}
