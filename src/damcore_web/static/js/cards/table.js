// The card table: seats, the trick, the hand, and what is asked or announced there.

import { fill, h, setVariables } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { animate, sleep } from "../lib/timing.js";
import { isFocusFree } from "../ui/focus.js";
import { cardBack, cardFace, suitSign } from "./card.js";
import { Hand } from "./hand.js";

export const PLAYER = "S";
const TOWARDS = { N: "0 -160%", E: "260% 0", S: "0 160%", W: "-260% 0" };
const FLIGHT_MS = 280;

export class Table {
  #game;
  #hand;
  #corners = h(".corners");
  #seats = h(".seats");
  #trick = h(".trick-place");
  #message = h(".table-message", { role: "status" });
  #prompt = h(".table-prompt");

  constructor(game, onPlay) {
    this.#game = game;
    this.#hand = new Hand(onPlay);
    const parts = [this.#corners, this.#seats, this.#trick, this.#message, this.#prompt];
    this.element = h(".table", h(".felt", parts, this.#hand.element));
  }

  /** A `finished` trick stays on the table, and nobody is to play until it has been collected. */
  show(state, finished) {
    const turn = finished ? null : state.turn;
    const isPlayable = turn === PLAYER && state.phase === "play";
    fill(this.#corners, this.#game.corners(state));
    fill(
      this.#seats,
      this.#game.seats.map((seat) => this.#seat(seat, state, turn)),
    );
    this.#showTrick(finished ?? state.trick, Boolean(finished));
    this.#hand.show(state.hand, isPlayable ? state.legal : null);
    this.say(null);
    this.prompt(null);
  }

  say(content, kind = "plain") {
    fill(this.#message, content).dataset.kind = kind;
  }

  prompt(content) {
    fill(this.#prompt, content);
    if (isFocusFree()) {
      this.#prompt.querySelector(".primary, .call")?.focus({ preventScroll: true });
    }
  }

  /** Marks the card or call that the coach advises. */
  advise(choice) {
    for (const button of this.element.querySelectorAll("[data-choice]")) {
      button.classList.toggle("advised", button.dataset.choice === choice);
    }
  }

  async collect({ winner }, signal) {
    const away = { translate: TOWARDS[winner], opacity: 0 };
    const durations = [...this.#trick.querySelectorAll(".card")].map((card) =>
      animate(card, away, FLIGHT_MS, { fill: "forwards", easing: "ease-in" }),
    );
    await sleep(durations[0], signal);
  }

  #showTrick(trick, isFinished) {
    const earlier = [...this.#trick.querySelectorAll(".card")].map((card) => card.dataset.face);
    fill(this.#trick, trick && trickPicture(trick, isFinished));
    if (trick && !earlier.includes(trick.cards.at(-1))) {
      const from = { translate: TOWARDS[trick.seats.at(-1)], opacity: 0.3, offset: 0 };
      animate(this.#trick.querySelector(".played:last-child .card"), [from], FLIGHT_MS);
    }
  }

  #seat(seat, state, turn) {
    const plate = h(
      ".plate",
      this.#game.seatName(seat),
      seat === this.#game.partner && h("small", pgettext("seat", "partner")),
      seat === state.declarer &&
        h("span.token.maker", { title: _("Chose trumps") }, suitSign(state.trump)),
      seat === state.dealer && h("span.token", { title: _("Dealer") }, _("Dealer")[0]),
    );
    const speech = this.#game.speech(seat, state);
    return h(
      ".seat",
      { "data-seat": seat, "aria-current": seat === turn && "true" },
      seat !== PLAYER && this.#fan(seat, state),
      plate,
      speech && h(".speech", speech),
    );
  }

  /** Another seat's cards: face down, except those that it has shown. */
  #fan(seat, { tricks, trick, sequences }) {
    const all = [...tricks, ...(trick ? [trick] : [])];
    const count = this.#game.handSize - all.filter(({ seats }) => seats.includes(seat)).length;
    const played = all.flatMap(({ cards }) => cards);
    const shown = (sequences?.[seat] ?? []).flat().filter((card) => !played.includes(card));
    const cards = [
      ...Array.from({ length: count - shown.length }, cardBack),
      ...shown.map(cardFace),
    ];
    return h(
      ".fan",
      cards.map((card, index) => setVariables(card, { spread: index - (count - 1) / 2 })),
    );
  }
}

/** Each card of a trick on the side of the seat that played it. */
export function trickPicture({ cards, seats, winner }, marksWinner) {
  const played = (card, index) => {
    const isWinner = marksWinner && seats[index] === winner;
    return h(".played", { "data-seat": seats[index], "data-winner": isWinner }, cardFace(card));
  };
  return h(".trick", cards.map(played));
}
