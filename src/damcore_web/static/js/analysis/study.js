// What is on the analysis board, as it is saved: a game, and at most one branch from it.

import { otherSide, SIZES } from "../draughts/geometry.js";
import { t } from "../lib/language.js";
import { settings } from "../lib/settings.js";
import { Slot } from "../lib/tabs.js";
import { VERDICT_MARKS } from "../ui/coach-box.js";

const EMPTY = {
  fen: null,
  moves: [],
  ply: 0,
  branch: null,
  isOnBranch: false,
  flipped: false,
  tags: {},
  firstNumber: 1,
  marks: {},
  comments: [],
  // The imported PDN, so that an export keeps the variations and comments that are not shown.
  source: null,
};

export class Study {
  #slot = new Slot(`study/${settings.variant}`, "damcore study");

  constructor() {
    this.replace(this.#slot.load(isSound) ?? {});
  }

  replace(record) {
    const { variant, drawRules } = settings;
    const defaults = { variant, drawRules, ...structuredClone(EMPTY) };
    defaults.flipped = (record.variant ?? variant) === "american";
    for (const [name, value] of Object.entries(defaults)) this[name] = record[name] ?? value;
    this.save();
  }

  /** For a saved study that the server cannot replay. */
  discard() {
    this.#slot.setAside();
    this.replace({});
  }

  /** A game as the server read it from a FEN or PDN. */
  adoptImport(game) {
    const marks = Object.fromEntries(game.marks.map((text, index) => [index + 1, { text }]));
    this.replace({ ...game, marks, firstNumber: game.first_number });
  }

  adoptGame(game, result, ply) {
    const names = {
      [game.side]: t("you"),
      [otherSide(game.side)]: `damcore (${t("level")} ${game.level})`,
    };
    const verdicts = Object.entries(game.verdicts);
    const marks = verdicts.map(([at, kind]) => [at, { kind, text: VERDICT_MARKS[kind] }]);
    this.replace({
      ...game,
      ply,
      flipped: game.side === "black",
      marks: Object.fromEntries(marks),
      tags: { White: names.white, Black: names.black, ...(result && { Result: result }) },
    });
  }

  /** The moves of the line that is being looked at. */
  get line() {
    const { moves, branch } = this;
    return this.isOnBranch ? [...moves.slice(0, branch.ply), ...branch.moves] : moves;
  }

  /** How the server is asked about these moves; by default about the position on the board. */
  asked(moves = this.line.slice(0, this.ply)) {
    return { variant: this.variant, fen: this.fen, draw_rules: this.drawRules, moves };
  }

  goTo(ply, isOnBranch = this.isOnBranch) {
    this.ply = ply;
    this.isOnBranch = isOnBranch && ply > this.branch.ply;
    this.save();
  }

  /** Follows or extends the line. Any other move starts a branch, in place of the one before. */
  play(move) {
    const { ply, moves, branch } = this;
    if (this.isOnBranch) {
      if (this.line[ply] !== move) branch.moves.splice(ply - branch.ply, Infinity, move);
    } else if (ply === moves.length) {
      moves.push(move);
    } else if (moves[ply] !== move) {
      if (branch?.ply !== ply || branch.moves[0] !== move) this.branch = { ply, moves: [move] };
      this.isOnBranch = true;
    }
    this.goTo(ply + 1);
  }

  save() {
    this.#slot.save({ ...this });
  }
}

// The position and the moves are for the server to check.
function isSound({ variant, moves, branch, isOnBranch, comments }) {
  const lists = [moves, comments, ...(branch || isOnBranch ? [branch.moves] : [])];
  return Object.hasOwn(SIZES, variant) && lists.every(Array.isArray);
}
