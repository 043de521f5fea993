// The analysis board, in whichever of its three uses the study was left.

import { History, useHistory } from "../lib/undo.js";
import { Editor } from "./editor.js";
import { PracticeView } from "./practice-view.js";
import { Study } from "./study.js";
import { StudyView } from "./study-view.js";
import { tasksOf } from "./tasks.js";

/**
 * @param {import("../games/kept.js").Kept} kept
 * @param {AbortSignal} lifetime
 */
export function analysisScreen(kept, lifetime) {
  const study = new Study(kept);
  if (study.content.draft) return new Editor(study, lifetime);
  const practice = kept.notes.practice && tasksOf(study);
  if (practice?.tasks[practice.index]) {
    // The study is out of sight, so its changes are not to be undone here.
    useHistory(new History(), lifetime);
    return new PracticeView(study, lifetime, practice);
  }
  return new StudyView(study, lifetime);
}
