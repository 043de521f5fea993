import { fill, h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { changeSettings } from "../lib/settings.js";
import { propose } from "../ui/dialog.js";
import { choiceField, explainedField, segments, variantField } from "../ui/fields.js";
import { FIRST_SIDE, otherSide, turnOf } from "./geometry.js";

// The lowest level that goes by each name.
const NAMED_LEVELS = [1, 3, 5, 7, 9, 10];
// The games in which the draw rules of a club and of the FMJD differ.
const WITH_DRAW_RULES = ["international", "killer"];

export function levelName(level) {
  return t(`level.${NAMED_LEVELS.findLast((lowest) => lowest <= level)}`);
}

/** Asks for the next game's options. `start` gets the side, if it is from a `fen`, and the variant. */
export function proposeGame({ variant, fen, isUnderWay = false }, start) {
  const changes = {};
  const note = (change) => Object.assign(changes, change);
  const disc = (side) => [h(`span.disc.${side}-man`), t(side)];
  let side = fen && turnOf(fen);
  const ownSide = () => {
    const explanation = h("p.note", t("side.youBegin"));
    const choose = (chosen) => {
      side = chosen;
      explanation.textContent = t(side === turnOf(fen) ? "side.youBegin" : "side.computerBegins");
    };
    const options = segments("side", ["white", "black"], side, disc, choose);
    return h("fieldset.field", h("legend", t("side")), options, explanation);
  };
  const options = h(".options");
  const showOptions = () => {
    const sides = { first: FIRST_SIDE[variant], second: otherSide(FIRST_SIDE[variant]) };
    const label = (choice) => (sides[choice] ? disc(sides[choice]) : t("side.random"));
    fill(
      options,
      fen ? ownSide() : choiceField("side", note, { label, chosen: changes.side }),
      choiceField("level", note, { note: levelName, chosen: changes.level }),
      WITH_DRAW_RULES.includes(variant) && explainedField("drawRules", note, changes.drawRules),
    );
  };
  const chooseVariant = (chosen) => {
    variant = chosen;
    showOptions();
  };
  showOptions();
  const fields = [
    !fen && variantField(variant, chooseVariant),
    options,
    isUnderWay && h("p.note", t("games.stays")),
  ];
  propose(t(fen ? "play.here" : "game.new"), fields, "play", () => {
    changeSettings(changes);
    start(side, variant);
  });
}
