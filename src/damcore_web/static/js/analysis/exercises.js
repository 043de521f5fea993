// The exercises of a study: those that came from a file, or else those that its game holds.

import { Activity } from "../lib/activity.js";
import { _ } from "../lib/language.js";
import { listen } from "../lib/server.js";
import { button } from "../ui/buttons.js";
import { notify } from "../ui/notices.js";

/**
 * @param {import("./study.js").Study} study
 * @param {AbortSignal} lifetime
 * @param {() => void} switchView
 */
export function exercisesButton(study, lifetime, switchView) {
  const mining = new Activity(lifetime);
  const hasMoves = () => Boolean(study.tree.root.next);
  const solve = () => {
    study.note({ practice: { exercise: 0 } });
    switchView();
  };
  const mine = () =>
    mining.run(async (signal) => {
      const withdraw = notify(_("Looking for shots in this game…"), { lasting: true });
      const asking = listen("draughts/exercises", { game: study.content.game }, signal, () => {});
      const { exercises } = await asking.finally(withdraw);
      if (exercises.length)
        study.change(
          () => _("finding exercises"),
          () => ({ exercises }),
        );
      if (study.content.exercises?.length) solve();
      else notify(_("This game has no shot that makes an exercise."));
    });
  const onclick = () => (hasMoves() && !study.kept.content.areImported ? mine() : solve());
  const element = button("exercises", _("Exercises"), onclick, { picture: "exercise" });
  return {
    element,
    update: () => (element.disabled = !hasMoves() && !study.content.exercises?.length),
  };
}
