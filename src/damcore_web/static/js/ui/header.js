import { fill, h, icon } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { changeSettings, settings } from "../lib/settings.js";
import { iconButton } from "./buttons.js";
import { openSettings } from "./settings-dialog.js";

export function showHeader(current) {
  const names = {
    draughts: t(`game.${settings.variant}`),
    klaverjas: "Klaverjas",
    klaberjass: "Klaberjass",
    analysis: t("analysis"),
    rules: t("rulebook"),
    games: t("games"),
  };
  const link = ([screen, name]) => {
    const attributes = { href: `#${screen}`, "aria-current": screen === current && "page" };
    return h("a", { ...attributes, title: name }, icon(screen), h("span", name));
  };
  document.title = `${names[current]} · damcore`;
  fill(
    document.getElementById("header"),
    h(
      "a.brand",
      { href: "#draughts", "aria-label": "damcore" },
      h("span.logo"),
      h("span.name", "damcore"),
    ),
    h("nav", Object.entries(names).map(link)),
    languageButton(),
    iconButton("settings", "settings", openSettings),
  );
}

function languageButton() {
  const lang = settings.lang === "en" ? "nl" : "en";
  const onclick = () => {
    changeSettings({ lang });
    document.querySelector(".language").focus();
  };
  const attributes = { type: "button", lang, "aria-label": t(`lang.${lang}`), onclick };
  return h("button.language", attributes, icon("language"), lang.toUpperCase());
}
