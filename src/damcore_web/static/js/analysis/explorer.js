// The opening tree: what was played in this position in My games, and how that ended.

import { showInstead, studyAt } from "../games/current.js";
import { allSaved } from "../games/kept.js";
import { nameOf, occasionOf } from "../games/names.js";
import { openPattern, search, searchBoard, searchForm } from "../games/search.js";
import { Activity } from "../lib/activity.js";
import { fill, h, setVariables, unbroken } from "../lib/dom.js";
import { _, locale, ngettext } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { changeSettings, settings } from "../lib/settings.js";
import { sleep } from "../lib/timing.js";
import { button } from "../ui/buttons.js";

/** @import { Step } from "../draughts/tree.js" */
/** @typedef {{move: Step, games: number, white: number, draw: number, black: number}} Branch */

// Stepping quickly through a game, or typing a name, asks only once.
const SETTLING_MS = 120;
// Of a bar. A narrower part has no room for its number.
const LEAST_LABELLED_SHARE = 0.18;

export class Explorer {
  #count = h("span.note");
  #found = h(".found");
  #study;
  #onPick;
  #asking;
  #opening;

  /**
   * @param {import("./study.js").Study} study
   * @param {AbortSignal} lifetime
   * @param {(step: Step) => void} onPick
   */
  constructor(study, lifetime, onPick) {
    this.#study = study;
    this.#onPick = onPick;
    this.#asking = new Activity(lifetime);
    this.#opening = new Activity(lifetime);
    const fen = () => study.current.step.fen;
    const { variant } = study;
    const buttons = h(
      ".button-row",
      button("tree.games", _("All these games"), () => searchBoard({ position: fen(), variant })),
      button("pattern", _("Find a pattern"), () => openPattern(variant, fen())),
    );
    const form = searchForm(() => this.show(), true);
    const summary = h("summary", h("strong", _("Opening tree")), " ", this.#count);
    const parts = h(".explored", this.#found, h(".stack", form, buttons));
    this.element = h("details.explorer", { open: settings.tree }, summary, parts);
    this.element.addEventListener("toggle", () => {
      if (this.element.open === settings.tree) return;
      changeSettings({ tree: this.element.open });
      this.show();
    });
  }

  show() {
    const study = this.#study;
    // Its moves are those of another position until the answer has come.
    this.#found.inert = true;
    this.#asking.run(async (signal) => {
      if (!settings.tree) return fill(this.#count);
      await Promise.all([sleep(SETTLING_MS, signal), allSaved()]);
      const fields = { ...study.asked(), search, id: study.kept.id };
      const { count, moves = [], games = [], problem } = await ask("games/tree", fields, signal);
      const shown = { count: count?.toLocaleString(locale()) };
      const total = !problem && ngettext("{count} game", "{count} games", count, shown);
      // The search may be scrolled out of view.
      const { text, event, since, until } = search;
      fill(this.#count, [total, text, event, since, until].filter(Boolean).join(" · "));
      const rows = [
        moves.map((/** @type {Branch} */ branch) => this.#branch(branch)),
        games.map((/** @type {any} */ game) => this.#game(game)),
      ];
      this.#found.inert = false;
      return fill(this.#found, problem ? h("p.warning", problem) : rows);
    });
  }

  /** @param {Branch} branch */
  #branch({ move, games, white, draw, black }) {
    const part = (/** @type {[string, number]} */ [side, count]) => {
      const share = count / (white + draw + black);
      const label = share.toLocaleString(locale(), { style: "percent" });
      const element = h("span", { "data-side": side }, share >= LEAST_LABELLED_SHARE && label);
      return count > 0 && setVariables(element, { share });
    };
    const title = _("White won {white}, drawn {draw}, Black won {black}", { white, draw, black });
    return h(
      "button.tree-move",
      { type: "button", title, onclick: () => this.#onPick(move) },
      h("strong", move.text),
      h("span.note", games.toLocaleString(locale())),
      h("span.shares", Object.entries({ white, draw, black }).map(part)),
    );
  }

  /** @param {any} game As the list has it. */
  #game(game) {
    const onclick = () =>
      this.#opening.run(async (signal) => {
        const [kept, text] = [
          await studyAt(game, signal),
          _("What was on the board stays in My games."),
        ];
        showInstead(kept, this.#study.kept, text, () => _("opening another game"));
      });
    const occasion = h("small.note", unbroken(occasionOf(game.tags)));
    return h("button.game-entry", { type: "button", onclick }, nameOf(game), occasion);
  }
}
