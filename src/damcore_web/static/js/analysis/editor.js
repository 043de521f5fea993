// Setting up a position. Whether it can be is for the server to say.

import { Board } from "../draughts/board.js";
import { fenOf, piecesOf, turnOf } from "../draughts/geometry.js";
import { followGestures } from "../draughts/gestures.js";
import { Activity } from "../lib/activity.js";
import { h, icon } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { ask, upload } from "../lib/server.js";
import { button, primaryButton } from "../ui/buttons.js";
import { segments } from "../ui/fields.js";
import { gameLayout, panelHeading } from "../ui/layout.js";

const BRUSHES = ["white-man", "white-king", "black-man", "black-king", "eraser"];

export class Editor {
  #variant;
  #board;
  #asking;
  #pieces;
  #turn;
  #turnField = h("fieldset.field");
  #brush = BRUSHES[0];
  #lifted = null;

  /** `onDone` gets the FEN, or nothing if the player cancels. */
  constructor({ variant, flipped }, fen, lifetime, onDone) {
    this.#variant = variant;
    this.#board = new Board(variant);
    this.#board.flipped = flipped;
    this.#board.element.classList.add("editing");
    this.#asking = new Activity(lifetime);
    followGestures(this.#board, this);
    const cancel = () => {
      this.#asking.stop();
      onDone();
    };
    const brushes = segments(
      "brush",
      BRUSHES,
      this.#brush,
      brushLabel,
      (brush) => (this.#brush = brush),
    );
    this.element = gameLayout("editor", this.#board.element, [
      panelHeading(t("editor.title"), h("p", t("editor.help"))),
      h(
        ".editor-fields",
        h("fieldset.field.brushes", h("legend", t("editor.brush")), brushes),
        this.#turnField,
        h(
          ".button-row",
          button("editor.clear", () => this.#set(new Map(), this.#turn), { picture: "eraser" }),
          button("editor.start", () => this.#reset(), { picture: "draughts" }),
        ),
      ),
      h(
        "footer.panel-footer.button-row",
        button("cancel", cancel),
        primaryButton("done", () => this.#finish(onDone)),
      ),
    ]);
    this.#set(piecesOf(fen), turnOf(fen));
  }

  press(square) {
    if (this.#brush === "eraser" || this.#pieces.get(square) === this.#brush)
      this.#pieces.delete(square);
    else this.#pieces.set(square, this.#brush);
    this.#show();
  }

  lift(square) {
    return (this.#lifted = square);
  }

  drop(square) {
    if (square) {
      const kind = this.#pieces.get(this.#lifted);
      this.#pieces.delete(this.#lifted);
      this.#pieces.set(square, kind);
    }
    this.#show();
  }

  cancel() {}

  #set(pieces, turn) {
    this.#pieces = pieces;
    this.#turn = turn;
    const choice = segments("turn", ["white", "black"], turn, t, (side) => (this.#turn = side));
    this.#turnField.replaceChildren(h("legend", t("editor.turn")), choice);
    this.#show();
  }

  #show() {
    this.#board.show(fenOf(this.#pieces, this.#turn));
    this.#board.mark("own", [...this.#pieces.keys()]);
  }

  #reset() {
    this.#asking.run(async (signal) => {
      const { fen } = await ask("draughts/position", { variant: this.#variant }, signal);
      this.#set(piecesOf(fen), turnOf(fen));
    });
  }

  #finish(onDone) {
    this.#asking.run(async (signal) => {
      const fen = fenOf(this.#pieces, this.#turn);
      const { games } = await upload(`draughts/import?variant=${this.#variant}`, fen, signal);
      if (games[0].variant === this.#variant) onDone(fen);
      else this.#board.note(t(this.#pieces.size ? "editor.uncrowned" : "editor.empty"), "refusal");
    });
  }
}

function brushLabel(brush) {
  const picture = brush === "eraser" ? icon("eraser") : h(`span.disc.${brush}`);
  return [picture, h("small", t(brush === "eraser" ? "editor.eraser" : `piece.${brush}`))];
}
