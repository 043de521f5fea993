// What there is to solve in a study: its errors to try again, or its exercises.

import { numberText } from "../draughts/tree.js";
import { _, pgettext } from "../lib/language.js";
import { listen } from "../lib/server.js";
import { settings } from "../lib/settings.js";
import { ERRORS } from "../ui/coach-box.js";

/** @import { Place, Step } from "../draughts/tree.js" */
/** @import { Study } from "./study.js" */

/**
 * @typedef {object} Task
 * @property {object} key What the study's notes say while it is on the board.
 * @property {{variant: string, fen: string | null, moves: unknown[]}} game As the server is asked.
 * @property {Step} start
 * @property {string} question
 * @property {string} [source] The game and the move that it is from.
 * @property {string} [afterwards] What would give the answer away.
 * @property {(signal: AbortSignal) => Promise<Step[]>} solution With the replies.
 * @property {(tried: Step[], signal: AbortSignal) => Promise<Answer>} check
 *
 * @typedef {Record<string, string>} Words By language.
 *
 * @typedef {object} Answer
 * @property {boolean} isRight
 * @property {string} text
 * @property {Step} [reply]
 * @property {boolean} [goesOn]
 */

/**
 * @param {Study} study
 * @returns {{title: string, tasks: Task[], index: number}}
 */
export function tasksOf(study) {
  const { place, exercise } = study.kept.notes.practice;
  if (place === undefined) {
    const tasks = (study.content.exercises ?? []).map(exerciseTask);
    return { title: _("Exercises"), tasks, index: exercise };
  }
  const { tree } = study;
  const chosen = tree.placeAt(place);
  const errors = tree.places.filter(
    (each) => each.node?.data && (each === chosen || ERRORS.includes(each.node.data.verdict)),
  );
  const tasks = errors.map((error) => errorTask(study, error));
  const index = errors.findIndex((error) => error === chosen);
  return { title: pgettext("heading", "Try again"), tasks, index };
}

/**
 * Any move that the coach finds no fault with will do.
 * @param {Study} study
 * @param {Place} error
 * @returns {Task}
 */
function errorTask(study, error) {
  const [played, { better }] = [error.step.text, error.node?.data ?? {}];
  const before = error.parent ?? error;
  const game = study.asked(before);
  return {
    key: { place: study.tree.addressOf(error) },
    game,
    start: before.step,
    question: _("The game went {move}. Find a better move.", {
      move: `${numberText(error.count)} ${played}`,
    }),
    async solution(signal) {
      return better?.length ? better : (await listen("draughts/hint", game, signal)).line;
    },
    async check([{ text: move }], signal) {
      if (move === played)
        return { isRight: false, text: _("That is the move of the game. Try another.") };
      if (move === better?.[0]?.text)
        return { isRight: true, text: _("That is the move that I would play.") };
      const moves = [...game.moves, move];
      const { verdict, text } = await listen("draughts/judge", { ...game, moves }, signal);
      return { isRight: !ERRORS.includes(verdict), text };
    },
  };
}

/**
 * An exercise has one solution at each move.
 * @param {{variant: string, fen: string, solution: Step[], themes: Words[], difficulty?: number, source?: Words}} exercise
 * @param {number} index
 * @returns {Task}
 */
function exerciseTask({ variant, fen, solution, themes, difficulty, source }, index) {
  const level = difficulty ? ` ${_("Difficulty {difficulty} of 5.", { difficulty })}` : "";
  const theme = themes.map(inLanguage).join(", ");
  return {
    key: { exercise: index },
    game: { variant, fen, moves: [] },
    start: { fen },
    source: source && inLanguage(source),
    question: _("Find the combination that wins.") + level,
    afterwards: theme && _("Theme: {themes}.", { themes: theme }),
    solution: async () => solution,
    async check(tried) {
      const ply = tried.length;
      const isRight = tried[ply - 1].fen === solution[ply - 1].fen;
      const goesOn = isRight && ply + 1 < solution.length;
      const text = goesOn
        ? _("And how does it go on?")
        : isRight
          ? _("Solved!")
          : _("That is not the solution. Try again.");
      return { isRight, text, goesOn, reply: isRight ? solution[ply] : undefined };
    },
  };
}

/** @param {Words} words */
function inLanguage(words) {
  return words[settings.lang] ?? words.en;
}
