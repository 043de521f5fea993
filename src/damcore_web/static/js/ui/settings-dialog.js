import { openTables } from "../analysis/tables-dialog.js";
import { h } from "../lib/dom.js";
import { _, languageName } from "../lib/language.js";
import { changeSettings, settings } from "../lib/settings.js";
import { button, primaryButton } from "./buttons.js";
import { Dialog } from "./dialog.js";
import { choiceField, explainedField, switchField } from "./fields.js";

export function openSettings() {
  const dialog = new Dialog();
  const changeLanguage = (changes) => {
    changeSettings(changes);
    draw();
    dialog.element.querySelector("[name=lang]:checked").focus();
  };
  const draw = () => {
    const content = [
      explainedField("variant", changeSettings),
      choiceField("lang", changeLanguage, { label: languageName }),
      choiceField("theme", changeSettings),
      choiceField("board", changeSettings),
      choiceField("pace", changeSettings),
      h(
        ".stack",
        ["coach", "numbers", "marks"].map((name) => switchField(name, changeSettings)),
      ),
    ];
    const tables = button("tables", _("Endgame tables"), () => {
      dialog.close();
      openTables(settings.variant);
    });
    dialog.show(_("Settings"), content, [
      tables,
      primaryButton("done", _("Done"), () => dialog.close()),
    ]);
  };
  draw();
}
