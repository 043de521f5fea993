// The coach beside a game of draughts: verdicts on the player's moves, and hints.

import { Activity } from "../lib/activity.js";
import { _ } from "../lib/language.js";
import { listen } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { button } from "../ui/buttons.js";
import { CoachBox } from "../ui/coach-box.js";
import { lineButton } from "./demonstration.js";

export class Coaching {
  box = new CoachBox();
  #game;
  #screen;
  #judging;
  #hinting;
  // By ply. Only the verdicts are saved: an explanation is asked for again when it is needed.
  #judgements = new Map();
  #waiting = [];
  // The ply whose verdict belongs in the box; 0 for none, and null while it holds a hint.
  #subject;

  constructor(game, screen, lifetime) {
    this.#game = game;
    this.#screen = screen;
    this.#judging = new Activity(lifetime);
    this.#hinting = new Activity(lifetime);
  }

  /** Shows the verdict on the player's move at this ply, or a welcome for ply 0. */
  discuss(ply) {
    this.#hinting.stop();
    if (!settings.coach) ply = 0;
    if (ply === this.#subject) return;
    this.#subject = ply;
    // A move that was just played is always judged; stepping past an old one does not queue it.
    this.#waiting = this.#waiting.filter((earlier) => !this.#game.verdicts[earlier]);
    if (ply && !this.#judgements.has(ply)) this.#waiting.push(ply);
    this.#show();
    if (!this.#judging.isBusy) this.#judging.run((signal) => this.#judgeWaiting(signal));
  }

  /** After a take-back, or for a new game. */
  forgetAfter(ply) {
    this.#judging.stop();
    this.#waiting = this.#waiting.filter((waiting) => waiting <= ply);
    this.#judgements = new Map([...this.#judgements].filter(([judged]) => judged <= ply));
    this.#subject = undefined;
  }

  hint(onHint) {
    this.#subject = null;
    this.box.think();
    this.#hinting.run(async (signal) => {
      const game = this.#game.upTo();
      const { text, line } = await listen("draughts/hint", game, signal);
      const showLine = lineButton(
        "coach.line",
        _("Best line"),
        line,
        this.#screen,
        game.moves.length,
      );
      this.box.explain("hint", line[0].text, text, [showLine]);
      onHint(line[0]);
    });
  }

  async #judgeWaiting(signal) {
    while (this.#waiting.length) {
      const ply = this.#waiting.pop();
      if (this.#judgements.has(ply)) continue;
      const judgement = await listen("draughts/judge", this.#game.upTo(ply), signal);
      this.#judgements.set(ply, judgement);
      this.#game.noteVerdict(ply, judgement.verdict);
      this.#screen.showMoves();
      if (ply === this.#subject) this.#show();
    }
  }

  #show() {
    const ply = this.#subject;
    const move = this.#game.moves[ply - 1];
    if (!ply)
      return this.box.say(
        settings.coach
          ? _("Click or drag a piece. After each of your moves I will tell you what I think of it.")
          : _("Verdicts are switched off in the settings. You can still ask for a hint."),
      );
    if (!this.#judgements.has(ply)) return this.box.think(move);
    const { verdict, text, refutation, better } = this.#judgements.get(ply);
    const retry = () => this.#screen.goBackTo(ply - 1);
    this.box.explain(verdict, move, text, [
      lineButton("coach.refutation", _("Refutation"), refutation, this.#screen, ply),
      lineButton("coach.better", _("Better move"), better, this.#screen, ply - 1),
      better.length > 0 && button("coach.retry", _("Retry"), retry, { picture: "undo" }),
    ]);
  }
}
