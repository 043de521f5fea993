// What is on the analysis board: a game, and the place in it that is on show.

import { isSame, Tree } from "../draughts/tree.js";
import { redrawScreen } from "../games/current.js";
import { Kept } from "../games/kept.js";
import { _ } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { showStage } from "../ui/layout.js";

/** @import { Game, Place, Step } from "../draughts/tree.js" */

/**
 * @typedef {object} Content
 * @property {Game} game
 * @property {{moves: string, result: string, is_played: boolean}} original The main line as given.
 * @property {any} [draft] The position that is being set up.
 * @property {any} [accuracy]
 * @property {any[]} [exercises]
 */

/**
 * A study that is not in My games yet, or the reason why there cannot be one.
 * @param {{game: Game} | {variant: string, fen?: string}} origin
 * @param {AbortSignal} signal
 * @returns {Promise<{kept: Kept, problem?: undefined} | {kept?: undefined, problem: string}>}
 */
export async function newStudy(origin, signal) {
  const fields = { ...origin, draw_rules: settings.drawRules };
  const { content, drawing, problem } = await ask("draughts/study", fields, signal);
  return problem ? { problem } : { kept: new Kept({ kind: "study", content, drawing }) };
}

/** @param {AbortSignal} signal */
export async function blankStudy(signal, variant = settings.variant) {
  return /** @type {Kept} */ ((await newStudy({ variant }, signal)).kept);
}

/**
 * Puts a change that has been made in the history of a study.
 * @param {Kept} kept
 * @param {() => string} name
 * @param {string} other The content before it, as JSON.
 * @param {string} [before] The place that was on show then.
 */
export function recordChange(kept, name, other, before) {
  const after = kept.notes.place;
  const swap = (/** @type {string | undefined} */ place) => {
    [other, kept.content] = [JSON.stringify(kept.content), JSON.parse(other)];
    kept.memory.isReviewing = false;
    kept.notes.place = place;
    kept.save();
    redrawScreen();
  };
  kept.history.record({ name, undo: () => swap(before), redo: () => swap(after) });
}

export class Study {
  /** @param {Kept} kept */
  constructor(kept) {
    this.kept = kept;
    this.tree = new Tree(this.content.game, kept.memory.drawing.steps);
    /** The place on show. */
    this.current = this.tree.placeAt(kept.notes.place) ?? this.tree.root;
  }

  /** @returns {Content} */
  get content() {
    return this.kept.content;
  }

  get variant() {
    return this.content.game.variant;
  }

  /** @returns {boolean} */
  get flipped() {
    return this.kept.notes.flipped ?? this.variant === "american";
  }

  set flipped(flipped) {
    this.note({ flipped });
  }

  get isBlank() {
    const { step, next, holder } = this.tree.root;
    const hasMore = this.content.exercises?.length || this.kept.title;
    return !(step.setup || next || holder.comments || hasMore);
  }

  get result() {
    const { result } = this.content.game;
    return result === "*" ? null : result;
  }

  /** The places after each move of the main line. */
  get moves() {
    return this.tree.root.onwards().filter(({ node }) => node);
  }

  get movesText() {
    return this.moves.map(({ step }) => step.text).join(" ");
  }

  /** How the server is asked about the position at a place. */
  asked(place = this.current) {
    const path = place.path();
    const start = path.findLastIndex(({ node }) => !node);
    const moves = path.slice(start + 1).map(({ step }) => step.text);
    const { draw_rules } = this.kept.memory.drawing;
    return { variant: this.variant, fen: path[start].step.setup ?? null, draw_rules, moves };
  }

  /** The FEN on show, with the move counts if it was given with them. */
  get fen() {
    return this.current.step.setup ?? this.current.step.fen;
  }

  /** @param {object} notes */
  note(notes) {
    Object.assign(this.kept.notes, notes);
    this.kept.save();
  }

  /** Draws the view that the study now calls for: the board, the editor or practice. */
  switchView(notes = {}) {
    this.note(notes);
    redrawScreen();
    showStage();
  }

  /** @param {Place} place */
  goTo(place) {
    this.current = place;
    this.note({ place: this.tree.addressOf(place) });
  }

  /**
   * Every change goes through here, so that it is saved and can be undone.
   * @param {(() => string) | null} name Null if it is undone together with the change before.
   * @param {object | (() => void)} edit New values for the content, or a function that changes it.
   */
  change(name, edit) {
    const { kept } = this;
    const [earlier, place] = [name ? JSON.stringify(kept.content) : "", kept.notes.place];
    if (edit instanceof Function) edit();
    else Object.assign(kept.content, edit);
    this.#settleResult();
    this.goTo(this.current);
    if (name) recordChange(kept, name, earlier, place);
  }

  /** Follows a move that is there, or else adds it. @param {Step} step */
  play(step) {
    const known = this.current.children.find((child) => isSame(child.step, step));
    const name = () => _("adding {move}", { move: step.text });
    if (known) this.goTo(known);
    else this.change(name, () => this.#add(this.current, step));
  }

  /**
   * Goes on from the position of another study. If this one is blank, it starts there.
   * @param {Kept} other
   */
  setUp({ content, memory }) {
    const { current } = this;
    Object.assign(this.tree.steps, memory.drawing.steps);
    // On a set-up, it comes instead of that one.
    const after = current.node ? current : current.parent;
    const { step } = new Tree(content.game, this.tree.steps).root;
    this.change(null, () => {
      if (after) return this.#add(after, { ...step, setup: step.setup ?? step.fen });
      this.content.game.tags.FEN = content.game.tags.FEN;
    });
  }

  /** Where the variations start that lead to the place on show, and can take the lead. */
  promotable() {
    const firsts = this.current.path().filter((place) => place.startsVariation);
    // PDN has no way to write a set-up that neither follows a move nor replaces one.
    return firsts.some(({ node, parent }) => !node && !parent?.node) ? [] : firsts;
  }

  /** @param {boolean} isAllTheWay To the main line, or else one step. */
  promote(isAllTheWay) {
    const firsts = this.promotable().slice(isAllTheWay ? 0 : -1);
    const name = () => _("promoting a variation");
    this.change(name, () => (this.current = this.tree.promote(firsts, this.current)));
  }

  /** Takes out the place on show with all that follows it, and tells how many those are. */
  remove() {
    const [count, { text }] = [this.tree.places.length, this.current.step];
    const name = () => (text ? _("deleting {move}", { move: text }) : _("deleting a position"));
    this.change(name, () => (this.current = this.tree.remove(this.current)));
    return count - this.tree.places.length;
  }

  /**
   * @param {Place} place
   * @param {Step} step
   */
  #add(place, step) {
    const { moves, is_played: isPlayed } = this.content.original;
    // What is tried after a game must not pass for moves of the players.
    const isEnd = isPlayed && place.line === this.tree.root.line && this.movesText === moves;
    this.current = this.tree.add(place, step, !isEnd);
  }

  /** A result holds only as long as the main line is the game. */
  #settleResult() {
    const { game, original } = this.content;
    const result = this.movesText === original.moves ? original.result : "*";
    if (result === game.result) return;
    game.result = result;
    if (game.tags.Result) game.tags.Result = result;
  }
}
