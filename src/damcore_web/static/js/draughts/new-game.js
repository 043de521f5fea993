import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { changeSettings } from "../lib/settings.js";
import { propose, warning } from "../ui/dialog.js";
import { choiceField, explainedField } from "../ui/fields.js";
import { FIRST_SIDE, otherSide } from "./geometry.js";

export function levelName(level) {
  return t(`level.${Math.min(Math.ceil(level / 2), 4) + (level > 8) + (level > 9)}`);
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
