import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { pause } from "../lib/timing.js";
import { button, primaryButton } from "../ui/buttons.js";

const LOOKING_MS = 750;

/** A button that has a screen play a line out from a place, if there is a line. */
export function lineButton(action, label, line, screen, from) {
  const onclick = () => screen.demonstrate(label, from, line);
  return line.length > 0 && button(action, label, onclick, { picture: "play" });
}

/** Plays a line out on the board, each move announced by an arrow, and leaves it there. */
export async function demonstrate(board, title, line, onBack, signal, onMove = () => {}) {
  const progress = h("span.demonstration");
  const strip = [progress, primaryButton("coach.back", _("Back (Esc)"), onBack)];
  // The board clears its strip with every move, and this one must keep its button in place.
  const keeper = h(".board-note", strip);
  board.element.append(keeper);
  board.element.scrollIntoView({ block: "nearest" });
  signal.addEventListener("abort", () => keeper.remove());
  const leaveOnEscape = (event) => {
    if (event.key !== "Escape" || event.target.closest("dialog")) return;
    event.preventDefault();
    onBack();
  };
  document.addEventListener("keydown", leaveOnEscape, { signal });
  for (const [index, step] of line.entries()) {
    progress.replaceChildren(`${title} ${index + 1}/${line.length}: `, h("strong", step.text));
    board.drawArrows([{ ...step, colour: index % 2 ? "blue" : "orange" }]);
    await pause(LOOKING_MS, signal);
    board.drawArrows([]);
    await board.play(step, signal);
    onMove();
  }
  // Until the player goes back, which aborts this.
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
}
