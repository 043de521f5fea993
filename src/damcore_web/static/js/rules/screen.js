// The rules of each game, and the glossary.

import { cardFace } from "../cards/card.js";
import { Board } from "../draughts/board.js";
import { SIZES } from "../draughts/geometry.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { changeSettings, settings } from "../lib/settings.js";
import { primaryButton } from "../ui/buttons.js";
import { glossary } from "./glossary.js";
import { rulebook } from "./rulebook.js";

export class RulesScreen {
  constructor(asked) {
    const rules = rulebook();
    const topics = [...Object.keys(rules), "glossary"];
    const topic = topics.includes(asked) ? asked : settings.variant;
    const link = (name) => {
      const attributes = { href: `#rules/${name}`, "aria-current": name === topic && "page" };
      return h("a", attributes, rules[name] ? rules[name].title : _("Glossary"));
    };
    const page = rules[topic] ? rulesPage(topic, rules[topic]) : glossaryPage();
    this.element = h(".rulebook", h("nav", topics.map(link)), h("article", page));
  }
}

function rulesPage(game, { title, summary, sections }) {
  const play = () => {
    if (SIZES[game]) changeSettings({ variant: game });
    location.hash = SIZES[game] ? "draughts" : game;
  };
  const section = ([heading, ...parts]) => {
    const text = parts.filter((part) => typeof part === "string").map((part) => h("p", part));
    const cards = parts.filter((part) => part.cards).map(cardRow);
    const diagrams = parts.filter((part) => part.fen).map((part) => boardPicture(game, part));
    const words = h("", h("h2", heading), text, cards.length > 0 && h(".card-rows", cards));
    return h("section", words, diagrams);
  };
  const opening = h(
    "header",
    h("h1", title),
    h("p", summary),
    primaryButton("rules.play", _("Play this game"), play),
  );
  return [opening, sections.map(section)];
}

function boardPicture(variant, { fen, routes }) {
  const board = new Board(variant, { isPicture: true });
  board.flipped = variant === "american";
  board.show(fen);
  const paths = routes.map((route) => route.split("-").map(Number));
  board.drawArrows(paths.map(([from, ...path]) => ({ from, path, colour: "green" })));
  return board.element;
}

function cardRow({ name, cards, points }) {
  const faces = cards.split(" ").map((card, index) => h("span", cardFace(card), points?.[index]));
  return h("figure", h("figcaption", name), h(".card-row", faces));
}

function glossaryPage() {
  const entry = ([word, meaning]) => [h("dt", { lang: "nl" }, word), h("dd", meaning)];
  const group = ({ heading, entries }) =>
    h("section", h("", h("h2", heading), h("dl.glossary", entries.map(entry))));
  return [h("header", h("h1", _("Glossary"))), glossary().map(group)];
}
