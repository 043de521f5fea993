// Playing cards, drawn as SVG. A card is its rank and suit, as in "JH".

import { h, svg } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { rankName, suitName } from "./names.js";

const ART = "#cards-";
const [LEFT, MIDDLE, RIGHT] = [36, 50, 64];
const columns = (...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const PIPS = {
  7: [...columns(30, 70, 110), [MIDDLE, 50]],
  8: [...columns(30, 70, 110), [MIDDLE, 50], [MIDDLE, 90]],
  9: [...columns(27, 55.5, 84.5, 113), [MIDDLE, 70]],
  T: [...columns(27, 55.5, 84.5, 113), [MIDDLE, 41], [MIDDLE, 99]],
};
const UPSIDE_DOWN = "rotate(180 50 70)";

function cardName([rank, suit]) {
  return _("{rank} of {suit}", { rank: rankName(rank), suit: suitName(suit) });
}

export function cardFace(card) {
  const [rank, suit] = card;
  const attributes = {
    "data-suit": suit,
    "data-face": card,
    role: "img",
    "aria-label": cardName(card),
  };
  const index = () => [
    svg(
      "text",
      { x: 14, y: 24, ...(rank === "T" && { textLength: 20, lengthAdjust: "spacingAndGlyphs" }) },
      indexOf(rank),
    ),
    pip(suit, 14, 36, 15),
  ];
  return svg(
    "svg.card",
    { viewBox: "0 0 100 140", ...attributes },
    art("blank"),
    picture(rank, suit),
    index(),
    svg("g", { transform: UPSIDE_DOWN }, index()),
  );
}

export function cardBack() {
  return svg("svg.card.back", { viewBox: "0 0 100 140", "aria-hidden": "true" }, art("back"));
}

export function suitSign(suit) {
  const attributes = {
    viewBox: "0 0 20 20",
    "data-suit": suit,
    role: "img",
    "aria-label": suitName(suit),
  };
  return svg("svg.suit", attributes, pip(suit, 10, 10, 20));
}

/** A card within a line of text. */
export function cardChip(card) {
  const [rank, suit] = card;
  return h("span.card-chip", { "data-suit": suit }, indexOf(rank), suitSign(suit));
}

function indexOf(rank) {
  return (
    {
      T: "10",
      J: pgettext("corner of a card", "J"),
      Q: pgettext("corner of a card", "Q"),
      K: pgettext("corner of a card", "K"),
    }[rank] ?? rank
  );
}

function picture(rank, suit) {
  if (rank === "A") return [art("wreath"), pip(suit, MIDDLE, 70, 38)];
  if (PIPS[rank]) return PIPS[rank].map(([x, y]) => pip(suit, x, y, 18));
  const half = () => [art(`court-${rank}`), pip(suit, MIDDLE, 62, 8.5, "emblem")];
  return [
    art("court-ground"),
    half(),
    svg("g", { transform: UPSIDE_DOWN }, half()),
    art("court-frame"),
  ];
}

function art(name) {
  return svg("use", { href: `${ART}${name}` });
}

/** A suit sign around a point; those in the lower half of a card hang upside down. */
function pip(suit, x, y, size, kind) {
  const transform = `translate(${x} ${y}) scale(${size / 20}) rotate(${y > 70 ? 180 : 0})`;
  return svg("use", { href: `${ART}${suit}`, transform, class: kind });
}
