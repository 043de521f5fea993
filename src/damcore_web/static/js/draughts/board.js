// Draws a board: squares, pieces, marks and arrows. It knows no rules.

import { fill, h, setVariables, svg } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { animate, pause, sleep } from "../lib/timing.js";
import { arrow } from "./arrow.js";
import { piecesOf, placeOf, SIZES, squareAt, squaresBetween, squaresOf } from "./geometry.js";
import { pieceName } from "./names.js";

const HOP_MS = 200;
const BETWEEN_HOPS_MS = 110;
const NOTE_MS = 7000;

export class Board {
  squares = new Map();
  #pieces = new Map();
  #pieceLayer = h(".pieces");
  #arrowLayer;
  #arrows = [];
  #note = h(".board-note", { role: "status" });
  #noteTimer;
  #cover = h(".board-cover");
  #spoken = h(".spoken", { "aria-live": "polite" });
  #flipped = false;

  /** A board that is only a picture has squares that are no buttons. */
  constructor(variant, { isPicture = false } = {}) {
    this.size = SIZES[variant];
    for (const square of squaresOf(this.size)) {
      const attributes = { "data-square": square, ...(!isPicture && { tabindex: -1 }) };
      const tag = isPicture ? "span" : "button";
      this.squares.set(square, h(`${tag}.square`, attributes, h("span.number", square)));
    }
    this.#arrowLayer = svg("svg.arrows", { viewBox: `0 0 ${this.size} ${this.size}` });
    this.surface = h(".surface", [...this.squares.values()], this.#pieceLayer, this.#arrowLayer);
    const role = { role: isPicture ? "img" : "group", "aria-label": _("Board") };
    this.element = h(".board", role, this.surface, this.#cover, this.#note, this.#spoken);
    setVariables(this.element, { size: this.size });
    this.flipped = false;
  }

  get flipped() {
    return this.#flipped;
  }

  set flipped(flipped) {
    this.#flipped = flipped;
    for (const [square, element] of [...this.squares, ...this.#pieces]) {
      setVariables(element, this.placeOf(square));
    }
    this.drawArrows(this.#arrows);
  }

  /** Column and row on the screen. */
  placeOf(square) {
    return this.#turned(placeOf(square, this.size));
  }

  squareAt(place) {
    return squareAt(this.#turned(place), this.size);
  }

  /** Shows a position with nothing on it but the trace of the move that led to it. */
  show(fen, lastStep) {
    this.element.dataset.fen = fen;
    this.setPieces(piecesOf(fen));
    this.mark("last", lastStep ? [lastStep.from, ...lastStep.path] : []);
    this.drawArrows([]);
    this.note(null);
    this.cover(null);
  }

  showStep(step) {
    this.show(step.fen, step.path && step);
  }

  setPieces(kinds) {
    for (const animation of this.#pieceLayer.getAnimations({ subtree: true })) animation.cancel();
    const earlier = this.#pieces;
    this.#pieces = new Map();
    for (const [square, button] of this.squares) {
      const kind = kinds.get(square);
      button.setAttribute("aria-label", kind ? `${square}, ${pieceName(kind)}` : square);
      button.classList.toggle("occupied", Boolean(kind));
      if (!kind) {
        earlier.get(square)?.remove();
        continue;
      }
      const piece = earlier.get(square) ?? this.#pieceLayer.appendChild(h("span"));
      piece.className = `piece ${kind}`;
      this.#pieces.set(square, setVariables(piece, this.placeOf(square)));
    }
  }

  /** Gives exactly these squares the class `name`. */
  mark(name, marked) {
    for (const [square, element] of this.squares) {
      element.classList.toggle(name, marked.includes(square));
    }
  }

  /** Each arrow has `from`, `path` and a `colour`, and may `shift` sideways. */
  drawArrows(arrows) {
    this.#arrows = arrows;
    const drawn = arrows.map(({ from, path, colour, shift }) =>
      arrow(
        [from, ...path].map((square) => this.placeOf(square)),
        colour,
        shift,
      ),
    );
    fill(this.#arrowLayer, drawn);
  }

  /** A strip below the board. A refusal goes away by itself. */
  note(content, kind = "plain") {
    clearTimeout(this.#noteTimer);
    fill(this.#note, content).dataset.kind = kind;
    if (kind === "refusal") this.#noteTimer = setTimeout(() => this.note(null), NOTE_MS);
  }

  cover(content) {
    fill(this.#cover, content);
  }

  /** Holds the piece of a square at any place, or puts it back. */
  carry(square, place) {
    const piece = this.#pieces.get(square);
    if (piece)
      setVariables(piece, place ?? this.placeOf(square)).classList.toggle("lifted", !!place);
  }

  /** Plays a move hop by hop, after the hops that were already shown. */
  async play(step, signal, route = step.path, hopsShown = 0) {
    for (let hop = hopsShown; hop < route.length; hop++) {
      if (hop > hopsShown) await pause(BETWEEN_HOPS_MS, signal);
      await sleep(this.hop(step, route, hop), signal);
    }
    const fading = step.captured.map((square) =>
      animate(this.#pieces.get(square), { opacity: 0 }, HOP_MS, { fill: "forwards" }),
    );
    await sleep(fading[0] ?? 0, signal);
    this.#spoken.textContent = step.text;
    this.show(step.fen, { ...step, path: route });
  }

  /** Starts one hop and tells how long it takes. What it takes stays, faded, until the move ends. */
  hop(step, route, index) {
    const piece = this.#pieces.get(step.from);
    for (const square of squaresBetween(route[index - 1] ?? step.from, route[index], this.size)) {
      if (step.captured.includes(square)) this.#pieces.get(square).classList.add("taken");
    }
    const [x, y] = ["--x", "--y"].map((name) => piece.style.getPropertyValue(name));
    piece.classList.remove("lifted");
    piece.classList.add("moving");
    setVariables(piece, this.placeOf(route[index]));
    return animate(piece, [{ translate: `${100 * x}% ${100 * y}%`, offset: 0 }], HOP_MS);
  }

  #turned({ x, y }) {
    return this.#flipped ? { x: this.size - 1 - x, y: this.size - 1 - y } : { x, y };
  }
}
