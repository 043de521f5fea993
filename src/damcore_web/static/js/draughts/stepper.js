// The buttons and keys that step through a tree of moves.

import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { iconButton } from "../ui/buttons.js";

/** @import { Place } from "./tree.js" */

/** @type {Record<string, (place: Place) => Place | null | undefined>} */
const TARGETS = {
  first: (place) => place.path()[0],
  previous: (place) => place.parent,
  next: (place) => place.children[0],
  last: (place) => place.onwards().at(-1),
  above: (place) => place.parent?.children[place.parent.children.indexOf(place) - 1],
  below: (place) => place.parent?.children[place.parent.children.indexOf(place) + 1],
};
const BUTTONS = ["first", "previous", "next", "last"];
/** @type {Record<string, string>} */
const KEYS = {
  Home: "first",
  ArrowLeft: "previous",
  ArrowRight: "next",
  End: "last",
  ArrowUp: "above",
  ArrowDown: "below",
};

export class Stepper {
  #buttons = Object.entries({
    first: _("To the start"),
    previous: _("One move back"),
    next: _("One move on"),
    last: _("To the end"),
  }).map(([name, label]) => iconButton(`step.${name}`, label, name, () => this.#go(name)));
  element = h(".stepper", this.#buttons);
  /** @type {Place | null} */
  #current = null;
  #onGo;

  /**
   * @param {AbortSignal} lifetime
   * @param {(place: Place) => void} onGo
   */
  constructor(lifetime, onGo) {
    this.#onGo = onGo;
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const { target, key, altKey, ctrlKey, metaKey } = event;
      const isTaken =
        target instanceof Element && target.closest("input, textarea, dialog, .board");
      if (isTaken || !KEYS[key] || altKey || ctrlKey || metaKey) return;
      // Up and down go on scrolling the page where there is no other move to go to.
      if (this.#go(KEYS[key]) || BUTTONS.includes(KEYS[key])) event.preventDefault();
    };
    document.addEventListener("keydown", onKey, { signal: lifetime });
  }

  /** @param {Place} place */
  standAt(place) {
    this.#current = place;
    BUTTONS.forEach((name, index) => (this.#buttons[index].disabled = !this.#target(name)));
  }

  /** @param {string} name */
  #target(name) {
    const target = this.#current && TARGETS[name](this.#current);
    return target === this.#current ? null : target;
  }

  /** @param {string} name */
  #go(name) {
    const target = this.#target(name);
    if (target) this.#onGo(target);
    return Boolean(target);
  }
}
