// Shows and edits a game in the JSON form of pdn.Game (docs/pdn.md).

import { FIRST_SIDE, turnOf } from "./geometry.js";

/**
 * @typedef {object} Step A move as the board draws it, or a position that is set up.
 * @property {string} fen
 * @property {string | null} [setup] The FEN as it was given, with its move counts.
 * @property {string} [text]
 * @property {number} [from]
 * @property {number[]} [path]
 * @property {number[]} [captured]
 *
 * @typedef {object} Node
 * @property {string} move
 * @property {string} [mark]
 * @property {number[]} [nags]
 * @property {string[]} [comments]
 * @property {string} [setup]
 * @property {any} [data] The coach's judgement.
 *
 * @typedef {object} Line
 * @property {number} [parent]
 * @property {number} [at]
 * @property {string[]} [comments]
 * @property {string[]} [comments_after]
 * @property {string} [setup]
 * @property {Node[]} [nodes]
 *
 * @typedef {object} Game
 * @property {string} variant
 * @property {Record<string, string>} tags
 * @property {string} result
 * @property {number} first_move_number
 * @property {Line[]} lines
 */

/** A position of a game: its start, or where a move or a set-up leads. */
export class Place {
  /** The ways to go on: first `next`, then the variations. @type {Place[]} */
  children = [];
  /** In the same line. @type {Place | undefined} */
  next;
  /** Of variations without a move. @type {string[]} */
  asides = [];
  /** Twice the number of the move that leads here, plus one if that is a reply. */
  count = 0;

  /**
   * @param {Place | null} parent
   * @param {Line} line
   * @param {number} at The index of a node, or -1 for the start of the line.
   * @param {Step} step
   */
  constructor(parent, line, at, step) {
    this.parent = parent;
    this.line = line;
    this.at = at;
    this.step = step;
    /** What holds the comments here. */
    this.holder = line.nodes?.[at] ?? line;
    this.node = step.text ? line.nodes?.[at] : undefined;
    parent?.children.push(this);
    if (parent?.line === line) parent.next = this;
  }

  get startsVariation() {
    return this.parent !== null && this.parent.next !== this;
  }

  /** The comments before a variation that starts here. */
  get before() {
    return this.startsVariation && this.at >= 0 ? this.line.comments : undefined;
  }

  /** This place, and those that follow it without entering a variation. */
  onwards() {
    /** @type {Place[]} */
    const places = [this];
    for (let place = this.next; place; place = place.next) places.push(place);
    return places;
  }

  /** From the start of the game to this place. */
  path() {
    /** @type {Place[]} */
    const places = [this];
    for (let place = this.parent; place; place = place.parent) places.push(place);
    return places.reverse();
  }
}

/** The places of a game. An edit changes the game itself, and then finds its places anew. */
export class Tree {
  /** Line by line. @type {Place[]} */
  places = [];
  /** @type {Map<Node, Line[]>} */
  #variations = new Map();

  /**
   * @param {Game} game
   * @param {Record<string, Step>} steps By "FEN MOVE", and for a set-up by its FEN as given.
   */
  constructor(game, steps) {
    this.game = game;
    this.steps = steps;
    for (const line of game.lines.slice(1)) {
      const replaced = game.lines[line.parent ?? 0].nodes?.[line.at ?? 0];
      if (replaced) this.#insteadOf(replaced).push(line);
    }
    this.#findPlaces();
  }

  get root() {
    return this.places[0];
  }

  /** As the server gives it and as it is saved, such as "0/3" or "0/3/setup". @param {Place} place */
  addressOf({ line, at, node }) {
    return `${this.game.lines.indexOf(line)}/${at}${node || at < 0 ? "" : "/setup"}`;
  }

  /** @param {string} [address] */
  placeAt(address = "") {
    const line = this.game.lines[parseInt(address)];
    return this.places.find((place) => place.line === line && this.addressOf(place) === address);
  }

  /**
   * Adds a move or a set-up after a place, and returns where it leads.
   * @param {Place} place
   * @param {Step} step
   * @param {boolean} mayLengthen Whether it may go on with a line that ends here.
   */
  add(place, step, mayLengthen) {
    const { text, setup } = step;
    this.steps[setup ?? `${place.step.fen} ${text}`] = step;
    this.#attach(place, setup ? { setup } : { nodes: [{ move: String(text) }] }, mayLengthen);
    const { children } = this.#refresh(place);
    return children.findLast((child) => isSame(child.step, step)) ?? this.root;
  }

