// Playing dammen or checkers against the computer.

import { recordChange } from "../analysis/study.js";
import { redrawScreen, show, showInstead } from "../games/current.js";
import { allSaved, Kept } from "../games/kept.js";
import { Activity } from "../lib/activity.js";
import { h } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { changeSettings } from "../lib/settings.js";
import { pause } from "../lib/timing.js";
import { offerUndo, withdrawUndo } from "../lib/undo.js";
import { button, iconButton, primaryButton, tool } from "../ui/buttons.js";
import { propose } from "../ui/dialog.js";
import { announcement, gameLayout, panelHeading, showStage } from "../ui/layout.js";
import { notify } from "../ui/notices.js";
import { SETTING_WORDS } from "../ui/setting-words.js";
import { Board } from "./board.js";
import { Coaching } from "./coaching.js";
import { demonstrate } from "./demonstration.js";
import { endingOf } from "./ending.js";
import { Game, newGame } from "./game.js";
import { otherSide, turnOf } from "./geometry.js";
import { MoveList } from "./move-list.js";
import { MovePicker } from "./move-picker.js";
import { gameName, sideName } from "./names.js";
import { levelName, proposeGame } from "./new-game.js";
import { showPlayer } from "./player-bar.js";

// An answer that comes at once is easily missed.
const SHORTEST_THOUGHT_MS = 150;

