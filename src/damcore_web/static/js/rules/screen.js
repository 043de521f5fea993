// The rules of each game, and the glossary.

import { cardFace } from "../cards/card.js";
import { Board } from "../draughts/board.js";
import { SIZES } from "../draughts/geometry.js";
import { h } from "../lib/dom.js";
import { pick, t } from "../lib/language.js";
import { changeSettings, settings } from "../lib/settings.js";
import { primaryButton } from "../ui/buttons.js";
import glossary from "../words/glossary.js";
import rules from "../words/rules.js";

export class RulesScreen {
  constructor(asked) {
    const topics = [...Object.keys(rules), "glossary"];
    const topic = topics.includes(asked) ? asked : settings.variant;
    const link = (name) => {
      const attributes = { href: `#rules/${name}`, "aria-current": name === topic && "page" };
      return h("a", attributes, rules[name] ? pick(rules[name].title) : t("glossary"));
    };
    const page = rules[topic] ? rulesPage(topic) : glossaryPage();
    this.element = h(".rulebook", h("nav", topics.map(link)), h("article", page));
  }
}

function rulesPage(game) {
  const { title, summary, sections } = rules[game];
  const play = () => {
    if (SIZES[game]) changeSettings({ variant: game });
    location.hash = SIZES[game] ? "draughts" : game;
  };
  const section = ({ heading, text, diagram, cards }) =>
    h(
      "section",
      h(
        "",
        h("h2", pick(heading)),
        text.map((paragraph) => h("p", pick(paragraph))),
        cards && h(".card-rows", cards.map(cardRow)),
      ),
      diagram && boardPicture(game, diagram),
    );
  const opening = h(
    "header",
    h("h1", pick(title)),
    h("p", pick(summary)),
    primaryButton("rules.play", play),
  );
  return [opening, sections.map(section)];
}

function boardPicture(variant, { fen, routes }) {
  const board = new Board(variant, { isPicture: true });
  board.flipped = variant === "american";
  board.show(fen);
  board.drawArrows(routes.map(([from, ...path]) => ({ from, path, colour: "green" })));
  return board.element;
}

function cardRow({ name, cards, points }) {
  const faces = cards.split(" ").map((card, index) => h("span", cardFace(card), points?.[index]));
  return h("figure", h("figcaption", pick(name)), h(".card-row", faces));
}

function glossaryPage() {
  const entry = ([word, ...meaning]) => [h("dt", { lang: "nl" }, word), h("dd", pick(meaning))];
  const group = ({ heading, entries }) =>
    h("section", h("", h("h2", pick(heading)), h("dl.glossary", entries.map(entry))));
  return [h("header", h("h1", t("glossary"))), glossary.map(group)];
}
