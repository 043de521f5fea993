// The position on show as a picture to print.

import { Activity } from "../lib/activity.js";
import { fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { addressOf, download, ServerError } from "../lib/server.js";
import { sleep } from "../lib/timing.js";
import { Dialog } from "../ui/dialog.js";
import { toggle } from "../ui/fields.js";

const FORMATS = ["svg", "png", "pdf"];
const TYPING_MS = 250;

/** @param {{variant: string, fen: string, flipped: boolean}} position */
export function openDiagram(position) {
  const dialog = new Dialog();
  const drawing = new Activity(dialog.lifetime);
  const fields = { ...position, numbers: false, colour: true };
  const preview = h(".diagram", { role: "status" });
  const links = FORMATS.map((format) =>
    h("a.button.plain", { download: `diagram.${format}` }, icon("export"), format.toUpperCase()),
  );
  const address = (format = "svg") => addressOf("draughts/diagram", { ...fields, format });
  const change = (/** @type {object} */ changes, delay = 0) =>
    drawing.run(async (signal) => {
      Object.assign(fields, changes);
      links.forEach((link, index) => (link.href = address(FORMATS[index])));
      await sleep(delay, signal);
      // An image cannot say why it was refused.
      const refusal = await download(address()).catch((error) => error);
      signal.throwIfAborted();
      const isRefused = refusal instanceof ServerError;
      for (const link of links) link.hidden = isRefused;
      const picture = h("img", { src: isRefused ? null : address(), alt: _("Diagram") });
      fill(preview, isRefused ? h("p.warning", refusal.message) : picture);
    });
  const text = (/** @type {string} */ name, /** @type {string} */ label, placeholder = "") => {
    const oninput = () => change({ [name]: input.value }, TYPING_MS);
    const input = h("input", { name, placeholder, maxlength: 300, autocomplete: "off", oninput });
    return h("label.note", label, input);
  };
  const options = h(
    ".stack",
    text("caption", _("Caption")),
    text("arrows", _("Arrows"), "32-28 19-23"),
    toggle("numbers", _("Square numbers"), false, (numbers = false) => change({ numbers })),
    toggle("colour", _("In colour"), true, (colour = true) => change({ colour })),
  );
  dialog.show(_("Diagram"), [preview, options], links);
  change({});
}
