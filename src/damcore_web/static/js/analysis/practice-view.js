// Solving on the board, without the engine. Nothing that is tried here enters the study.

import { Board } from "../draughts/board.js";
import { demonstrate } from "../draughts/demonstration.js";
import { turnOf } from "../draughts/geometry.js";
import { MovePicker } from "../draughts/move-picker.js";
import { sideName } from "../draughts/names.js";
import { Activity } from "../lib/activity.js";
import { h, unbroken } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { pause } from "../lib/timing.js";
import { button, tool } from "../ui/buttons.js";
import { CoachBox } from "../ui/coach-box.js";
import { gameLayout, panelHeading } from "../ui/layout.js";

/** @import { Step } from "../draughts/tree.js" */

const LOOKING_MS = 700;

export class PracticeView {
  #box = new CoachBox();
  /** The right moves so far, with their replies. @type {Step[]} */
  #played = [];
  #task;
  #board;
  #picker;
  #flow;

  /**
   * @param {import("./study.js").Study} study
   * @param {AbortSignal} lifetime
   * @param {ReturnType<typeof import("./tasks.js").tasksOf>} all
   */
  constructor(study, lifetime, { title, tasks, index }) {
    this.#task = tasks[index];
    this.#board = new Board(this.#task.game.variant);
    this.#board.flipped = turnOf(this.#task.start.fen) === "black";
    this.#picker = new MovePicker(this.#board, lifetime, this.#try.bind(this));
    this.#flow = new Activity(lifetime);
    const goTo = (/** @type {object | undefined} */ practice) => study.switchView({ practice });
    const neighbour = (/** @type {string} */ name, label = name, at = 0) =>
      Object.assign(
        tool(`practice.${name}`, label, name, () => goTo(tasks[at].key)),
        { disabled: !tasks[at] },
      );
    const turn = _("{side} to move.", { side: sideName(turnOf(this.#task.start.fen)) });
    this.element = gameLayout("practice", this.#board.element, [
      panelHeading(
        title,
        h("p", _("{number} of {count}", { number: index + 1, count: tasks.length })),
        button("practice.leave", _("Back"), () => goTo(undefined)),
      ),
      this.#task.source && h("p.source.note", unbroken(this.#task.source)),
      h(
        ".toolbar",
        neighbour("previous", _("Previous"), index - 1),
        tool("practice.again", _("Restart"), "undo", () => this.#restart()),
        tool("practice.solution", _("Solution"), "hint", () => this.#showSolution()),
        neighbour("next", _("Next"), index + 1),
      ),
      this.#box.element,
      h("footer.panel-footer", this.#picker.form),
    ]);
    /** @param {KeyboardEvent} event */
    const leaveOnEscape = ({ key, target, defaultPrevented }) => {
      const isTaken = target instanceof Element && target.closest("dialog, .board");
      if (key === "Escape" && !isTaken && !defaultPrevented) goTo(undefined);
    };
    addEventListener("keydown", leaveOnEscape, { signal: lifetime });
    this.question = `${turn} ${this.#task.question}`;
    this.#restart();
  }

  #restart() {
    this.#played = [];
    this.#box.say(this.question);
    this.#run((signal) => this.#offer(signal));
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} job */
  #run(job) {
    this.#picker.withdraw();
    this.element.dataset.status = "busy";
    this.#flow.run(job);
  }

  /** @param {AbortSignal} signal */
  async #offer(signal) {
    this.#board.showStep(this.#played.at(-1) ?? this.#task.start);
    const { game } = this.#task;
    const asked = { ...game, moves: [...game.moves, ...this.#played.map((step) => step.text)] };
    this.#picker.offer(asked, await ask("draughts/position", asked, signal));
    this.element.dataset.status = "move";
  }

  /**
   * @param {Step} step
   * @param {number[]} route
   * @param {number} hopsShown
   */
  #try(step, route, hopsShown) {
    this.#run(async (signal) => {
      this.#box.think(step.text);
      const [{ isRight, text, reply, goesOn }] = await Promise.all([
        this.#task.check([...this.#played, step], signal),
        this.#board.play(step, signal, route, hopsShown),
      ]);
      const isSolved = isRight && !goesOn;
      const words = [text, isSolved && this.#task.afterwards].filter(Boolean).join(" ");
      this.#box.explain(isRight ? "right" : "wrong", step.text, words);
      if (isRight) this.#played.push(step);
      if (reply || !isRight) await pause(LOOKING_MS, signal);
      if (reply) {
        await this.#board.play(reply, signal);
        this.#played.push(reply);
      }
      if (isSolved) this.element.dataset.status = "solved";
      else await this.#offer(signal);
    });
  }

  #showSolution() {
    this.#run(async (signal) => {
      const line = await this.#task.solution(signal);
      const moves = line.map((step) => step.text).join(" ");
      this.#box.say(`${_("Solution: {moves}.", { moves })} ${this.#task.afterwards ?? ""}`);
      this.#board.showStep(this.#task.start);
      await demonstrate(this.#board, _("Solution"), line, () => this.#restart(), signal);
    });
  }
}