export class PlayScreen {
  #game;
  #board;
  #bars = [h(".player"), h(".player")];
  #tools = {
    hint: tool("hint", _("Hint"), "hint", () => this.#hint()),
    takeBack: tool("takeBack", _("Take back"), "undo", () => this.goBackTo(this.#lastOwnPly() - 1)),
    resign: tool("resign", _("Resign"), "flag", () => this.#resign()),
    flip: tool("flip", _("Flip"), "flip", () => this.#flip()),
    analyse: tool("analyse", _("Analyse"), "analysis", () => this.#analyse()),
  };
  #flow;
  #picker;
  #list;
  #coaching;
  #leaving;
  // How many plies of the game the board shows.
  #ply = 0;

  constructor(kept, lifetime) {
    this.#game = new Game(kept);
    this.#board = new Board(this.#game.variant);
    this.#flow = new Activity(lifetime);
    this.#leaving = new Activity(lifetime);
    this.#picker = new MovePicker(this.#board, lifetime, (...move) => this.#playOwn(...move));
    this.#picker.onUnwanted = () => this.#explainNoMove();
    this.#list = new MoveList(lifetime, (place) => this.#go(place.at + 1));
    this.#coaching = new Coaching(this.#game, this, lifetime);
    const { variant } = this.#game;
    const another = primaryButton("game.new", _("New game"), () => this.#proposeGame());
    this.element = gameLayout(
      "draughts",
      [this.#bars[0], this.#board.element, this.#bars[1]],
      [
        panelHeading(gameName(variant), h("p", SETTING_WORDS.variant().notes[variant]), another),
        h(".toolbar", Object.values(this.#tools)),
        this.#coaching.box.element,
        this.#list.element,
        h("footer.panel-footer", this.#picker.form, this.#list.stepper),
      ],
    );
    this.#board.flipped = this.#game.flipped;
    this.#reload();
  }

  /** Only the last move of a running game is taken back; any other goes on in a copy. */
  goBackTo(ply) {
    const { kept } = this.#game;
    const playCopy = () =>
      showInstead(
        this.#game.copyUpTo(ply),
        kept,
        _("You play on in a copy. The whole game stays in My games."),
        () => _("playing on in a copy"),
      );
    if (this.#ending)
      return propose(
        _("This game is over"),
        _("Play on from the earlier position, in a copy? The finished game stays in My games."),
        "play",
        pgettext("button", "Play"),
        playCopy,
      );
    if (ply < this.#lastOwnPly() - 1) return playCopy();
    const takeBack = () => this.#game.takeBackTo(ply);
    this.#coaching.forgetAfter(ply);
    this.#change(takeBack, _("Your move has been taken back."), () => _("taking back your move"));
  }

  /** `apply` returns a function that undoes it. */
  #change(apply, text, name) {
    let revert = apply();
    this.#reload();
    // This screen may have been drawn anew by then.
    const undo = () => {
      revert();
      redrawScreen();
    };
    const redo = () => {
      revert = apply();
      redrawScreen();
    };
    offerUndo(text, { name, undo, redo });
  }

  demonstrate(title, ply, line) {
    if (!this.#position || ply > this.#position.steps.length) return;
    this.#start(async (signal) => {
      const count = () => this.#showPlayers(null);
      this.#showBoard(ply);
      count();
      await demonstrate(this.#board, title, line, () => this.#go(this.#ply), signal, count);
    });
  }

  showMoves() {
    if (!this.#position) return;
    const { root, places } = this.#game.tree;
    const result = this.#ending && [h("strong", this.#ending.result), this.#ending.text];
    this.#list.show(root, places[this.#ply] ?? places.at(-1), result);
  }

  get #position() {
    return this.#game.position;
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
    for (const name of ["takeBack", "resign", "analyse"]) this.#tools[name].disabled = true;
    this.#start(async (signal) => {
      if (!this.#position) await this.#game.complete(signal);
      await this.#goOn(signal);
    });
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
    withdrawUndo();
    this.#start(async (signal) => {
      await this.#play(step, signal, route, hopsShown);
      await this.#goOn(signal);
    });
  }

  async #play(step, signal, route, hopsShown) {
    this.#game.add(step);
    if (turnOf(step.fen) !== this.#game.side) this.#coaching.discuss(this.#game.moves.length);
    await Promise.all([this.#game.complete(signal), this.#animate(step, signal, route, hopsShown)]);
  }

  async #animate(step, signal, route, hopsShown) {
    await this.#board.play(step, signal, route, hopsShown);
    // The server is slow or away, and the move should not wait for it.
    if (!this.#position.legal) this.#show(this.#position.steps.length);
  }

  /** From the end of the game: lets the computer move, then the player. */
  async #goOn(signal) {
    this.#show(this.#position.steps.length);
    if (await this.#game.complete(signal)) this.#show(this.#position.steps.length);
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
    showPlayer(near, {
      side,
      fen,
      name: _("You"),
      detail: sideName(side),
      status: !isThinking && status,
    });
    showPlayer(far, {
      side: otherSide(side),
      fen,
      name: _("Computer"),
      detail: _("Level {level} · {name}", { level, name: levelName(level) }),
      isComputer: true,
      status: isThinking && status,
    });
    this.element.dataset.status = status ?? "";
  }

  #announceEnding() {
    const actions = [
      button("analyse", _("Analyse"), () => this.#analyse()),
      primaryButton("game.new", _("New game"), () => this.#proposeGame()),
    ];
    this.element.dataset.status = "over";
    const card = announcement({ ...this.#ending, score: this.#ending.result.split("-") }, actions);
    card.prepend(iconButton("close", _("Close"), "close", () => this.#board.cover(null)));
    this.#board.cover(card);
  }

  /** The player's last move among the first plies of the game; 0 if there is none. */
  #lastOwnPly(plies = this.#game.moves.length) {
    const movedFirst = turnOf(this.#position.start) === this.#game.side;
    return Math.max(plies - (plies % 2 === Number(movedFirst) ? 0 : 1), 0);
  }

  /** For a player who reaches for a piece while the board takes no moves. */
  #explainNoMove() {
    if (!this.#position || this.#board.element.querySelector(".demonstration")) return;
    const ply = this.#ply;
    if (this.element.dataset.status === "earlier") {
      const toEnd = button("game.toEnd", _("To the end"), () =>
        this.#go(this.#position.steps.length),
      );
      const fromHere = button("game.fromHere", _("Play from here"), () => this.goBackTo(ply));
      const isOwnTurn = turnOf(this.#board.element.dataset.fen) === this.#game.side;
      this.#board.note([
        h("span", _("This is an earlier position.")),
        isOwnTurn && fromHere,
        toEnd,
      ]);
    } else if (this.#ending) {
      this.#board.note(_("This game is over"), "refusal");
    }
  }

  #hint() {
    this.#coaching.hint((step) => {
      if (this.#tools.hint.disabled) return;
      this.#board.drawArrows([{ ...step, colour: "green" }]);
    });
  }

  #flip() {
    this.#picker.cancel();
    this.#board.flipped = this.#game.flipped = !this.#board.flipped;
    const [top, bottom] = this.#bars.map((bar) => [...bar.childNodes]);
    this.#bars[0].replaceChildren(...bottom);
    this.#bars[1].replaceChildren(...top);
  }

  #resign() {
    propose(_("Resign this game?"), _("The computer then wins."), "resign", _("Resign"), () => {
      if (this.#position && this.#ending) return;
      const resign = () => this.#game.resign();
      this.#change(resign, _("You have resigned."), () => _("resigning"));
    });
  }

  #proposeGame() {
    const isUnderWay = this.#position && this.#lastOwnPly() > 0;
    const { variant, side } = this.#game;
    proposeGame({ variant, side, isUnderWay }, (variant, side) => {
      const game = newGame(variant, { side });
      game.list();
      if (variant !== this.#game.variant) changeSettings({ variant });
      show(game);
      showStage();
    });
  }

  /** A game has one study, which takes in the moves that were played since the last time. */
  #analyse() {
    const { kept, flipped } = this.#game;
    this.#leaving.run(async (signal) => {
      if (!kept.isListed) kept.list();
      await allSaved();
      const shown = { id: kept.id, ply: this.#ply, flipped };
      const { entry, earlier } = await ask("games/study", shown, signal);
      const study = new Kept(entry);
      if (earlier) {
        recordChange(study, () => _("following the game"), JSON.stringify(earlier));
        notify(_("The game is the main line again. The earlier one has become a variation."));
      }
      show(study);
    });
  }
}
