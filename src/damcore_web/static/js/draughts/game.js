// A game of dammen or checkers against the computer, as it is saved.

import { CHOICES, settings } from "../lib/settings.js";
import { Slot } from "../lib/tabs.js";
import { FIRST_SIDE, otherSide } from "./geometry.js";

export class Game {
  #slot;

  /** This tab's game of a variant: the saved one, or else a new one. */
  constructor(variant) {
    this.variant = variant;
    this.#slot = new Slot(`game/${variant}`, "damcore draughts game");
    const saved = this.#slot.load(isSound);
    if (saved) this.#adopt(saved);
    else this.restart();
  }

  /** Starts again by the settings, or from a position as a given side. */
  restart({ fen = null, side = chosenSide(this.variant) } = {}) {
    const { level, drawRules } = settings;
    this.#adopt({ fen, side, level, drawRules, moves: [], verdicts: {}, resigned: false });
    this.#save();
  }

  /** For a saved game that the server cannot replay. */
  discard() {
    this.#slot.setAside();
    this.restart();
  }

  /** How the server is asked about the position after so many plies. */
  upTo(ply = this.moves.length) {
    const { variant, fen, drawRules } = this;
    return { variant, fen, draw_rules: drawRules, moves: this.moves.slice(0, ply) };
  }

  add(move) {
    this.moves.push(move);
    this.#save();
  }

  takeBackTo(ply) {
    this.moves.length = ply;
    this.verdicts = Object.fromEntries(Object.entries(this.verdicts).filter(([at]) => at <= ply));
    this.resigned = false;
    this.#save();
  }

  resign() {
    this.resigned = true;
    this.#save();
  }

  noteVerdict(ply, verdict) {
    this.verdicts[ply] = verdict;
    this.#save();
  }

  #adopt({ fen, side, level, drawRules, moves, verdicts, resigned }) {
    Object.assign(this, { fen, side, level, drawRules, moves, verdicts, resigned });
  }

  #save() {
    this.#slot.save({ ...this });
  }
}

function chosenSide(variant) {
  const isFirst = settings.side === "random" ? Math.random() < 0.5 : settings.side === "first";
  return isFirst ? FIRST_SIDE[variant] : otherSide(FIRST_SIDE[variant]);
}

// The position and the moves are for the server to check.
function isSound({ side, level, moves, verdicts }) {
  const hasPlayers = ["white", "black"].includes(side) && CHOICES.level.includes(level);
  return hasPlayers && Array.isArray(moves) && verdicts.constructor === Object;
}
