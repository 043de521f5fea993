import { h } from "../lib/dom.js";
import { _ } from "../lib/language.js";

const COLOURS = ["blue", "orange", "green", "purple"];
// In squares; routes often run together for a while.
const APART = 0.26;

/** Draws captures that share their ends, each in a colour, with a button for each. */
export function routeChoice(board, ways, onChoose) {
  const arrows = ways.map(({ step, route }, index) => ({
    from: step.from,
    path: route,
    colour: COLOURS[index % COLOURS.length],
    shift: (index - (ways.length - 1) / 2) * Math.min(APART, 0.8 / ways.length),
  }));
  const isByKeyboard = board.surface.contains(document.activeElement);
  const choose = (way) => {
    if (isByKeyboard) board.squares.get(way.route.at(-1)).focus();
    onChoose(way);
  };
  const buttons = ways.map((way, index) => {
    const single = () => board.drawArrows([arrows[index]]);
    const all = () => button.isConnected && board.drawArrows(arrows);
    const button = h(
      "button.button.route",
      {
        type: "button",
        "data-colour": arrows[index].colour,
        onclick: () => choose(way),
        onpointerenter: single,
        onfocus: single,
        onpointerleave: all,
      },
      [way.step.from, ...way.route].join("x"),
    );
    return button;
  });
  board.drawArrows(arrows);
  board.note([h("span", _("Which route?")), buttons]);
  if (isByKeyboard) buttons[0].focus();
}
