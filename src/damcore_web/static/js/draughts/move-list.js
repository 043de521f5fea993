// The moves of a game, with buttons and keys to step through them.

import { fill, h, reveal } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { iconButton } from "../ui/buttons.js";
import { FIRST_SIDE, turnOf } from "./geometry.js";

export class MoveList {
  element = h(".moves", { role: "group", "aria-label": t("moves") });
  #ply = 0;
  #length = 0;
  #onGo;

  /** `onGo` gets the number of plies to show; a click in the list also tells if it is a branch. */
  constructor(lifetime, onGo) {
    this.#onGo = onGo;
    const targets = {
      first: () => 0,
      previous: () => this.#ply - 1,
      next: () => this.#ply + 1,
      last: () => this.#length,
    };
    const go = (name) => {
      const ply = targets[name]();
      if (ply !== this.#ply && ply >= 0 && ply <= this.#length) onGo(ply);
    };
    const buttons = Object.keys(targets).map((name) =>
      iconButton(`step.${name}`, name, () => go(name)),
    );
    this.stepper = h(".stepper", buttons);
    const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
    const onKey = (event) => {
      const isTaken = event.target.closest("input, textarea, dialog, .board");
      if (isTaken || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
      if (!this.element.isConnected) return;
      event.preventDefault();
      go(keys[event.key]);
    };
    document.addEventListener("keydown", onKey, { signal: lifetime });
  }

  /**
   * `marks` maps a ply to its { text, kind }. `branch` has the `ply` at which it leaves the game
   * and its `moves`; `ply` counts along it if `isOnBranch`.
   */
  show({ variant, start, moves, ply, marks = {}, firstNumber = 1, branch, isOnBranch, result }) {
    this.#ply = ply;
    this.#length = isOnBranch ? branch.ply + branch.moves.length : moves.length;
    // Counted so that the first side's moves are even.
    const firstCount = 2 * firstNumber + (turnOf(start) === FIRST_SIDE[variant] ? 0 : 1);
    const moveButton = (text, index, inBranch, mark) => {
      const isCurrent = index + 1 === ply && inBranch === Boolean(isOnBranch && ply > branch.ply);
      const onclick = () => this.#onGo(index + 1, inBranch);
      const sign = mark?.text && h("span.mark", { "data-kind": mark.kind }, mark.text);
      return h(
        "button.move",
        { type: "button", "aria-current": isCurrent && "step", onclick },
        text,
        sign,
      );
    };
    const branchRow = () =>
      h(
        ".branch",
        branch.moves.map((text, offset) => {
          const count = firstCount + branch.ply + offset;
          const number = (count % 2 === 0 || !offset) && `${count >> 1}${count % 2 ? "…" : "."}`;
          return h(
            "span",
            number && h("small", number),
            moveButton(text, branch.ply + offset, true),
          );
        }),
      );
    const rows = [];
    for (let first = -(firstCount % 2); moves.length && first < moves.length; first += 2) {
      const cells = [first, first + 1].map((index) =>
        moves[index] ? moveButton(moves[index], index, false, marks[index + 1]) : h("span"),
      );
      rows.push(h(".move-row", h("span.move-number", (firstCount + first) / 2), cells));
      if (branch && [first, first + 1].includes(branch.ply)) rows.push(branchRow());
    }
    const hadFocus = this.element.contains(document.activeElement);
    const ending = result && h("p.result", result);
    fill(this.element, rows.length || ending ? [rows, ending] : h("p.empty", t("moves.none")));
    this.#showCurrent(hadFocus);
  }

  #showCurrent(takesFocus) {
    const current = this.element.querySelector("[aria-current]");
    if (this.#ply === this.#length && !current?.closest(".branch")) {
      this.element.scrollTop = this.element.scrollHeight;
    } else if (current) reveal(this.element, current);
    else this.element.scrollTop = 0;
    if (takesFocus) current?.focus({ preventScroll: true });
    [...this.stepper.children].forEach((button, index) => {
      button.disabled = this.#ply === (index < 2 ? 0 : this.#length);
    });
  }
}
