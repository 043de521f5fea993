// The player's settings, saved on the device.

import { VARIANTS } from "../draughts/geometry.js";
import { load, readText, save, writeText } from "./storage.js";

const FORMAT = "damcore settings";

export const CHOICES = {
  // Those that have a catalogue join it (language.js).
  lang: ["en"],
  theme: ["system", "light", "dark"],
  coach: [true, false],
  pace: ["slow", "normal", "fast"],
  variant: VARIANTS,
  board: ["wood", "delft", "green"],
  numbers: [true, false],
  marks: [true, false],
  engine: [true, false],
  tree: [true, false],
  // The rest is what the next new game starts with.
  side: ["first", "second", "random"],
  level: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
  drawRules: ["club", "fmjd"],
  cardLevel: ["random", "rules", "flat", "full"],
  rules: ["rotterdam", "amsterdam"],
  bidding: ["forced", "turned", "free"],
  dealerFirst: [false, true],
  signals: ["standard", "none"],
  length: [16, 8, 4, "to1500"],
  honourFours: [false, true],
  target: [1, 3, 6, 11],
  tenLow: [false, true],
};
// Without an entry here, the first choice is the default.
const DEFAULTS = {
  pace: "normal",
  level: 3,
  cardLevel: "full",
  target: 6,
};

const listeners = [];
/** @type {Record<string, any>} */
export const settings = {};

const saved = load("settings", FORMAT) ?? {};
// A switch of rules in another tab must not change this tab's game, not even after a reload.
saved.variant = readText("sessionStorage", "variant") ?? saved.variant;
for (const [name, choices] of Object.entries(CHOICES)) {
  settings[name] = choices.includes(saved[name]) ? saved[name] : (DEFAULTS[name] ?? choices[0]);
}
writeText("sessionStorage", "variant", settings.variant);

/** Takes the saved language if it is among these, or else the browser's. */
export function offerLanguages(languages) {
  CHOICES.lang = languages;
  const wanted = [
    saved.lang,
    navigator.language.replace("-", "_"),
    navigator.language.split("-")[0],
  ];
  settings.lang = wanted.find((lang) => languages.includes(lang)) ?? settings.lang;
}

export function changeSettings(changes) {
  Object.assign(settings, changes);
  save("settings", FORMAT, { ...load("settings", FORMAT), ...changes });
  writeText("sessionStorage", "variant", settings.variant);
  for (const name of Object.keys(changes)) {
    for (const listener of listeners) listener(name);
  }
}

export function onSettingsChange(listener) {
  listeners.push(listener);
}
