// Lets the player pick one of the legal moves that the server listed.

import { Activity } from "../lib/activity.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { followGestures } from "./gestures.js";
import { piecesOf, turnOf } from "./geometry.js";
import { routeChoice } from "./route-choice.js";

export class MovePicker {
  /** Called when the player tries to move while no move is on offer. */
  onUnwanted = () => {};
  #board;
  #onMove;
  #asking;
  #offer = null;
  // The chosen piece's square, then the squares on which it has landed so far.
  #trail = [];
  #input = h("input", {
    name: "move",
    "aria-label": _("Type a move"),
    placeholder: _("Type a move"),
    autocomplete: "off",
    autocapitalize: "off",
    maxlength: 100,
  });
  form = h("form.typed-move", { onsubmit: (event) => this.#submit(event) }, this.#input);

  /** `onMove` gets the move, its route, and how many of its hops are already shown. */
  constructor(board, lifetime, onMove) {
    this.#board = board;
    this.#onMove = onMove;
    this.#asking = new Activity(lifetime);
    followGestures(board, this);
    board.surface.addEventListener("pointerdown", () => this.#offer || this.onUnwanted());
  }

  get isChoosingRoute() {
    return this.#board.element.querySelector(".route") !== null;
  }

  /** `game` is how the server is asked about this position. */
  offer(game, { fen, legal }) {
    const pieces = piecesOf(fen);
    const own = [...pieces.keys()].filter((square) => pieces.get(square).startsWith(turnOf(fen)));
    this.#offer = { game, legal, pieces, own };
    this.#setTrail([]);
  }

  withdraw() {
    this.#asking.stop();
    this.#offer = null;
    this.#setTrail([]);
  }

  press(square) {
    if (!this.#offer) return this.onUnwanted();
    if (this.#follow(square)) return;
    const [origin] = this.#trail;
    const isUnderWay = this.#trail.length > 1;
    if (this.#offer.own.includes(square)) this.#select(square === origin ? null : square);
    else if (isUnderWay) this.#refuse(`${origin}x${this.#trail.at(-1)}`);
    else if (origin) this.#refuse(`${origin}-${square}`);
  }

  cancel() {
    if (this.#offer) this.#select(null);
  }

  /** The start of a drag; returns the square that the dragged piece belongs to. */
  lift(square) {
    if (this.#offer && square !== this.#trail.at(-1)) this.#select(square);
    return this.#trail[0];
  }

  drop(square) {
    const [origin] = this.#trail;
    if (!origin) return;
    const here = this.#trail.at(-1);
    // A hop goes on from where the piece is let go; a longer capture is shown from its start.
    if (square !== here && this.#openRoutes().some(({ ahead }) => ahead[0] === square)) {
      this.#follow(square);
      return;
    }
    this.#board.carry(origin, here === origin ? null : this.#board.placeOf(here));
    if (!square || square === here) return;
    if (this.#offer.own.includes(square) && square !== origin) this.#refuse(`${origin}-${square}`);
    else this.press(square);
  }

  /** Goes on to a square of a legal route, if it is one. */
  #follow(square) {
    const open = this.#openRoutes();
    const ending = open.filter(({ ahead }) => ahead.at(-1) === square);
    const passing = open.filter(({ ahead }) => ahead[0] === square);
    const ways = new Map([...passing, ...ending].reverse().map((way) => [way.step, way]));
    const hops = this.#trail.length - 1;
    if (ending.length && ways.size === 1) {
      this.#finish(ending[0], hops);
    } else if (ending.length) {
      const [origin] = this.#trail;
      this.#board.carry(origin, hops ? this.#board.placeOf(this.#trail.at(-1)) : null);
      routeChoice(this.#board, [...ways.values()].reverse(), (way) => this.#finish(way, hops));
    } else if (passing.length) {
      this.#clearRemarks();
      this.#board.hop(passing[0].step, passing[0].route, hops);
      this.#setTrail([...this.#trail, square]);
    }
    return ways.size > 0;
  }

  #openRoutes() {
    const [origin, ...landings] = this.#trail;
    return (this.#offer?.legal ?? [])
      .filter((step) => step.from === origin)
      .flatMap((step) => step.routes.map((route) => ({ step, route })))
      .filter(({ route }) => landings.every((square, hop) => route[hop] === square))
      .map((way) => ({ ...way, ahead: way.route.slice(landings.length) }));
  }

  #select(square) {
    this.#asking.stop();
    this.#board.setPieces(this.#offer.pieces);
    this.#clearRemarks();
    this.#setTrail(square ? [square] : []);
  }

  #clearRemarks() {
    if (this.isChoosingRoute) this.#board.drawArrows([]);
    this.#board.note(null);
  }

  #setTrail(trail) {
    this.#trail = trail;
    const { legal = [], own = [] } = this.#offer ?? {};
    const open = this.#openRoutes();
    const marks = {
      own: [...own, ...trail],
      movable: legal.map((step) => step.from),
      compulsory: legal.filter((step) => step.captured.length).map((step) => step.from),
      selected: trail,
      target: open.map(({ ahead }) => ahead.at(-1)),
      landing: open.filter(({ ahead }) => ahead.length > 1).map(({ ahead }) => ahead[0]),
      victim: open.flatMap(({ step }) => step.captured),
    };
    for (const [name, squares] of Object.entries(marks)) this.#board.mark(name, squares);
    this.#board.element.classList.toggle("open", this.#offer !== null);
  }

  #finish({ step, route }, hopsShown) {
    this.withdraw();
    this.#board.note(null);
    this.#board.drawArrows([]);
    this.#onMove(step, route, hopsShown);
  }

  #refuse(text) {
    this.#check(text, () => {});
  }

  #submit(event) {
    event.preventDefault();
    if (!this.#input.value.trim()) return;
    if (!this.#offer) return this.onUnwanted();
    this.#check(this.#input.value, (step) => {
      this.#input.value = "";
      this.#finish({ step, route: step.path }, 0);
    });
  }

  /** Asks what a text means. The rule against it, if there is one, goes below the board. */
  #check(text, onLegal) {
    this.#select(null);
    this.#asking.run(async (signal) => {
      const { step, refusal } = await ask("draughts/move", { ...this.#offer.game, text }, signal);
      if (step) onLegal(step);
      else this.#board.note(refusal, "refusal");
    });
  }
}
