// Review game: the coach's verdict on every move of the main line, and what is made of it.

import { turnOf } from "../draughts/geometry.js";
import { sideName } from "../draughts/names.js";
import { Activity } from "../lib/activity.js";
import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { listen } from "../lib/server.js";
import { button } from "../ui/buttons.js";
import { ERRORS, VERDICT_MARKS, verdictName } from "../ui/coach-box.js";
import { notify } from "../ui/notices.js";
import { Graph } from "./graph.js";
import { Verdicts } from "./verdicts.js";

/** @import { Node, Place } from "../draughts/tree.js" */

export class ReviewPanel {
  #study;
  #view;
  #reviewing;
  #graph;
  #verdicts;
  #mining;
  #exercises = button("exercises", _("Exercises"), () => this.#solve(), { picture: "exercise" });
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
   */
  constructor(study, view, lifetime) {
    this.#study = study;
    this.#view = view;
    this.#reviewing = new Activity(lifetime);
    this.#graph = new Graph((place) => view.go(place));
    this.#verdicts = new Verdicts(study, view, lifetime, () => this.show());
    this.#mining = new Activity(lifetime);
    const buttons = h(".button-row", this.#start, this.#exercises);
    this.parts = [
      h("section.review.stack", buttons, this.#progress, this.#graph.element, this.#table),
      this.#verdicts.element,
    ];
    // A change of language, or a look at another screen, does not end a review.
    if (study.kept.memory.isReviewing) this.#review();
  }

  show() {
    const { moves } = this.#study;
    this.#start.disabled = !moves.length || this.#study.kept.memory.isReviewing;
    this.#exercises.disabled = !moves.length && !this.#study.content.exercises?.length;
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

  /** The exercises that came from a file, or else those that the game holds. */
  #solve() {
    const study = this.#study;
    this.#mining.run(async (signal) => {
      if (study.moves.length && !study.kept.content.areImported) {
        const withdraw = notify(_("Looking for shots in this game…"), { lasting: true });
        const asking = listen("draughts/exercises", { game: study.content.game }, signal);
        const { exercises } = await asking.finally(withdraw);
        if (exercises.length) study.change(() => _("finding exercises"), { exercises });
      }
      if (study.content.exercises?.length) study.switchView({ practice: { exercise: 0 } });
      else notify(_("This game has no shot that makes an exercise."));
    });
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
    study.change(name, { accuracy: undefined });
    /** @param {{ply: number, coach: any, accuracy: object, done: boolean}} report */
    const note = ({ ply, coach, accuracy, done }) => {
      if (done) {
        study.change(null, { accuracy: { ...accuracy, of: movesText } });
        return this.stop();
      }
      const node = /** @type {Node} */ (moves[ply - 1].node);
      study.change(null, () => (node.data = coach));
      showProgress(moves.length - ply + 1);
      const place = study.tree.places.find((each) => each.node === node);
      if (place) this.#view.list.remark(place);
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
        return h("button", attributes, errors.length, h("span", VERDICT_MARKS[kind]));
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
