// The moves of a game in two columns, with their comments and variations in between.

import { fill, h, oncePlaced, reveal, unbroken } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { markOf, wordsOf } from "./remarks.js";
import { Stepper } from "./stepper.js";
import { numberText } from "./tree.js";

/** @import { Place } from "./tree.js" */

// Deeper variations are not indented further.
const MOST_INDENTS = 6;

export class MoveList {
  element = h(".moves", { role: "group", "aria-label": _("Moves") });
  /** @type {Map<Place, HTMLElement>} */
  #buttons = new Map();

  #stepper;
  #onGo;

  /**
   * @param {AbortSignal} lifetime
   * @param {(place: Place) => void} onGo
   */
  constructor(lifetime, onGo) {
    this.#onGo = onGo;
    this.#stepper = new Stepper(lifetime, onGo);
    this.stepper = this.#stepper.element;
  }

  /**
   * @param {Place} root
   * @param {Place} current
   * @param {unknown} [result] How the game ended.
   */
  show(root, current, result) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#buttons.clear();

    const last = root.onwards().at(-1) ?? root;
    const parts = [
      ...this.#mainLine(root),
      result && h("p.result.note", result),
      this.#variations(last.children, 0),
    ];
    fill(this.element, parts);
    if (!this.element.firstChild)
      fill(this.element, h("p.empty", _("The moves will appear here.")));
    this.select(current, hadFocus);
  }

  /**
   * @param {Place} place
   * @param {boolean} takesFocus
   */
  select(place, takesFocus = this.element.contains(document.activeElement)) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.#buttons.get(place);
    button?.setAttribute("aria-current", "step");
    oncePlaced(this.element, () => {
      if (!button) this.element.scrollTop = 0;
      else if (place.next || button.closest(".branch")) reveal(this.element, button);
      else this.element.scrollTop = button.offsetTop;
    });
    if (takesFocus) button?.focus({ preventScroll: true });
    this.#stepper.standAt(place);
  }

  /** Shows a new verdict, without disturbing a click elsewhere in the list. @param {Place} place */
  remark(place) {
    const [button, mark] = [this.#buttons.get(place), markOf(place.node)];
    const sign = mark && h("span.mark", { "data-kind": mark.kind }, mark.text);
    if (button) fill(button, place.step.text ?? _("New position"), sign);
  }

  /** @param {Place} root */
  #mainLine(root) {
    const parts = [comment(root.holder.comments)];
    /** The row that waits for a reply. @type {HTMLElement | null} */
    let row = null;
    for (const place of root.onwards().slice(1)) {
      const { count, node } = place;
      const asides = this.#asides(place, 0);
      if (!node) {
        parts.push(h(".setup-row", this.#button(place)));
      } else if (row) {
        row.append(this.#button(place));
      } else {
        const cells = [count % 2 === 1 && h("span.gap.note", "…"), this.#button(place)];
        parts.push((row = h(".move-row", h("span.move-number.note", count >> 1), cells)));
      }
      parts.push(...asides);
      if (count % 2 || asides.length || !node) row = null;
    }
    return parts;
  }

  /**
   * The comment on a move, and the variations that could have been played instead.
   * @param {Place} place
   * @param {number} depth
   * @returns {HTMLElement[]}
   */
  #asides(place, depth) {
    const others = place.startsVariation ? [] : (place.parent?.children.slice(1) ?? []);
    // A set-up shares the comments of the move before it.
    const own = place.holder !== place.parent?.holder && comment(place.holder.comments);
    return [own, ...this.#variations(others, depth), comment(place.asides)].filter(Boolean);
  }

  /**
   * @param {Place[]} firsts
   * @param {number} depth
   * @returns {HTMLElement[]}
   */
  #variations(firsts, depth) {
    return firsts.map((first) => {
      const line = first.onwards();
      let isInterrupted = true;
      const parts = line.map((place) => {
        const { count, node } = place;
        const isNumbered = node && (isInterrupted || count % 2 === 0);
        const asides = this.#asides(place, depth + 1);
        isInterrupted = asides.length > 0 || !node;
        const move = h(
          "span",
          isNumbered && h("small.note", numberText(count)),
          this.#button(place),
        );
        return [comment(place.before), move, asides];
      });
      const closing = comment(first.line.comments_after);
      const tried = this.#variations(line.at(-1)?.children ?? [], depth + 1);
      return h(".branch", { "data-deep": depth >= MOST_INDENTS }, parts, closing, tried);
    });
  }

  /** @param {Place} place */
  #button(place) {
    const button = h("button.move", { type: "button", onclick: () => this.#onGo(place) });
    this.#buttons.set(place, button);
    this.remark(place);
    return button;
  }
}

/** @param {string[] | undefined} comments */
function comment(comments) {
  // Programs wrap the lines of a file in mid-sentence.
  const words = wordsOf(comments).replace(/(?<=[\p{L}\d,]) *\n(?=\p{Ll})/gu, " ");
  return words && h("p.remark.note", unbroken(words));
}
