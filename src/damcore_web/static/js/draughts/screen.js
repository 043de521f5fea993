// Playing dammen or checkers against the computer.

import { Study } from "../analysis/study.js";
import { Activity } from "../lib/activity.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { pause } from "../lib/timing.js";
import { button, primaryButton, tool } from "../ui/buttons.js";
import { VERDICT_MARKS } from "../ui/coach-box.js";
import { propose } from "../ui/dialog.js";
import { gameLayout, panelHeading, showStage } from "../ui/layout.js";
import { Board } from "./board.js";
import { Coaching } from "./coaching.js";
import { demonstrate } from "./demonstration.js";
import { endingCard, endingOf } from "./ending.js";
import { Game } from "./game.js";
import { otherSide, turnOf } from "./geometry.js";
import { MoveList } from "./move-list.js";
import { MovePicker } from "./move-picker.js";
import { levelName, proposeGame } from "./new-game.js";
import { showPlayer } from "./player-bar.js";

// An answer that comes at once is easily missed.
const SHORTEST_THOUGHT_MS = 150;

export class PlayScreen {
  #game = new Game(settings.variant);
  #board = new Board(settings.variant);
  #bars = [h(".player"), h(".player")];
  #tools = {
    hint: tool("hint", "hint", () => this.#hint()),
    takeBack: tool("takeBack", "undo", () => this.takeBackTo(this.#lastOwnPly() - 1)),
    resign: tool("resign", "flag", () => this.#resign()),
    flip: tool("flip", "flip", () => this.#flip()),
    analyse: tool("analyse", "analysis", () => this.#analyse()),
  };
  #flow;
  #picker;
  #list;
  #coaching;
  // What the server says of the whole game, and how many of its plies the board shows.
  #position = null;
  #ply = 0;

  constructor(lifetime) {
    this.#flow = new Activity(lifetime);
    this.#picker = new MovePicker(this.#board, lifetime, (...move) => this.#playOwn(...move));
    this.#list = new MoveList(lifetime, (ply) => this.#go(ply));
    this.#coaching = new Coaching(this.#game, this, lifetime);
    const { variant } = this.#game;
    const newGame = primaryButton("game.new", () => this.#proposeGame());
    this.element = gameLayout(
      "draughts",
      [this.#bars[0], this.#board.element, this.#bars[1]],
      [
        panelHeading(t(`game.${variant}`), h("p", t(`game.${variant}.detail`)), newGame),
        h(".toolbar", Object.values(this.#tools)),
        this.#coaching.box.element,
        this.#list.element,
        h("footer.panel-footer", this.#picker.form, this.#list.stepper),
      ],
    );
    this.#board.flipped = this.#game.side === "black";
    this.#reload();
  }

  takeBackTo(ply) {
    this.#game.takeBackTo(ply);
    this.#coaching.forgetAfter(ply);
    this.#reload();
  }

  demonstrate(title, ply, line) {
    if (!this.#position || ply > this.#position.steps.length) return;
    this.#start(async (signal) => {
      this.#showBoard(ply);
      this.#showPlayers(null);
      await demonstrate(this.#board, title, line, () => this.#go(this.#ply), signal);
    });
  }

  showMoves() {
    if (!this.#position) return;
    const { variant, verdicts } = this.#game;
    const marks = Object.fromEntries(
      Object.entries(verdicts).map(([ply, kind]) => [ply, { kind, text: VERDICT_MARKS[kind] }]),
    );
    const { start, steps } = this.#position;
    const result = this.#ending && [h("strong", this.#ending.result), this.#ending.text];
    const moves = steps.map((step) => step.text);
    this.#list.show({ variant, start, moves, ply: this.#ply, marks, result });
  }

  get #ending() {
    return endingOf(this.#game, this.#position);
  }

  /** Whatever happens on the board next takes over from what was happening. */
  #start(job) {
    this.#picker.withdraw();
    this.#tools.hint.disabled = true;
    this.#flow.run(job);
  }

  #reload() {
    this.#position = null;
    for (const name of ["takeBack", "resign", "analyse"]) this.#tools[name].disabled = true;
    this.#start(async (signal) => {
      this.#position = await this.#askPosition(signal).catch((error) => {
        if (error.status !== 400) throw error;
        this.#game.discard();
        this.#board.flipped = this.#game.side === "black";
        return this.#askPosition(signal);
      });
      await this.#goOn(signal);
    });
  }

  #askPosition(signal) {
    return ask("draughts/position", this.#game.upTo(), signal);
  }

  #go(ply) {
    if (!this.#position) return;
    this.#start(async (signal) => {
      const step = this.#position.steps[ply - 1];
      const isNext = ply === this.#ply + 1;
      this.#show(ply);
      if (isNext) {
        this.#showBoard(ply - 1);
        await this.#board.play(step, signal);
      }
      if (ply === this.#position.steps.length) await this.#goOn(signal);
    });
  }

  #playOwn(step, route, hopsShown) {
    this.#start(async (signal) => {
      await this.#play(step, signal, route, hopsShown);
      await this.#goOn(signal);
    });
  }

  async #play(step, signal, route, hopsShown) {
    this.#game.add(step.text);
    if (turnOf(step.fen) !== this.#game.side) this.#coaching.discuss(this.#game.moves.length);
    const [position] = await Promise.all([
      this.#askPosition(signal),
      this.#board.play(step, signal, route, hopsShown),
    ]);
    this.#position = position;
  }

  /** From the end of the game: lets the computer move, then the player. */
  async #goOn(signal) {
    // A move that was interrupted is in the game, but not yet in the position.
    if (this.#position.steps.length !== this.#game.moves.length) {
      this.#position = await this.#askPosition(signal);
    }
    this.#show(this.#position.steps.length);
    if (this.#ending) return this.#announceEnding();
    if (turnOf(this.#position.fen) === this.#game.side) {
      this.#showPlayers(this.#position.legal[0].captured.length ? "capture" : "move");
      this.#picker.offer(this.#game.upTo(), this.#position);
      this.#tools.hint.disabled = false;
      return;
    }
    this.#showPlayers("thinking");
    const [{ step }] = await Promise.all([
      ask("draughts/reply", { ...this.#game.upTo(), level: this.#game.level }, signal),
      pause(SHORTEST_THOUGHT_MS, signal),
    ]);
    await this.#play(step, signal);
    await this.#goOn(signal);
  }

  #show(ply) {
    this.#ply = ply;
    this.#showBoard(ply);
    this.#showPlayers(ply < this.#position.steps.length ? "earlier" : null);
    this.showMoves();
    this.#coaching.discuss(this.#lastOwnPly(ply));
    this.#tools.takeBack.disabled = !this.#lastOwnPly();
    this.#tools.resign.disabled = Boolean(this.#ending);
    this.#tools.analyse.disabled = false;
  }

  #showBoard(ply) {
    const step = this.#position.steps[ply - 1];
    this.#board.show(step?.fen ?? this.#position.start, step);
  }

  #showPlayers(status) {
    const { side, level } = this.#game;
    const { fen } = this.#board.element.dataset;
    const [far, near] =
      this.#board.flipped === (side === "black") ? this.#bars : this.#bars.toReversed();
    const isThinking = status === "thinking";
    showPlayer(near, { side, fen, name: t("you"), detail: t(side), status: !isThinking && status });
    showPlayer(far, {
      side: otherSide(side),
      fen,
      name: t("computer"),
      detail: `${t("level")} ${level} · ${levelName(level)}`,
      isComputer: true,
      status: isThinking && status,
    });
    this.element.dataset.status = status ?? "";
  }

  #announceEnding() {
    const actions = [
      button("analyse", () => this.#analyse()),
      primaryButton("game.new", () => this.#proposeGame()),
    ];
    this.element.dataset.status = "over";
    this.#board.cover(endingCard(this.#ending, actions, () => this.#board.cover(null)));
  }

  /** The player's last move among the first plies of the game; 0 if there is none. */
  #lastOwnPly(plies = this.#game.moves.length) {
    const movedFirst = turnOf(this.#position.start) === this.#game.side;
    return Math.max(plies - (plies % 2 === Number(movedFirst) ? 0 : 1), 0);
  }

  #hint() {
    this.#coaching.hint((step) => {
      if (this.#tools.hint.disabled) return;
      this.#board.drawArrows([{ ...step, colour: "green" }]);
    });
  }

  #flip() {
    this.#picker.cancel();
    this.#board.flipped = !this.#board.flipped;
    const [top, bottom] = this.#bars.map((bar) => [...bar.childNodes]);
    this.#bars[0].replaceChildren(...bottom);
    this.#bars[1].replaceChildren(...top);
  }

  #resign() {
    propose(t("resign.title"), t("resign.text"), "resign", () => {
      if (this.#position && this.#ending) return;
      this.#game.resign();
      this.#reload();
    });
  }

  #proposeGame() {
    const replacesGame = this.#position && this.#lastOwnPly() > 0 && !this.#ending;
    proposeGame({ variant: this.#game.variant, replacesGame }, () => {
      this.#game.restart();
      this.#board.flipped = this.#game.side === "black";
      this.takeBackTo(0);
      showStage();
    });
  }

  #analyse() {
    new Study().adoptGame(this.#game, this.#ending?.result, this.#ply);
    location.hash = "analysis";
  }
}
