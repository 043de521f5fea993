import { h, icon } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { button } from "../ui/buttons.js";
import { Dialog } from "../ui/dialog.js";
import { openDiagram } from "./diagram-dialog.js";

export function openExport(position, pdn) {
  const dialog = new Dialog();
  const href = URL.createObjectURL(new Blob([pdn], { type: "application/octet-stream" }));
  dialog.lifetime.addEventListener("abort", () => URL.revokeObjectURL(href));
  const download = h(
    "a.button.primary",
    { href, download: "damcore.pdn" },
    icon("export"),
    _("Save as PDN"),
  );
  const diagram = button("diagram", _("Diagram"), () => {
    dialog.close();
    openDiagram(position);
  });
  const fields = [
    copyable("fen", _("This position (FEN)"), position.fen, 3),
    copyable("pdn", _("The game (PDN)"), pdn, 9),
  ];
  dialog.show(pgettext("button", "Export"), fields, [diagram, download]);
}

function copyable(name, label, content, rows) {
  const text = h("textarea", { name, rows, readonly: true, "aria-label": label }, content);
  const copy = async () => {
    text.select();
    // Where the browser refuses, the text is at least selected.
    const isCopied = await navigator.clipboard.writeText(content).then(
      () => true,
      () => false,
    );
    if (isCopied) copier.replaceChildren(icon("check"), _("Copied"));
  };
  const copier = button("export.copy", _("Copy"), copy, { picture: "copy" });
  return h(".field", h(".field-heading", h("strong", label), copier), text);
}
