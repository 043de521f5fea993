// The page's words. Each is a pair: English, then Dutch.

import analysis from "../words/analysis.js";
import cards from "../words/cards.js";
import common from "../words/common.js";
import draughts from "../words/draughts.js";
import games from "../words/games.js";
import variants from "../words/variants.js";
import { settings } from "./settings.js";

const WORDS = { ...common, ...draughts, ...analysis, ...cards, ...games, ...variants };

export function pick([english, dutch]) {
  return settings.lang === "nl" ? dutch : english;
}

/** The words for a key, with each {name} filled in. */
export function t(key, values = {}) {
  if (!Object.hasOwn(WORDS, key)) throw new Error(`no words for ${key}`);
  return pick(WORDS[key]).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
