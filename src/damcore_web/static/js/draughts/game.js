// A game against the computer, as it is saved in My games.

import { Kept } from "../games/kept.js";
import { ask } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { FIRST_SIDE, otherSide } from "./geometry.js";
import { Tree } from "./tree.js";

/**
 * By the settings, or from a position as a given side.
 * @param {string} variant
 * @param {{fen?: string | null, side?: string}} [start]
 */
export function newGame(variant, { fen = null, side = chosenSide(variant) } = {}) {
  const { level, drawRules } = settings;
  const tags = { Date: today(), DrawRules: drawRules, ...(fen && { FEN: fen }) };
  const number = Number(fen?.match(/:F(\d+)/)?.[1]) || 1;
  const game = { version: 1, variant, tags, result: "*", first_move_number: number, lines: [{}] };
  return new Kept({ kind: "game", content: { game, side, level, resigned: false } });
}

export class Game {
  constructor(kept) {
    this.kept = kept;
    kept.notes.verdicts ??= {};
    const { game, side, level } = kept.content;
    const { FEN: fen = null, DrawRules: drawRules } = game.tags;
    Object.assign(this, { variant: game.variant, fen, side, level, drawRules });
  }

  get moves() {
    return (this.kept.content.game.lines[0].nodes ?? []).map(({ move }) => move);
  }

  /** The moves to list, with the verdicts on them. */
  get tree() {
    const { start, steps } = this.position;
    const drawn = steps.map((step, ply) => [`${steps[ply - 1]?.fen ?? start} ${step.text}`, step]);
    const nodes = steps.map(({ text }, ply) => {
      const verdict = this.verdicts[ply + 1];
      return { move: text, data: verdict && { verdict } };
    });
    const known = { [this.fen ?? ""]: { fen: start }, ...Object.fromEntries(drawn) };
    return new Tree({ ...this.kept.content.game, lines: [{ nodes }] }, known);
  }

  get resigned() {
    return this.kept.content.resigned;
  }

  get verdicts() {
    return this.kept.notes.verdicts;
  }

  get flipped() {
    return this.kept.notes.flipped ?? this.side === "black";
  }

  set flipped(flipped) {
    this.kept.notes.flipped = flipped;
    this.kept.save();
  }

  /** All that is needed to draw the game, once the server has told it. `legal` may be to come. */
  get position() {
    return this.kept.memory.position;
  }

  /** Asks for what `position` lacks, and tells whether it lacked anything. */
  async complete(signal) {
    const { legal, outcome, lang } = this.position ?? {};
    if (legal && (!outcome || lang === settings.lang)) return false;
    const position = await ask("draughts/position", this.upTo(), signal);
    this.kept.memory.position = { ...position, lang: settings.lang };
    return true;
  }

  /** How the server is asked about the position after so many plies. */
  upTo(ply = this.moves.length) {
    const { variant, fen, drawRules } = this;
    return { variant, fen, draw_rules: drawRules, moves: this.moves.slice(0, ply) };
  }

  add(step) {
    this.#become([...this.position.steps, step], this.verdicts);
  }

  /** Returns a function that puts the moves back. */
  takeBackTo(ply) {
    const [{ steps }, verdicts] = [this.position, this.verdicts];
    this.#become(steps.slice(0, ply), this.#verdictsUpTo(ply));
    return () => this.#become(steps, verdicts);
  }

  /** Another game, which is this one up to a ply. */
  copyUpTo(ply) {
    const content = { ...structuredClone(this.kept.content), resigned: false };
    content.game.lines = [lineOf(this.moves.slice(0, ply))];
    content.game.tags.Date = today();
    const notes = { verdicts: this.#verdictsUpTo(ply), flipped: this.flipped };
    return new Kept({ kind: "game", content, notes });
  }

  /** Returns a function that lets the game go on. */
  resign() {
    const set = (resigned) => {
      this.kept.content.resigned = resigned;
      this.kept.save();
    };
    set(true);
    return () => set(false);
  }

  noteVerdict(ply, verdict) {
    this.verdicts[ply] = verdict;
    this.kept.save();
  }

  #verdictsUpTo(ply) {
    return Object.fromEntries(Object.entries(this.verdicts).filter(([at]) => at <= ply));
  }

  #become(steps, verdicts) {
    const { start, results } = this.position;
    this.kept.memory.position = { start, results, steps, fen: steps.at(-1)?.fen ?? start };
    this.kept.content.game.lines = [lineOf(steps.map((step) => step.text))];
    this.kept.notes.verdicts = verdicts;
    this.kept.save();
  }
}

function lineOf(moves) {
  return { nodes: moves.map((move) => ({ move })) };
}

function chosenSide(variant) {
  const isFirst = settings.side === "random" ? Math.random() < 0.5 : settings.side === "first";
  return isFirst ? FIRST_SIDE[variant] : otherSide(FIRST_SIDE[variant]);
}

/** As PDN writes it. */
function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(".");
}
