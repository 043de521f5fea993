import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { changeSettings } from "../lib/settings.js";
import { propose, warning } from "../ui/dialog.js";
import { choiceField, explainedField } from "../ui/fields.js";
import { FIRST_SIDE, otherSide } from "./geometry.js";

// The lowest level that goes by each name.
const NAMED_LEVELS = [1, 3, 5, 7, 9, 10];

export function levelName(level) {
  return t(`level.${NAMED_LEVELS.findLast((lowest) => lowest <= level)}`);
}

/** Asks for the next game's options. From a set position, the side is not a choice. */
export function proposeGame({ variant, isSetUp = false, replacesGame }, start) {
  const changes = {};
  const note = (change) => Object.assign(changes, change);
  const sides = { first: FIRST_SIDE[variant], second: otherSide(FIRST_SIDE[variant]) };
  const label = (choice) =>
    sides[choice] ? [h(`span.disc.${sides[choice]}-man`), t(sides[choice])] : t("side.random");
  const fields = [
    !isSetUp && choiceField("side", note, { label }),
    choiceField("level", note, { note: levelName }),
    variant === "international" && explainedField("drawRules", note),
    replacesGame && warning("game.replaced"),
  ];
  propose(t(isSetUp ? "play.here" : "game.new"), fields, "play", () => {
    changeSettings(changes);
    start();
  });
}
