// White's chances through a game, with a dot on each error. A click goes to the move.

import { h, setVariables, svg, fill } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { ERRORS } from "../ui/coach-box.js";

/** @import { Place } from "../draughts/tree.js" */

// In pixels. In a long game a dot is wider than a move, and a finger wider still.
const DOT_REACH = 12;

export class Graph {
  element = h(".graph", { role: "slider", tabindex: 0, "aria-label": _("White's chances") });
  /** @type {Place[]} */
  #moves = [];
  /** @type {{dot: Element, place: Place}[]} */
  #errors = [];

  /** @param {(place: Place) => void} onGo The arrow keys step through the game as anywhere. */
  constructor(onGo) {
    this.element.addEventListener("click", (/** @type {MouseEvent} */ { clientX, clientY }) => {
      const distances = this.#errors.map(({ dot }) => {
        const { x, y, width, height } = dot.getBoundingClientRect();
        return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
      });
      const nearest = Math.min(...distances);
      if (nearest <= DOT_REACH) return onGo(this.#errors[distances.indexOf(nearest)].place);
      const { left, width } = this.element.getBoundingClientRect();
      const index = Math.floor(((clientX - left) / width) * this.#moves.length);
      onGo(this.#moves[Math.min(Math.max(index, 0), this.#moves.length - 1)]);
    });
  }

  /**
   * @param {Place[]} moves The main line.
   * @param {Place} current
   */
  show(moves, current) {
    this.#moves = moves;
    const judged = moves
      .map((place, index) => ({ place, coach: place.node?.data, x: (index + 0.5) / moves.length }))
      .filter(({ coach }) => coach?.chances !== undefined)
      .map((each) => ({ ...each, y: 0.5 - 0.45 * each.coach.chances }));
    this.element.hidden = !judged.length;
    if (!judged.length) return;
    const half = 0.5 / moves.length;
    const [first, last] = [judged[0], judged[judged.length - 1]];
    const outline = [
      [first.x - half, 1],
      [first.x - half, first.y],
      ...judged.map(({ x, y }) => [x, y]),
      [last.x + half, last.y],
      [last.x + half, 1],
    ];
    const area = svg("polygon", { points: outline.join(" ") });
    this.#errors = judged
      .filter(({ coach }) => ERRORS.includes(coach.verdict))
      .map(({ place, coach, x, y }) => ({
        place,
        dot: setVariables(h("span.dot", { "data-kind": coach.verdict }), { x, y }),
      }));
    const index = moves.indexOf(current);
    const cursor =
      index >= 0 && setVariables(h("span.cursor"), { x: (index + 0.5) / moves.length });
    const picture = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, area);
    fill(
      this.element,
      picture,
      cursor,
      this.#errors.map(({ dot }) => dot),
    );
    Object.assign(this.element, { ariaValueMax: moves.length, ariaValueNow: index + 1 });
  }
}