  /**
   * Lets variations take the lead, and returns what has become of a place in them.
   * @param {Place[]} firsts Where they start, the outermost first.
   * @param {Place} place
   */
  promote(firsts, place) {
    for (const first of firsts.toReversed()) {
      const parent = /** @type {Place} */ (first.parent);
      const others = parent.children.filter((child) => child !== first);
      const lines = [first, ...others].map((child) => this.#detach(child));
      for (const line of lines) this.#attach(parent, line, true);
    }
    return this.#refresh(place);
  }

  /** Takes out a place with all that follows it, and returns the one before. @param {Place} place */
  remove(place) {
    const parent = /** @type {Place} */ (place.parent);
    const others = parent.children.filter((child) => child !== place);
    // A set-up can go on with a line only after a move.
    if (!parent.node) others.sort((one, other) => Number(!one.node) - Number(!other.node));
    const [, ...lines] = [place, ...others].map((child) => this.#detach(child));
    for (const line of lines) this.#attach(parent, line, Boolean(parent.next));
    return this.#refresh(parent);
  }

  /** Cuts off all that starts at a place, as a line. @param {Place} first @returns {Line} */
  #detach({ parent, line, at, step, holder, startsVariation }) {
    const setup = step.setup ?? undefined;
    if (!startsVariation) {
      if (setup) delete holder.setup;
      return { setup, nodes: line.nodes?.splice(Number(parent?.at) + 1) };
    }
    for (const lines of this.#variations.values()) {
      if (lines.includes(line)) lines.splice(lines.indexOf(line), 1);
    }
    const rest = { ...line, setup, nodes: line.nodes?.slice(setup ? at + 1 : at) };
    if (setup && holder !== line) addComments(rest, holder.comments);
    return rest;
  }

  /**
   * @param {Place} place
   * @param {Line} added
   * @param {boolean} mayLengthen
   */
  #attach({ line, at, node, step, holder }, added, mayLengthen) {
    const { setup, nodes = [] } = added;
    const [last, next] = [line.nodes?.[at], node?.setup ? undefined : line.nodes?.[at + 1]];
    if (next) {
      this.#insteadOf(next).push(added);
    } else if (mayLengthen && !node?.setup && (node || !setup)) {
      if (setup) holder.setup = setup;
      line.nodes = [...(line.nodes ?? []), ...nodes];
      addComments(holder, added.comments);
      addComments(nodes[0] ?? holder, added.comments_after);
    } else if (last) {
      // PDN has variations only instead of a move, so this one repeats the last.
      const repeat = { move: last.move, setup: setup ?? step.setup ?? undefined };
      this.#insteadOf(last).push({ ...added, setup: undefined, nodes: [repeat, ...nodes] });
    }
  }

  /** Numbers the lines after an edit, and returns what has become of a place. @param {Place} place */
  #refresh(place) {
    // In the order of pdn.Game, so that an address still holds when the game has been saved.
    const [unfinished, lines] = [[this.game.lines[0]], /** @type {Line[]} */ ([])];
    for (let line; (line = unfinished.pop());) {
      const parent = lines.push(line) - 1;
      const variations = (line.nodes ?? []).flatMap((node, at) =>
        this.#insteadOf(node).map((each) => Object.assign(each, { parent, at })),
      );
      unfinished.push(...variations.reverse());
    }
    this.game.lines = lines;
    this.#findPlaces();
    const follow = (/** @type {Place} */ found, /** @type {Place} */ { node, step }) =>
      found.children.find((child) => (node ? child.node === node : isSame(child.step, step))) ??
      found;
    return place.path().slice(1).reduce(follow, this.root);
  }

  #findPlaces() {
    const { lines, tags, first_move_number: first } = this.game;
    this.places = [];
    const root = this.#addPlace(
      null,
      lines[0],
      -1,
      lines[0].setup ?? tags.FEN ?? "",
      2 * first - 1,
    );
    this.#addNodes(root, lines[0], 0);
    // The places of the variations join the list as it is gone through.
    for (const place of this.places) {
      if (place.node)
        for (const line of this.#insteadOf(place.node)) this.#addVariation(place, line);
    }
  }

  /**
   * @param {Place} replaced
   * @param {Line} line
   */
  #addVariation(replaced, line) {
    const before = /** @type {Place} */ (replaced.parent);
    const [first, second] = line.nodes ?? [];
    if (line.setup) return this.#addNodes(this.#addPlace(before, line, -1, line.setup), line, 0);
    if (!first)
      return replaced.asides.push(...(line.comments ?? []), ...(line.comments_after ?? []));
    // A move that is repeated only to go on from it is not shown twice.
    const ownSetup = first.setup !== replaced.node?.setup && first.setup;
    const isBare = !(first.mark || first.nags || first.data || this.#insteadOf(first).length);
    const goesOn = ownSetup || (second && !first.comments);
    if (first.move !== replaced.node?.move || !isBare || !goesOn)
      return this.#addNodes(before, line, 0);
    const start = first.setup ? /** @type {Place} */ (replaced.next) : replaced;
    return this.#addNodes(ownSetup ? this.#addPlace(replaced, line, 0, ownSetup) : start, line, 1);
  }

  /**
   * @param {Place} place The one before.
   * @param {Line} line
   * @param {number} from
   */
  #addNodes(place, line, from) {
    for (const [at, { move, setup }] of (line.nodes ?? []).entries()) {
      if (at < from) continue;
      place = this.#addPlace(place, line, at, `${place.step.fen} ${move}`);
      if (setup) place = this.#addPlace(place, line, at, setup);
    }
  }

  /**
   * @param {Place | null} parent
   * @param {Line} line
   * @param {number} at
   * @param {string} key Of its step.
   */
  #addPlace(parent, line, at, key, count = parent?.count ?? 0) {
    const place = new Place(parent, line, at, this.steps[key]);
    const isTurnRight =
      (count % 2 === 1) === (turnOf(place.step.fen) === FIRST_SIDE[this.game.variant]);
    place.count = count + (place.node || !isTurnRight ? 1 : 0);
    this.places.push(place);
    return place;
  }

  /** @param {Node} node */
  #insteadOf(node) {
    if (!this.#variations.has(node)) this.#variations.set(node, []);
    return /** @type {Line[]} */ (this.#variations.get(node));
  }
}

/** Of two steps from one position. @param {Step} one @param {Step} other */
export function isSame(one, other) {
  return one.text === other.text && one.setup === other.setup;
}

/** As in "12." and "12…". @param {number} count */
export function numberText(count) {
  return `${count >> 1}${count % 2 ? "…" : "."}`;
}

/**
 * @param {Node | Line} holder
 * @param {string[]} [comments]
 */
function addComments(holder, comments = []) {
  if (comments.length) holder.comments = [...(holder.comments ?? []), ...comments];
}
