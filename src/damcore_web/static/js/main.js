// Shows the screen that the address names.

import { AnalysisScreen } from "./analysis/screen.js";
import { klaberjass } from "./cards/klaberjass.js";
import { klaverjas } from "./cards/klaverjas.js";
import { CardScreen } from "./cards/screen.js";
import { PlayScreen } from "./draughts/screen.js";
import { onSettingsChange, settings } from "./lib/settings.js";
import { claimPlace } from "./lib/tabs.js";
import { RulesScreen } from "./rules/screen.js";
import { showHeader } from "./ui/header.js";
import { showStage } from "./ui/layout.js";

const SCREENS = {
  draughts: (lifetime) => new PlayScreen(lifetime),
  klaverjas: (lifetime) => new CardScreen(klaverjas, lifetime),
  klaberjass: (lifetime) => new CardScreen(klaberjass, lifetime),
  analysis: (lifetime) => new AnalysisScreen(lifetime),
  rules: (_, topic) => new RulesScreen(topic),
};
// The other settings take effect through the style sheets, or when they are next needed.
const REDRAWN_FOR = ["lang", "variant", "coach"];

let lifetime = new AbortController();

function showScreen() {
  const [asked, detail] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(SCREENS, asked) ? asked : "draughts";
  lifetime.abort();
  lifetime = new AbortController();
  showHeader(name);
  document.getElementById("screen").replaceChildren(SCREENS[name](lifetime.signal, detail).element);
}

function applyLook() {
  const { lang, theme, board, numbers, marks } = settings;
  document.documentElement.lang = lang;
  Object.assign(document.documentElement.dataset, { theme, board, numbers, marks });
}

applyLook();
await claimPlace();
showScreen();
addEventListener("hashchange", () => {
  document.querySelector("dialog[open]")?.close();
  showScreen();
  showStage();
});
onSettingsChange((name) => {
  applyLook();
  if (REDRAWN_FOR.includes(name)) showScreen();
});
