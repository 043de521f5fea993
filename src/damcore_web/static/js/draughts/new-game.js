import { fill, h } from "../lib/dom.js";
import { _, pgettext } from "../lib/language.js";
import { changeSettings, settings } from "../lib/settings.js";
import { propose } from "../ui/dialog.js";
import { choiceField, explainedField, segments, variantField } from "../ui/fields.js";
import { FIRST_SIDE, otherSide, turnOf } from "./geometry.js";
import { sideName } from "./names.js";

// The games in which the draw rules of a club and of the FMJD differ.
const WITH_DRAW_RULES = ["international", "killer"];

export function levelName(level) {
  // By the lowest level that goes by each name.
  const names = {
    1: pgettext("level", "Beginner"),
    3: pgettext("level", "Casual"),
    5: pgettext("level", "Keen"),
    7: pgettext("level", "Strong"),
    9: pgettext("level", "Very strong"),
    10: pgettext("level", "Full strength"),
  };
  return names[level] ?? names[level - 1];
}

/**
 * Asks for the next game's options, and passes the variant and the player's colour to `start`.
 * `side` is the colour that the player has now, if any.
 */
export function proposeGame({ variant, fen, side, isUnderWay = false }, start) {
  const changes = {};
  const note = (change) => Object.assign(changes, change);
  const disc = (side) => [h(`span.disc.${side}-man`), sideName(side)];
  if (fen) side ??= turnOf(fen);
  else if (settings.side === "random") side = undefined;
  const ownSide = () => {
    const explanation = h("p.note");
    const choose = (chosen) => {
      side = chosen;
      explanation.textContent =
        side === turnOf(fen) ? _("You are to move.") : _("The computer is to move.");
    };
    choose(side);
    const options = segments("side", ["white", "black"], side, disc, choose);
    return h("fieldset.field", h("legend", _("You play")), options, explanation);
  };
  const options = h(".options");
  const showOptions = () => {
    const sides = { first: FIRST_SIDE[variant], second: otherSide(FIRST_SIDE[variant]) };
    const label = (choice) => (sides[choice] ? disc(sides[choice]) : pgettext("side", "Either"));
    // The setting says who begins, which is another colour in checkers. The colour stays.
    const chosen = Object.keys(sides).find((choice) => sides[choice] === side) ?? "random";
    const choose = (change) => (side = sides[note(change).side]);
    if (!fen) note({ side: chosen });
    fill(
      options,
      fen ? ownSide() : choiceField("side", choose, { label, chosen }),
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
    isUnderWay && h("p.note", _("What you were playing stays in My games.")),
  ];
  propose(fen ? _("Play on") : _("New game"), fields, "play", pgettext("button", "Play"), () => {
    changeSettings(changes);
    start(variant, side);
  });
}
