// What is on the analysis board: a tree of moves, the point on show, and the way back.

import { Point, recordsOf, treeOf } from "../draughts/tree.js";
import { redrawScreen } from "../games/current.js";
import { Kept } from "../games/kept.js";
import { _ } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { settings } from "../lib/settings.js";

/** @import { Step } from "../draughts/tree.js" */

/**
 * A study that is not in My games yet, or the reason why there cannot be one.
 * @param {{variant: string, fen?: string, source?: string}} origin
 * @param {AbortSignal} signal
 * @returns {Promise<{kept: Kept, problem?: undefined} | {kept?: undefined, problem: string}>}
 */
export async function newStudy(origin, signal) {
  const fields = { ...origin, draw_rules: settings.drawRules };
  const { content, steps, problem } = await ask("draughts/study", fields, signal);
  return problem ? { problem } : { kept: new Kept({ kind: "study", content, steps }) };
}

/** @param {AbortSignal} signal */
export async function blankStudy(signal, variant = settings.variant) {
  return /** @type {Kept} */ ((await newStudy({ variant }, signal)).kept);
}

export class Study {
  /** @type {Point} */
  root;
  /** The point on show. @type {Point} */
  current;

  /** @param {Kept} kept */
  constructor(kept) {
    this.kept = kept;

    [this.root, this.current] = this.#grow();
  }

  /** @returns {{variant: string, drawRules: string, fen: string | null, firstNumber: number, tags: Record<string, string>, draft?: any, accuracy?: any, exercises?: any[]}} */
  get content() {
    return this.kept.content;
  }

  get variant() {
    return this.content.variant;
  }

  get firstNumber() {
    return this.content.firstNumber;
  }

  /** @returns {boolean} */
  get flipped() {
    return this.kept.notes.flipped ?? this.variant === "american";
  }

  set flipped(flipped) {
    this.note({ flipped });
  }

  get isBlank() {
    const { fen, exercises } = this.content;
    const { children, saved } = this.root;
    return !(fen || exercises?.length || children.length || saved.comments || this.kept.title);
  }

  /** The result of the game, as long as the main line is that game. */
  get result() {
    const { Result: result = "*" } = this.content.tags;
    return result !== "*" && this.root.line().at(-1)?.saved.isEnd ? result : null;
  }

  /** How the server is asked about the position at a point. */
  asked(point = this.current) {
    const path = point.path();
    const start = path.findLastIndex(({ saved }) => !saved.move);
    const { variant, drawRules, fen } = this.content;
    const moves = path.slice(start + 1).map(({ saved }) => saved.move);
    return { variant, fen: path[start].saved.setup ?? fen, draw_rules: drawRules, moves };
  }

  /** The FEN of a point, with the move counts if it was given with them. */
  fenAt(point = this.current) {
    return (!point.saved.move && this.asked(point).fen) || point.step.fen;
  }

  /** @param {object} notes */
  note(notes) {
    Object.assign(this.kept.notes, notes);
    this.kept.save();
  }

  /** @param {Point} point */
  goTo(point) {
    this.current = point;
    this.note({ place: this.root.walk().indexOf(point) });
  }

  /**
   * Every change goes through here, so that it is saved and can be undone.
   * @param {(() => string) | null} name Null if it is undone together with the change before.
   * @param {() => object | void} edit It may return new values for the content.
   */
  change(name, edit) {
    const { kept } = this;
    let other = { content: kept.content, steps: kept.memory.steps };
    const before = kept.notes.place;
    const changes = edit();
    const points = this.root.walk();
    const after = points.indexOf(this.current);
    kept.content = { ...kept.content, ...changes, points: recordsOf(points) };
    kept.memory.steps = points.map((point) => point.step);
    this.note({ place: after });
    const swap = (/** @type {number} */ place) => {
      const wanted = other;
      other = { content: kept.content, steps: kept.memory.steps };
      kept.content = wanted.content;
      Object.assign(kept.memory, { steps: wanted.steps, isReviewing: false });
      this.note({ place });
      redrawScreen();
    };
    if (name) kept.history.record({ name, undo: () => swap(before), redo: () => swap(after) });
  }

  /** Follows a move that is there, or else adds it. @param {Step} step */
  play({ text, from, path, captured, fen }) {
    const known = this.current.children.find(({ saved }) => saved.move === text);
    if (known) return this.goTo(known);
    this.change(
      () => _("adding {move}", { move: text }),
      () => {
        this.current = new Point(this.current, { text, from, path, captured, fen }, { move: text });
      },
    );
  }

  /** Goes on from another position; instead of the set-up on show, if that is one. @param {string} fen */
  setUp(fen) {
    this.change(null, () => {
      const parent = this.current.saved.move ? this.current : this.current.parent;
      this.current = new Point(parent, { fen }, { setup: fen });
    });
  }

  /** For a study without moves: takes the position of another. @param {Kept} other */
  startFrom({ content: { fen }, memory }) {
    this.change(null, () => {
      this.root.step = memory.steps[0];
      return { fen, firstNumber: 1 };
    });
  }

  /** Where the variations start that lead to the point on show, and can take the lead. */
  promotable() {
    const firsts = this.current.path().filter((point) => point.startsVariation);
    // PDN has no way to write a set-up that neither follows a move nor replaces one.
    const isStuck = firsts.some(({ saved, parent }) => saved.setup && !parent?.saved.move);
    return isStuck ? [] : firsts;
  }

  /** @param {boolean} isAllTheWay To the main line, or else one step. */
  promote(isAllTheWay) {
    const firsts = this.promotable().slice(isAllTheWay ? 0 : -1);
    this.change(
      () => _("promoting a variation"),
      () => {
        for (const first of firsts) {
          const parent = /** @type {Point} */ (first.parent);
          parent.children = [first, ...parent.children.filter((child) => child !== first)];
          delete parent.saved.isEnd;
        }
      },
    );
  }

  /** Takes out the point on show with all that follows it, and tells how many those are. */
  remove() {
    const { parent } = this.current;
    const before = this.root.walk().length;
    if (!parent) return 0;
    const move = this.current.saved.move ?? _("New position");
    this.change(
      () => _("deleting {move}", { move }),
      () => {
        const rest = parent.children.filter((child) => child !== this.current);
        const heir = parent.saved.move ? rest[0] : rest.find(({ saved }) => saved.move);
        parent.children = heir ? [heir, ...rest.filter((child) => child !== heir)] : [];
        this.current = parent;
      },
    );
    return before - this.root.walk().length;
  }

  #grow() {
    const root = treeOf(this.kept.content.points, this.kept.memory.steps);
    return [root, root.walk()[this.kept.notes.place] ?? root];
  }
}
