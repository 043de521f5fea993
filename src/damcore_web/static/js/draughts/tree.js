// The moves of a game as a tree of points. The server's _tree.py says what a point holds.

import { FIRST_SIDE, turnOf } from "./geometry.js";

/**
 * @typedef {object} Step A move as the board draws it; a set-up has only its `fen`.
 * @property {string} fen
 * @property {string} [text]
 * @property {number} [from]
 * @property {number[]} [path]
 * @property {number[]} [captured]
 *
 * @typedef {object} Remarks
 * @property {string} [move]
 * @property {string} [setup]
 * @property {boolean} [isEnd]
 * @property {string} [mark]
 * @property {number[]} [nags]
 * @property {string[]} [comments]
 * @property {string[]} [before]
 * @property {string[]} [after]
 * @property {any} [coach]
 */

export class Point {
  /** The first goes on with the line, unless the game ended here. @type {Point[]} */
  children = [];

  /**
   * @param {Point | null} parent
   * @param {Step} step
   * @param {Remarks} saved
   */
  constructor(parent, step, saved = {}) {
    this.parent = parent;
    this.step = step;
    this.saved = saved;
    parent?.children.push(this);
  }

  /** @returns {Point | undefined} */
  get next() {
    return this.saved.isEnd ? undefined : this.children[0];
  }

  get startsVariation() {
    return this.parent !== null && this.parent.next !== this;
  }

  /** This point, and those that follow it without entering a variation. */
  line() {
    /** @type {Point[]} */
    const points = [];
    for (let point = /** @type {Point | undefined} */ (this); point; point = point.next) {
      points.push(point);
    }
    return points;
  }

  /** From the root to this point. */
  path() {
    /** @type {Point[]} */
    const points = [];
    for (let point = /** @type {Point | null} */ (this); point; point = point.parent) {
      points.push(point);
    }
    return points.reverse();
  }

  /** This point and all below it, each before its children. */
  walk() {
    const points = [];
    /** @type {Point[]} */
    const unfinished = [this];
    for (let point; (point = unfinished.pop());) {
      points.push(point);
      unfinished.push(...point.children.toReversed());
    }
    return points;
  }
}

/**
 * @param {(Remarks & {parent: number})[]} records As they are saved.
 * @param {Step[]} steps One for each.
 */
export function treeOf(records, steps) {
  /** @type {Point[]} */
  const points = [];
  for (const [place, { parent, ...saved }] of records.entries()) {
    points.push(new Point(points[parent] ?? null, steps[place], structuredClone(saved)));
  }
  return points[0];
}

/** @param {Point[]} points All of a tree, as `walk` gives them. */
export function recordsOf(points) {
  /** @type {Map<Point | null, number>} */
  const places = new Map(points.map((point, place) => [point, place]));
  return points.map(({ parent, saved }) => ({
    parent: places.get(parent) ?? -1,
    ...structuredClone(saved),
  }));
}

/**
 * For each point, twice the number of the move that leads to it, plus one if that is a reply.
 * @param {Point} root
 * @param {string} variant
 * @param {number} firstNumber
 */
export function countsOf(root, variant, firstNumber) {
  const firstSide = FIRST_SIDE[variant];
  /** @type {Map<Point | null, number>} */
  const counts = new Map([[null, 2 * firstNumber - 1]]);
  for (const point of root.walk()) {
    const before = counts.get(point.parent) ?? 0;
    const isTurnRight = (before % 2 === 1) === (turnOf(point.step.fen) === firstSide);
    counts.set(point, before + (point.saved.move || !isTurnRight ? 1 : 0));
  }
  return counts;
}

/** As in "12." and "12…". @param {number} count */
export function numberText(count) {
  return `${count >> 1}${count % 2 ? "…" : "."}`;
}
