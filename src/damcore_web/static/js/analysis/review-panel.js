// Review game: the coach's verdict on every move of the main line, and what is made of it.

import { turnOf } from "../draughts/geometry.js";
import { sideName } from "../draughts/names.js";
import { ERRORS } from "../draughts/remarks.js";
import { Activity } from "../lib/activity.js";
import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { listen } from "../lib/server.js";
import { button } from "../ui/buttons.js";
import { VERDICT_MARKS, verdictName } from "../ui/coach-box.js";
import { exercisesButton } from "./exercises.js";
import { Graph } from "./graph.js";
import { Verdicts } from "./verdicts.js";

/** @import { Node, Place } from "../draughts/tree.js" */

export class ReviewPanel {
  #study;
  #view;
  #reviewing;
  #graph;
  #verdicts;
  #exercises;
  #start = button("review.start", _("Review game"), () => this.#review(), { picture: "review" });
  #bar = h("progress", { "aria-label": _("Review game") });
  #count = h("span");
  #progress = h(
    ".review-progress.progress-row",
    { hidden: true },
    this.#bar,
    this.#count,
    button("review.stop", _("Stop"), () => this.stop()),
  );
  #table = h(".review-table");

  /**
   * @param {import("./study.js").Study} study
   * @param {import("./study-view.js").StudyView} view
   * @param {AbortSignal} lifetime
   * @param {() => void} switchView
   */
  constructor(study, view, lifetime, switchView) {
    this.#study = study;
    this.#view = view;
    this.#reviewing = new Activity(lifetime);
    this.#graph = new Graph((place) => view.go(place));
    this.#verdicts = new Verdicts(study, view, lifetime, switchView);
    this.#exercises = exercisesButton(study, lifetime, switchView);
    const buttons = h(".button-row", this.#start, this.#exercises.element);
    this.parts = [
      h("section.review", buttons, this.#progress, this.#graph.element, this.#table),
      this.#verdicts.element,
    ];
    // A change of language, or a look at another screen, does not end a review.
    if (study.kept.memory.isReviewing) this.#review();
  }

  show() {
    const { moves } = this.#study;
    this.#start.disabled = !moves.length || this.#study.kept.memory.isReviewing;
    this.#exercises.update();
    this.#graph.show(moves, this.#study.current);
    this.#showTable(moves);
    this.#verdicts.show();
  }

  /** What has been judged stays. */
  stop() {
    this.#reviewing.stop();
    this.#study.kept.memory.isReviewing = false;
    this.#progress.hidden = true;
    this.show();
  }

  #review() {
    const study = this.#study;
    const { moves, movesText } = study;
    const showProgress = (/** @type {number} */ done) => {
      Object.assign(this.#bar, { max: moves.length, value: done });
      this.#count.textContent = `${done} / ${moves.length}`;
    };
    const name = study.kept.memory.isReviewing ? null : () => _("reviewing the game");
    study.kept.memory.isReviewing = true;
    this.#start.disabled = true;
    this.#progress.hidden = false;
    showProgress(0);
    study.change(name, () => ({ accuracy: undefined }));
    /** @param {{ply: number, coach: any, accuracy: object, done: boolean}} report */
    const note = ({ ply, coach, accuracy, done }) => {
      if (done) {
        study.change(null, () => ({ accuracy: { ...accuracy, of: movesText } }));
        return this.stop();
      }
      const node = /** @type {Node} */ (moves[ply - 1].node);
      study.change(null, () => void (node.data = coach));
      showProgress(moves.length - ply + 1);
      const place = study.tree.places.find((each) => each.node === node);
      if (place) this.#view.showVerdict(place);
      this.#graph.show(study.moves, study.current);
      if (place === study.current) this.#verdicts.show();
    };
    const { game } = study.content;
    this.#reviewing.run((signal) => listen("draughts/review", { game }, signal, note));
  }

  /** It is about the game that was reviewed, so it goes when the main line is another. @param {Place[]} moves */
  #showTable(moves) {
    const { accuracy } = this.#study.content;
    if (accuracy?.of !== this.#study.movesText) return fill(this.#table);
    const row = (/** @type {string} */ side) => {
      const own = moves.filter(({ step }) => turnOf(step.fen) !== side);
      const cell = (/** @type {string} */ kind) => {
        const errors = own.filter(({ node }) => node?.data?.verdict === kind);
        const goToNext = () => {
          const passed = moves.indexOf(this.#study.current);
          this.#view.go(errors.find((error) => moves.indexOf(error) > passed) ?? errors[0]);
        };
        const attributes = {
          type: "button",
          "data-kind": kind,
          "data-action": `review.${side}.${kind}`,
          title: verdictName(kind),
          disabled: !errors.length,
          onclick: goToNext,
        };
        const mark = /** @type {Record<string, string>} */ (VERDICT_MARKS)[kind];
        return h("button", attributes, errors.length, h("span", mark));
      };
      const share = accuracy[side] === null ? "–" : `${Math.round(accuracy[side])}%`;
      return [
        h("span", sideName(side)),
        h("strong", { title: _("Accuracy") }, share),
        ERRORS.map(cell),
      ];
    };
    return fill(this.#table, ["white", "black"].map(row));
  }
}
