// The analysis board: a study, its moves and the engine.

import { Board } from "../draughts/board.js";
import { Game } from "../draughts/game.js";
import { turnOf } from "../draughts/geometry.js";
import { MoveList } from "../draughts/move-list.js";
import { MovePicker } from "../draughts/move-picker.js";
import { proposeGame } from "../draughts/new-game.js";
import { Activity } from "../lib/activity.js";
import { fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { changeSettings } from "../lib/settings.js";
import { button, tool } from "../ui/buttons.js";
import { propose } from "../ui/dialog.js";
import { gameLayout, panelHeading } from "../ui/layout.js";
import { EngineLines } from "./engine-lines.js";
import { openExport } from "./export-dialog.js";
import { occasionOf, openImport, playersOf } from "./import-dialog.js";

export class StudyView {
  #study;
  #screen;
  #board;
  #picker;
  #list;
  #engine;
  #flow;
  #exporting;
  #comment = h("p.comment");
  #playHere = tool("play.here", "play", () => this.#proposeGame());
  // What the server says of the line that is being looked at.
  #position = null;

  constructor(study, screen, lifetime) {
    this.#study = study;
    this.#screen = screen;
    this.#flow = new Activity(lifetime);
    this.#exporting = new Activity(lifetime);
    this.#board = new Board(study.variant);
    this.#picker = new MovePicker(this.#board, lifetime, (...move) => this.#play(...move));
    this.#list = new MoveList(lifetime, (...place) => this.#go(...place));
    this.#engine = new EngineLines(lifetime, {
      onBest: (step) => this.#point(step),
      onPick: (step) => {
        this.#picker.cancel();
        this.#play(step);
      },
    });
    const whenShown = (action) => () => this.#position && action(this.#position.fen);
    const tools = [
      tool("import", "import", () => this.#import()),
      tool(
        "editor",
        "edit",
        whenShown((fen) => screen.edit(fen)),
      ),
      tool(
        "export",
        "export",
        whenShown((fen) => this.#export(fen)),
      ),
      tool("flip", "flip", () => this.#turnBoard(!study.flipped)),
      this.#playHere,
    ];
    const detail = h("p", occasionOf(study.tags) || t(`game.${study.variant}`));
    this.element = gameLayout(
      "analysis",
      [this.#engine.bar, this.#board.element],
      [
        panelHeading(
          playersOf(study.tags, study.variant) ?? t("analysis"),
          detail,
          button("study.clear", () => this.#clear()),
        ),
        h(".toolbar", tools),
        this.#engine.element,
        this.#list.element,
        this.#comment,
        h("footer.panel-footer", this.#picker.form, this.#list.stepper),
      ],
    );
    const onPaste = ({ target, clipboardData }) => {
      const isTaken = target.closest?.("input, textarea") || document.querySelector("dialog[open]");
      if (!isTaken) this.#import(clipboardData.getData("text"));
    };
    document.addEventListener("paste", onPaste, { signal: lifetime });
    this.#turnBoard(study.flipped);
    this.#update();
  }

  #play(step, route, hopsShown) {
    this.#study.play(step.text);
    this.#update((signal) => this.#board.play(step, signal, route, hopsShown));
  }

  #go(ply, isOnBranch) {
    // Only a plain step forward is animated, and only from a board that is at rest.
    const isNext = isOnBranch === undefined && ply === this.#study.ply + 1 && !this.#flow.isBusy;
    const step = isNext && this.#position.steps[ply - 1];
    this.#picker.cancel();
    this.#study.goTo(ply, isOnBranch);
    this.#update(step && ((signal) => this.#board.play(step, signal)));
  }

  /** Brings everything in line with the study, after an animation if there is one. */
  #update(animation) {
    const study = this.#study;
    this.#picker.withdraw();
    this.#engine.stop();
    this.#board.drawArrows([]);
    if (this.#position) this.#showMoves();
    this.#flow.run(async (signal) => {
      const asking = ask(
        "draughts/position",
        { ...study.asked(study.line), ply: study.ply },
        signal,
      );
      try {
        [this.#position] = await Promise.all([asking, animation && animation(signal)]);
      } catch (error) {
        if (error.status !== 400 || this.#position) throw error;
        study.discard();
        this.#screen.showStudy();
        return;
      }
      const { fen, steps, legal, outcome } = this.#position;
      this.#board.show(fen, steps[study.ply - 1]);
      this.#showMoves();
      this.#playHere.disabled = Boolean(outcome);
      if (legal.length) this.#picker.offer(study.asked(), this.#position);
      this.#engine.analyse(study.asked(), this.#position);
    });
  }

  #showMoves() {
    const { isOnBranch, comments, ply } = this.#study;
    fill(this.#comment, !isOnBranch && comments[ply]);
    this.#list.show({ ...this.#study, start: this.#position.start });
  }

  #point(step) {
    if (!this.#picker.isChoosingRoute)
      this.#board.drawArrows(step ? [{ ...step, colour: "blue" }] : []);
  }

  #turnBoard(flipped) {
    this.#picker.cancel();
    this.#board.flipped = this.#study.flipped = flipped;
    this.#engine.bar.classList.toggle("flipped", flipped);
    this.#study.save();
  }

  #import(pasted) {
    const open = (game) => {
      this.#study.adoptImport(game);
      this.#screen.showStudy();
    };
    openImport(this.#study.variant, open, pasted);
  }

  #export(fen) {
    const { moves, branch, tags, source } = this.#study;
    this.#exporting.run(async (signal) => {
      const fields = { ...this.#study.asked(moves), branch, tags, source };
      openExport(fen, (await ask("draughts/export", fields, signal)).pdn);
    });
  }

  #clear() {
    const clear = () => {
      this.#study.replace({});
      this.#screen.showStudy();
    };
    if (!this.#study.moves.length && !this.#study.fen) clear();
    else propose(t("study.clear.title"), t("study.clear.text"), "study.clear", clear);
  }

  #proposeGame() {
    if (!this.#position) return;
    const { variant } = this.#study;
    const { fen } = this.#position;
    const game = new Game(variant);
    const replacesGame = game.moves.length > 1 && !game.resigned;
    proposeGame({ variant, isSetUp: true, replacesGame }, () => {
      game.restart({ fen, side: turnOf(fen) });
      changeSettings({ variant });
      location.hash = "draughts";
    });
  }
}
