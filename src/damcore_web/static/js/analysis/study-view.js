// The analysis board: a study, its moves, the engine and the coach's review.

import { Board } from "../draughts/board.js";
import { demonstrate } from "../draughts/demonstration.js";
import { MoveList } from "../draughts/move-list.js";
import { MovePicker } from "../draughts/move-picker.js";
import { Activity } from "../lib/activity.js";
import { h } from "../lib/dom.js";
import { ask } from "../lib/server.js";
import { gameLayout } from "../ui/layout.js";
import { EngineLines } from "./engine-lines.js";
import { Explorer } from "./explorer.js";
import { MoveEditor } from "./move-editor.js";
import { ReviewPanel } from "./review-panel.js";
import { studyTools } from "./study-tools.js";

/** @import { Place, Step } from "../draughts/tree.js" */
/** @import { Study } from "./study.js" */

export class StudyView {
  #study;
  #board;
  #picker;
  #engine;
  #explorer;
  #editor;
  #review;
  #tools;
  #flow;

  /**
   * @param {Study} study
   * @param {AbortSignal} lifetime
   */
  constructor(study, lifetime) {
    this.#study = study;
    this.#flow = new Activity(lifetime);

    this.#board = new Board(study.variant);
    this.#picker = new MovePicker(this.#board, lifetime, this.#play.bind(this));
    this.list = new MoveList(lifetime, (place) => this.go(place));
    const onPick = (/** @type {Step} */ step) => {
      this.#picker.cancel();
      this.#play(step);
    };
    this.#engine = new EngineLines(lifetime, { onBest: this.#pointOut.bind(this), onPick });
    this.#explorer = new Explorer(study, lifetime, onPick);
    this.#editor = new MoveEditor(study, this, lifetime);
    this.#review = new ReviewPanel(study, this, lifetime);
    const flip = () => this.#turnBoard((study.flipped = !study.flipped));
    this.#tools = studyTools(study, lifetime, flip);
    this.element = gameLayout(
      "analysis",
      [this.#engine.bar, this.#board.element],
      [
        this.#engine.element,
        this.#explorer.element,
        this.list.element,
        this.#editor.element,
        h("footer.panel-footer", this.#picker.form, this.list.stepper),
      ],
    );
    const about = h("aside.panel", this.#tools.heading, this.#tools.bar, this.#review.parts);
    this.element.prepend(h(".side.about", about));

    this.#turnBoard(study.flipped);
    this.redraw();
  }

  /** @param {Place} place */
  go(place) {
    // Only a plain step forward is animated, and only from a board that is at rest.
    const isNext = place.parent === this.#study.current && place.node && !this.#flow.isBusy;
    this.#picker.cancel();
    this.#study.goTo(place);
    this.list.select(place);
    this.#update(isNext ? (signal) => this.#board.play(place.step, signal) : undefined);
  }

  /** After a change of the tree. */
  redraw() {
    this.#picker.cancel();
    this.showMoves();
    this.#update();
  }

  showMoves() {
    const { tree, current, result } = this.#study;
    this.list.show(tree.root, current, result && h("strong", result));
    this.#tools.update();
  }

  /**
   * Plays a line out from a place, without adding it to the study.
   * @param {string} title
   * @param {Place} place
   * @param {Step[]} line
   */
  demonstrate(title, place, line) {
    this.#clearBoard();
    this.#flow.run((signal) => {
      this.#board.showStep(place.step);
      return demonstrate(this.#board, title, line, () => this.#update(), signal);
    });
  }

  /**
   * @param {Step} step
   * @param {number[]} [route]
   * @param {number} [hopsShown]
   */
  #play(step, route, hopsShown) {
    this.#study.play(step);
    this.showMoves();
    this.#update((signal) => this.#board.play(step, signal, route, hopsShown));
  }

  /**
   * Brings the board in line with the study, after an animation if there is one.
   * @param {(signal: AbortSignal) => Promise<void>} [animation]
   */
  #update(animation) {
    const [place, game] = [this.#study.current, this.#study.asked()];
    this.#clearBoard();
    this.#editor.show();
    this.#explorer.show();
    this.#review.show();
    this.#flow.run(async (signal) => {
      const drawing = (animation?.(signal) ?? Promise.resolve()).then(() => {
        signal.throwIfAborted();
        this.#board.showStep(place.step);
      });
      const [position] = await Promise.all([ask("draughts/position", game, signal), drawing]);
      this.#tools.playOn.disabled = Boolean(position.outcome);
      if (position.legal.length) this.#picker.offer(game, position);
      this.#engine.analyse(game, position);
    });
  }

  #clearBoard() {
    this.#picker.withdraw();
    this.#engine.stop();
    this.#board.drawArrows([]);
  }

  /** @param {Step | null} step */
  #pointOut(step) {
    if (this.#picker.isChoosingRoute) return;
    this.#board.drawArrows(step ? [{ ...step, colour: "blue" }] : []);
  }

  /** @param {boolean} flipped */
  #turnBoard(flipped) {
    this.#picker.cancel();
    this.#board.flipped = flipped;
    this.#engine.bar.classList.toggle("flipped", flipped);
  }
}
