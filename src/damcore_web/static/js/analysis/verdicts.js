// What the coach says about the move on show in a study.

import { lineButton } from "../draughts/demonstration.js";
import { Activity } from "../lib/activity.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { listen } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { button } from "../ui/buttons.js";
import { ERRORS, CoachBox } from "../ui/coach-box.js";
import { proofText, scoreText } from "./scores.js";

/** @import { Place, Step } from "../draughts/tree.js" */

export class Verdicts {
  #box = new CoachBox();
  element = this.#box.element;
  /** Asked for again, because the saved verdict has no words in this language. @type {WeakMap<Place, any>} */
  #judgements = new WeakMap();
  #study;
  #view;
  #asking;
  #onJudged;

  /**
   * @param {import("./study.js").Study} study
   * @param {import("./study-view.js").StudyView} view
   * @param {AbortSignal} lifetime
   * @param {() => void} onJudged A saved verdict has been judged anew, and may be another.
   */
  constructor(study, view, lifetime, onJudged) {
    this.#onJudged = onJudged;
    this.#study = study;
    this.#view = view;
    this.#asking = new Activity(lifetime);
  }

  show() {
    const place = this.#study.current;
    const { data: coach, move } = place.node ?? {};
    this.#asking.stop();
    this.element.classList.toggle("idle", !coach);
    if (!coach) {
      const { moves } = this.#study;
      const isReviewed = moves.length > 0 && moves.every(({ node }) => node?.data);
      return this.#box.say(
        isReviewed
          ? _("Choose a move of the main line, or click the graph, to read my verdict.")
          : _("Review game has me judge every move of the main line."),
      );
    }
    const judgement = coach.lang === settings.lang ? coach : this.#judgements.get(place);
    if (judgement) return this.#explain(place, judgement);
    this.#box.think(move);
    this.#asking.run(async (signal) => {
      const found = await listen("draughts/judge", this.#study.asked(place), signal);
      this.#judgements.set(place, found);
      // An older damcore may have judged otherwise, and the mark must agree with the words.
      if (place.node && found.verdict !== coach.verdict) {
        const { node } = place;
        this.#study.change(null, () => (node.data = found));
        this.#view.list.remark(place);
      }
      this.#onJudged();
    });
  }

  /**
   * @param {Place} place
   * @param {{verdict: string, text: string, refutation: Step[], better: Step[]}} judgement
   */
  #explain(place, { verdict, text, refutation, better }) {
    const { data: coach, move } = place.node ?? {};
    const [view, from] = [this.#view, place.parent ?? place];
    const practice = { place: this.#study.tree.addressOf(place) };
    const retry = () => this.#study.switchView({ practice });
    const isScored = coach.score !== undefined;
    const words = [text, isScored && coach.proof && h("span.proof", proofText(coach))];
    this.#box.explain(verdict, isScored ? `${move} · ${scoreText(coach)}` : move, words, [
      ERRORS.includes(verdict) &&
        button("review.retry", _("Try this position again"), retry, { picture: "undo" }),
      lineButton("coach.refutation", _("Refutation"), refutation, view, place),
      lineButton("coach.better", _("Better move"), better, view, from),
    ]);
  }
}
