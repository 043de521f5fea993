// The player's cards.

import { fill, h, setVariables } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { isFocusFree } from "../ui/focus.js";
import { cardFace } from "./card.js";

export class Hand {
  element = h(".hand", { role: "group", "aria-label": _("Your cards") });
  #onPlay;

  constructor(onPlay) {
    this.#onPlay = onPlay;
    this.element.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[
        event.key
      ];
      if (step) event.target[step]?.focus();
    });
  }

  /** `legal` is null unless it is the player's turn. Other cards can be tried, to hear the rule. */
  show(cards, legal) {
    const buttons = new Map(
      [...this.element.children].map((button) => [button.dataset.card, button]),
    );
    if ([...buttons.keys()].join() !== cards.join()) {
      fill(
        this.element,
        cards.map((card) => buttons.get(card) ?? this.#button(card)),
      );
    }
    [...this.element.children].forEach((button, index) => {
      const isLegal = legal?.includes(cards[index]);
      button.dataset.state = legal ? (isLegal ? "playable" : "barred") : "waiting";
      button.title = isLegal === false ? _("Not allowed now") : "";
      button.classList.remove("advised");
      setVariables(button, { spread: index - (cards.length - 1) / 2 });
    });
    if (legal && isFocusFree()) {
      this.element.querySelector("[data-state=playable]").focus({ preventScroll: true });
    }
  }

  #button(card) {
    const onclick = () => this.#onPlay(card);
    return h(
      "button",
      { type: "button", "data-card": card, "data-choice": card, onclick },
      cardFace(card),
    );
  }
}
