// Shows the screen that the address names.

import { analysisScreen } from "./analysis/screen.js";
import { blankStudy } from "./analysis/study.js";
import { klaberjass } from "./cards/klaberjass.js";
import { klaverjas } from "./cards/klaverjas.js";
import { newMatch } from "./cards/match.js";
import { CardScreen } from "./cards/screen.js";
import { newGame } from "./draughts/game.js";
import { PlayScreen } from "./draughts/screen.js";
import { drawEntry, forgetIfUnused, onRedraw } from "./games/current.js";
import { sendLeftovers } from "./games/kept.js";
import { migrate } from "./games/migration.js";
import { GamesScreen } from "./games/screen.js";
import { loadArt } from "./lib/art.js";
import { languageTag, useCatalogues } from "./lib/language.js";
import { download } from "./lib/server.js";
import { onSettingsChange, settings } from "./lib/settings.js";
import { onStorageTrouble } from "./lib/storage.js";
import { RulesScreen } from "./rules/screen.js";
import { ignoreSecondClicks } from "./ui/double-clicks.js";
import { keepFocus } from "./ui/focus.js";
import { showHeader } from "./ui/header.js";
import { showStage } from "./ui/layout.js";
import { tellStorageTrouble } from "./ui/notices.js";

const cardScreen = (game) => (lifetime) => ({
  slot: game.name,
  create: (signal) => newMatch(game, signal),
  view: (kept) => new CardScreen(game, kept, lifetime),
});
// Each gives its element, or else the slot of My games that it draws (games/current.js).
const SCREENS = {
  draughts: (lifetime) => ({
    slot: `game/${settings.variant}`,
    create: () => newGame(settings.variant),
    view: (kept) => new PlayScreen(kept, lifetime),
  }),
  klaverjas: cardScreen(klaverjas),
  klaberjass: cardScreen(klaberjass),
  analysis: (lifetime) => ({
    slot: "study",
    create: blankStudy,
    view: (kept) => analysisScreen(kept, lifetime),
  }),
  rules: (_, topic) => new RulesScreen(topic),
  games: (lifetime) => new GamesScreen(lifetime),
};
// The other settings take effect through the style sheets, or when they are next needed.
const REDRAWN_FOR = ["lang", "variant", "coach"];

let lifetime = new AbortController();

function showScreen() {
  const [asked, detail] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(SCREENS, asked) ? asked : "draughts";
  if (name !== asked) history.replaceState(null, "", `#${name}`);
  lifetime.abort();
  lifetime = new AbortController();
  showHeader(name);
  const draw = (...elements) => document.getElementById("screen").replaceChildren(...elements);
  const screen = SCREENS[name](lifetime.signal, detail);
  if (screen.element) return draw(screen.element);
  draw();
  drawEntry(screen, draw, lifetime.signal);
}

function applyLook() {
  const { lang, theme, board, numbers, marks } = settings;
  document.documentElement.lang = languageTag(lang);
  Object.assign(document.documentElement.dataset, { theme, board, numbers, marks });
}

useCatalogues(JSON.parse(await download("catalogues.json")));
onStorageTrouble(tellStorageTrouble);
applyLook();
ignoreSecondClicks();
keepFocus();
await Promise.all([loadArt(), migrate(), sendLeftovers()]);
onRedraw(showScreen);
showScreen();
addEventListener("hashchange", () => {
  document.querySelector("dialog[open]")?.close();
  showScreen();
  showStage();
});
onSettingsChange((name) => {
  applyLook();
  // An analysis board that has not been used follows the rules that are chosen.
  if (name === "variant") forgetIfUnused("study");
  if (REDRAWN_FOR.includes(name)) showScreen();
});
