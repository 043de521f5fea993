// What suits, ranks and seats are called.

import { pgettext } from "../lib/language.js";

/** @param {string} suit */
export function suitName(suit) {
  return (
    {
      C: pgettext("suit", "clubs"),
      D: pgettext("suit", "diamonds"),
      H: pgettext("suit", "hearts"),
      S: pgettext("suit", "spades"),
    }[suit] ?? suit
  );
}

/** @param {string} rank */
export function rankName(rank) {
  return (
    {
      7: pgettext("rank", "seven"),
      8: pgettext("rank", "eight"),
      9: pgettext("rank", "nine"),
      T: pgettext("rank", "ten"),
      J: pgettext("rank", "jack"),
      Q: pgettext("rank", "queen"),
      K: pgettext("rank", "king"),
      A: pgettext("rank", "ace"),
    }[rank] ?? rank
  );
}

/** @param {string} seat */
export function seatName(seat) {
  return (
    {
      N: pgettext("seat", "North"),
      E: pgettext("seat", "East"),
      S: pgettext("seat", "South"),
      W: pgettext("seat", "West"),
    }[seat] ?? seat
  );
}
