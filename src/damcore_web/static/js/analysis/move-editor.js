// The comment and the mark of the move on show, and the buttons that promote and delete it.

import { sideName } from "../draughts/names.js";
import { clocksOf, reworded, wordsOf } from "../draughts/remarks.js";
import { fill, h } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { offerUndo, travel } from "../lib/undo.js";
import { iconButton } from "../ui/buttons.js";

const MARKS = ["", "!", "!!", "!?", "?!", "?", "??"];
const MAX_COMMENT = 10_000;

export class MoveEditor {
  #study;
  #view;
  #texts = h(".comments");
  #clocks = h("span.clocks.note");
  #mark = h("select", { name: "mark", title: pgettext("move", "Mark") });
  #buttons = {
    promote: iconButton("move.promote", _("Promote this variation"), "promote", () =>
      this.#promote(false),
    ),
    main: iconButton("move.main", _("Make this the main line"), "main", () => this.#promote(true)),
    remove: iconButton("move.delete", _("Delete from this move on"), "delete", () =>
      this.#remove(),
    ),
    undo: iconButton("study.undo", _("Undo (Ctrl-Z)"), "undo", () => travel("undo")),
    redo: iconButton("study.redo", _("Redo (Ctrl-Shift-Z)"), "undo", () => travel("redo")),
  };
  element = h(
    "section.move-editor",
    h(".move-tools", this.#mark, this.#clocks, Object.values(this.#buttons)),
    this.#texts,
  );

  /**
   * @param {import("./study.js").Study} study
   * @param {{redraw: () => void, showMoves: () => void}} view
   * @param {AbortSignal} lifetime
   */
  constructor(study, view, lifetime) {
    document.addEventListener("historychange", () => this.#enable(), { signal: lifetime });
    this.#study = study;
    this.#view = view;
    this.#mark.addEventListener("change", () => {
      const node = /** @type {import("../draughts/tree.js").Node} */ (study.current.node);
      const { move } = node;
      const name = () => _("marking {move}", { move });
      study.change(name, () => (node.mark = this.#mark.value || undefined));
      view.showMoves();
      this.#enable();
    });
  }

  show() {
    const { node, holder, line, before, startsVariation } = this.#study.current;
    const after = startsVariation ? line.comments_after : undefined;
    fill(
      this.#texts,
      wordsOf(before) && this.#textField("before", _("Comment before the variation"), line),
      this.#textField("comments", _("Comment"), holder),
      wordsOf(after) && this.#textField("after", _("Comment after the variation"), line),
    );
    const clock = (/** @type {{side?: string, time: string}} */ { side, time }) =>
      h(
        "span",
        side && h(`span.disc.${side}-man`, { role: "img", "aria-label": sideName(side) }),
        time,
      );
    fill(this.#clocks, clocksOf(holder.comments).map(clock));
    const marks = [...new Set([...MARKS, node?.mark ?? ""])];
    fill(
      this.#mark,
      marks.map((value) => h("option", { value }, value || "–")),
    ).value = node?.mark ?? "";
    this.#enable();
  }

  #enable() {
    const { current, kept } = this.#study;
    const { promote, main, remove, undo, redo } = this.#buttons;
    promote.disabled = main.disabled = !this.#study.promotable().length;
    remove.disabled = !current.parent;
    undo.disabled = !kept.history.done.length;
    redo.disabled = !kept.history.undone.length;
    this.#mark.disabled = !current.node;
  }

  /**
   * @param {"before" | "comments" | "after"} kind
   * @param {string} label
   * @param {{comments?: string[], comments_after?: string[]}} holder
   */
  #textField(kind, label, holder) {
    const key = kind === "after" ? "comments_after" : "comments";
    const names = { name: kind, "aria-label": label, placeholder: label };
    const field = h("textarea.comment", { ...names, rows: 2, maxlength: MAX_COMMENT });
    field.value = wordsOf(holder[key]);
    // What is typed at one go is undone at one go.
    let isStep = true;
    const move = this.#study.current.step.text;
    const name = () =>
      move ? _("commenting on {move}", { move }) : _("commenting on the position");
    field.addEventListener("focus", () => (isStep = true));
    field.addEventListener("input", () => {
      const edit = () => (holder[key] = reworded(holder[key], field.value));
      this.#study.change(isStep ? name : null, edit);
      isStep = false;
      this.#view.showMoves();
      this.#enable();
    });
    return field;
  }

  /** @param {boolean} isAllTheWay */
  #promote(isAllTheWay) {
    const { result } = this.#study;
    this.#study.promote(isAllTheWay);
    this.#view.redraw();
    if (result && !this.#study.result)
      offerUndo(_("The main line is no longer the game, so it has no result."));
  }

  #remove() {
    const move = this.#study.current.step.text ?? _("New position");
    const more = this.#study.remove() - 1;
    this.#view.redraw();
    const text = more
      ? _("{move} and what follows have been deleted.", { move })
      : _("{move} has been deleted.", { move });
    offerUndo(text);
  }
}
