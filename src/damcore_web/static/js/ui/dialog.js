import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { button, iconButton, primaryButton } from "./buttons.js";

export class Dialog {
  #lifetime = new AbortController();

  constructor() {
    this.element = h("dialog", { "aria-labelledby": "dialog-title" });
    // Not on a click, which also comes when a selection of text ends outside the dialog.
    this.element.addEventListener("mousedown", ({ target }) => {
      if (target === this.element) this.close();
    });
    this.element.addEventListener("close", () => {
      this.element.remove();
      this.#lifetime.abort();
    });
  }

  get lifetime() {
    return this.#lifetime.signal;
  }

  /**
   * Opens the dialog, or redraws it.
   * @param {unknown[]} actions
   */
  show(title, content, actions = []) {
    const closer = iconButton("close", _("Close"), "close", () => this.close());
    this.element.replaceChildren(
      h(
        ".dialog",
        h("header", h("h2", { id: "dialog-title" }, title), closer),
        h(".dialog-content", content),
        actions.length > 0 && h("footer", actions),
      ),
    );
    if (!this.element.open) {
      document.body.append(this.element);
      this.element.showModal();
      this.element.querySelector("[autofocus], .primary")?.focus({ preventScroll: true });
    }
    return this;
  }

  close() {
    this.element.close();
  }
}

/** A dialog with Cancel, and a button that closes it and goes ahead. */
export function propose(title, content, action, label, goAhead) {
  const dialog = new Dialog();
  const accept = () => {
    dialog.close();
    goAhead();
  };
  dialog.element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    accept();
  });
  dialog.show(title, typeof content === "string" ? h("p", content) : content, [
    button("cancel", _("Cancel"), () => dialog.close()),
    primaryButton(action, label, accept),
  ]);
}
