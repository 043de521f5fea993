// What the games, sides and pieces of draughts are called.

import { _ } from "../lib/language.js";
import { valueName } from "../ui/setting-words.js";

/** @param {string} variant */
export function gameName(variant) {
  return valueName("variant", variant);
}

/** @param {string} side */
export function sideName(side) {
  return side === "white" ? _("White") : _("Black");
}

/** @param {string} kind */
export function pieceName(kind) {
  return (
    {
      "white-man": _("white man"),
      "white-king": _("white king"),
      "black-man": _("black man"),
      "black-king": _("black king"),
    }[kind] ?? kind
  );
}
