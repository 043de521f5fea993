// The moves of a game in two columns, with their comments and variations in between.

import { fill, h, oncePlaced, reveal } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { unbroken } from "../ui/unbroken.js";
import { markOf, wordsOf } from "./remarks.js";
import { Stepper } from "./stepper.js";
import { countsOf, numberText } from "./tree.js";

/** @import { Point } from "./tree.js" */

// Deeper variations are not indented further.
const MOST_INDENTS = 6;

export class MoveList {
  element = h(".moves", { role: "group", "aria-label": _("Moves") });
  /** @type {Map<Point, HTMLElement>} */
  #buttons = new Map();
  /** @type {Map<Point | null, number>} */
  #counts = new Map();
  #stepper;
  #onGo;

  /**
   * @param {AbortSignal} lifetime
   * @param {(point: Point) => void} onGo
   */
  constructor(lifetime, onGo) {
    this.#onGo = onGo;
    this.#stepper = new Stepper(lifetime, onGo);
    this.stepper = this.#stepper.element;
  }

  /**
   * @param {{root: Point, current: Point, variant: string, firstNumber?: number}} tree
   * @param {unknown} [result] How the game ended.
   */
  show({ root, current, variant, firstNumber = 1 }, result) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#buttons.clear();
    this.#counts = countsOf(root, variant, firstNumber);
    const last = root.line().at(-1) ?? root;
    const parts = [
      ...this.#mainLine(root),
      result && h("p.result", result),
      this.#variations(last.children, 0),
    ];
    fill(this.element, parts);
    if (!this.element.firstChild)
      fill(this.element, h("p.empty", _("The moves will appear here.")));
    this.select(current, hadFocus);
  }

  /**
   * @param {Point} point
   * @param {boolean} takesFocus
   */
  select(point, takesFocus = this.element.contains(document.activeElement)) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.#buttons.get(point);
    button?.setAttribute("aria-current", "step");
    oncePlaced(this.element, () => {
      if (!button) this.element.scrollTop = 0;
      else if (point.next || button.closest(".branch")) reveal(this.element, button);
      else this.element.scrollTop = button.offsetTop;
    });
    if (takesFocus) button?.focus({ preventScroll: true });
    this.#stepper.standAt(point);
  }

  /** Shows a new verdict, without disturbing a click elsewhere in the list. @param {Point} point */
  remark(point) {
    const [button, mark] = [this.#buttons.get(point), markOf(point.saved)];
    const sign = mark && h("span.mark", { "data-kind": mark.kind }, mark.text);
    if (button) fill(button, point.saved.move ?? _("New position"), sign);
  }

  /** @param {Point} root */
  #mainLine(root) {
    const parts = [comment(root.saved.comments)];
    /** The row that waits for a reply. @type {HTMLElement | null} */
    let row = null;
    for (const point of root.line().slice(1)) {
      const count = this.#counts.get(point) ?? 0;
      const [before, after] = [comment(point.saved.before), this.#asides(point, 0)];
      if (point.saved.setup) {
        parts.push(h(".setup-row", this.#button(point)));
      } else if (row && !before) {
        row.append(this.#button(point));
      } else {
        const cells = [count % 2 === 1 && h("span.gap", "…"), this.#button(point)];
        parts.push(before, (row = h(".move-row", h("span.move-number", count >> 1), cells)));
      }
      parts.push(...after, comment(point.saved.after));
      if (count % 2 || after.length || point.saved.setup) row = null;
    }
    return parts;
  }

  /**
   * The comment on a move, and the variations that could have been played instead.
   * @param {Point} point
   * @param {number} depth
   * @returns {HTMLElement[]}
   */
  #asides(point, depth) {
    const others = point.startsVariation ? [] : (point.parent?.children.slice(1) ?? []);
    return [comment(point.saved.comments), ...this.#variations(others, depth)].filter(Boolean);
  }

  /**
   * @param {Point[]} firsts
   * @param {number} depth
   * @returns {HTMLElement[]}
   */
  #variations(firsts, depth) {
    return firsts.map((first) => {
      const line = first.line();
      let isInterrupted = true;
      const parts = line.map((point) => {
        const count = this.#counts.get(point) ?? 0;
        const isNumbered = point.saved.move && (isInterrupted || count % 2 === 0);
        const asides = this.#asides(point, depth + 1);
        isInterrupted = asides.length > 0 || Boolean(point.saved.setup);
        const move = h("span", isNumbered && h("small", numberText(count)), this.#button(point));
        return [comment(point.saved.before), move, asides];
      });
      const closing = line.map((point) => comment(point.saved.after));
      const tried = this.#variations(line.at(-1)?.children ?? [], depth + 1);
      return h(".branch", { "data-deep": depth >= MOST_INDENTS }, parts, closing, tried);
    });
  }

  /** @param {Point} point */
  #button(point) {
    const button = h("button.move", { type: "button", onclick: () => this.#onGo(point) });
    this.#buttons.set(point, button);
    this.remark(point);
    return button;
  }
}

/** @param {string[] | undefined} comments */
function comment(comments) {
  const words = wordsOf(comments);
  return words && h("p.remark", unbroken(words));
}
