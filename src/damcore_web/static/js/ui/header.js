import { gameName } from "../draughts/names.js";
import { fill, h, icon } from "../lib/dom.js";
import { _, languageName, languageTag, pgettext } from "../lib/language.js";
import { changeSettings, CHOICES, settings } from "../lib/settings.js";
import { iconButton } from "./buttons.js";
import { openSettings } from "./settings-dialog.js";

export function showHeader(current) {
  const names = {
    draughts: gameName(settings.variant),
    klaverjas: "Klaverjas",
    klaberjass: "Klaberjass",
    analysis: _("Analysis"),
    rules: pgettext("rules of the games", "Rules"),
    games: _("My games"),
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
    iconButton("settings", _("Settings"), "settings", openSettings),
  );
}

function languageButton() {
  const lang = CHOICES.lang[(CHOICES.lang.indexOf(settings.lang) + 1) % CHOICES.lang.length];
  const onclick = () => {
    changeSettings({ lang });
    document.querySelector(".language").focus();
  };
  const attributes = {
    type: "button",
    lang: languageTag(lang),
    "aria-label": languageName(lang),
    onclick,
  };
  return h("button.language", attributes, icon("language"), lang.toUpperCase());
}
