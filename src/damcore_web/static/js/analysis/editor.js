// Setting up a position. Whether it can be is for the server to say.

import { Board } from "../draughts/board.js";
import { fenOf, piecesOf, turnOf } from "../draughts/geometry.js";
import { followGestures } from "../draughts/gestures.js";
import { pieceName, sideName } from "../draughts/names.js";
import { showInstead } from "../games/current.js";
import { Activity } from "../lib/activity.js";
import { h, icon } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { ask } from "../lib/server.js";
import { offerUndo } from "../lib/undo.js";
import { button, primaryButton } from "../ui/buttons.js";
import { segments } from "../ui/fields.js";
import { gameLayout, panelHeading } from "../ui/layout.js";
import { newStudy } from "./study.js";

const BRUSHES = ["white-man", "white-king", "black-man", "black-king", "eraser"];

export class Editor {
  #study;
  #board;
  #asking;
  #pieces;
  #turn;
  #turnField = h("fieldset.field");
  #brushes = brushField();
  #lifted = null;

  /** The position that is being built is the study's `draft`. */
  constructor(study, lifetime) {
    const { variant, flipped } = study;
    this.#study = study;
    this.#board = new Board(variant);
    this.#board.flipped = flipped;
    this.#board.element.classList.add("editing");
    this.#asking = new Activity(lifetime);
    followGestures(this.#board, this);

    this.element = gameLayout("editor", this.#board.element, [
      panelHeading(
        _("Set up a position"),
        h("p", _("Click a square to place or remove a piece, or drag one.")),
      ),
      h(
        ".editor-fields.stack",
        this.#brushes.element,
        this.#turnField,
        study.current.parent && this.#destinationField(),
        h(
          ".button-row",
          button("editor.clear", _("Empty board"), () => this.#replace(new Map(), this.#turn), {
            picture: "eraser",
          }),
          button("editor.start", _("Start position"), () => this.#reset(), { picture: "draughts" }),
        ),
      ),
      h(
        "footer.panel-footer.button-row",
        button("cancel", _("Cancel"), () => this.#cancel()),
        primaryButton("done", _("Done"), () => this.#finish()),
      ),
    ]);
    const { fen } = study.content.draft;
    this.#set(piecesOf(fen), turnOf(fen));
  }

  press(square) {
    this.#brushes.paint(this.#pieces, square);
    this.#keep();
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
    this.#keep();
  }

  cancel() {}

  get #fen() {
    return fenOf(new Map([...this.#pieces].sort(([one], [other]) => one - other)), this.#turn);
  }

  get #isChanged() {
    return this.#fen !== this.#study.current.step.fen.split(":", 3).join(":");
  }

  #destinationField() {
    const choose = (destination) => this.#keep({ destination });
    const { destination = "here" } = this.#study.content.draft;
    const label = (value) => (value === "here" ? _("Follows this move") : _("Is a new study"));
    const options = segments("destination", ["here", "new"], destination, label, choose);
    return h("fieldset.field", h("legend", _("The position")), options);
  }

  #keep(changes) {
    const draft = { ...this.#study.content.draft, fen: this.#fen, ...changes };
    this.#study.change(() => _("changing the set-up"), { draft });
    this.#show();
  }

  #replace(pieces, turn) {
    this.#set(pieces, turn);
    this.#keep();
    offerUndo(_("The position has been replaced."));
  }

  #set(pieces, turn) {
    this.#pieces = pieces;
    this.#turn = turn;
    const choice = segments("turn", ["white", "black"], turn, sideName, (side) => {
      this.#turn = side;
      this.#keep();
    });
    this.#turnField.replaceChildren(h("legend", _("To move")), choice);
    this.#show();
  }

  #show() {
    this.#board.show(this.#fen);
    this.#board.mark("own", [...this.#pieces.keys()]);
  }

  #reset() {
    this.#asking.run(async (signal) => {
      const { fen } = await ask("draughts/position", { variant: this.#study.variant }, signal);
      this.#replace(piecesOf(fen), turnOf(fen));
    });
  }

  #cancel() {
    this.#close(() => _("cancelling the set-up"));
    this.#study.switchView();
    if (this.#isChanged) offerUndo(_("The set-up has been dropped."));
  }

  #close(name) {
    this.#study.change(name, { draft: undefined });
  }

  /** A position that does not go on from a move is a study of its own. */
  #finish() {
    const [study, fen] = [this.#study, this.#fen];
    if (!this.#isChanged) return this.#cancel();
    this.#asking.run(async (signal) => {
      const { kept, problem } = await newStudy({ variant: study.variant, fen }, signal);
      if (problem) return this.#board.note(_("This cannot be: {problem}.", { problem }), "refusal");
      const { destination } = study.content.draft;
      const name = () => _("finishing the set-up");
      this.#close(name);
      if (study.isBlank || (study.current.parent && destination !== "new")) {
        study.setUp(kept);
        return study.switchView();
      }
      kept.notes.flipped = study.flipped;
      showInstead(kept, study.kept, _("What was on the board stays in My games."), name);
    });
  }
}

/** The choice of a piece, and what a press on a square then does. */
export function brushField() {
  let brush = BRUSHES[0];
  const options = segments("brush", BRUSHES, brush, brushLabel, (chosen) => (brush = chosen));
  return {
    element: h("fieldset.field.brushes", h("legend", _("Piece")), options),
    paint(pieces, square) {
      if (brush === "eraser" || pieces.get(square) === brush) pieces.delete(square);
      else pieces.set(square, brush);
    },
  };
}

function brushLabel(brush) {
  const picture = brush === "eraser" ? icon("eraser") : h(`span.disc.${brush}`);
  return [picture, h("small", brush === "eraser" ? pgettext("brush", "remove") : pieceName(brush))];
}
