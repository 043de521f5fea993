// What the games, sides and pieces of draughts are called.

import { _, pgettext } from "../lib/language.js";

/** @param {string} variant */
export function gameName(variant) {
  return (
    {
      international: _("Dammen"),
      american: _("Checkers"),
      frisian: pgettext("tab", "Frisian"),
      frysk: _("Frysk!"),
      killer: _("Killer"),
      breakthrough: _("Breakthrough"),
      antidraughts: pgettext("tab", "Antidraughts"),
    }[variant] ?? variant
  );
}

/** @param {string} variant */
export function gameDetail(variant) {
  return (
    {
      international: _("International draughts, 10×10"),
      american: _("American rules, 8×8"),
      frisian: _("Captures along rows and columns too"),
      frysk: _("Frisian with five men each"),
      killer: _("Stop just behind a captured king"),
      breakthrough: _("The first king wins"),
      antidraughts: _("Whoever cannot move wins"),
    }[variant] ?? variant
  );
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
