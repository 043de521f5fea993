import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";

const COLOURS = ["blue", "orange", "green", "purple"];

/** Draws captures that share their ends, each in a colour, with a button for each. */
export function routeChoice(board, ways, onChoose) {
  const arrows = ways.map(({ step, route }, index) => ({
    from: step.from,
    path: route,
    colour: COLOURS[index % COLOURS.length],
  }));
  const buttons = ways.map((way, index) => {
    const single = () => board.drawArrows([arrows[index]]);
    const all = () => button.isConnected && board.drawArrows(arrows);
    const button = h(
      "button.button.route",
      {
        type: "button",
        "data-colour": arrows[index].colour,
        onclick: () => onChoose(way),
        onpointerenter: single,
        onfocus: single,
        onpointerleave: all,
      },
      [way.step.from, ...way.route].join("x"),
    );
    return button;
  });
  const isByKeyboard = board.surface.contains(document.activeElement);
  board.drawArrows(arrows);
  board.note([h("span", t("move.which")), buttons]);
  if (isByKeyboard) buttons[0].focus();
}
