// What is written with a move. Programs put commands such as [%clock …] among the comments.

import { ERRORS, VERDICT_MARKS } from "../ui/coach-box.js";

/** @import { Node } from "./tree.js" */

const COMMAND = /\[%[^\]]*\]/g;
// By the number of $1, $2 and so on.
const NAG_MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** The words of comments, without the commands. @param {string[]} comments */
export function wordsOf(comments = []) {
  const texts = comments.map((comment) => comment.replace(COMMAND, "").trim());
  return texts.filter(Boolean).join("\n");
}

/**
 * Comments with other words, and the same commands.
 * @param {string[] | undefined} comments
 * @param {string} words
 */
export function reworded(comments = [], words) {
  const commands = comments.join("").match(COMMAND) ?? [];
  const text = [...commands, words].join(" ").trim();
  return text ? [text] : undefined;
}

/** The times that the clocks showed, White's first, or the one time that is given. @param {string[]} comments */
export function clocksOf(comments = []) {
  const command = comments.join("").match(/\[%(?:clock|clk) ([^\]]*)\]/)?.[1] ?? "";
  return [...command.matchAll(/([wb]?)(\d+(?::\d+)+)/gi)].map(([, side, time]) => ({
    side: { w: "white", b: "black" }[side.toLowerCase()],
    time: time.replace(/^0+:(?=\d+:)/, ""),
  }));
}

/**
 * The sign after a move: someone's own, or else the coach's.
 * @param {Partial<Node>} [node]
 * @returns {{text: string, kind?: string} | null}
 */
export function markOf({ mark, nags = [], data: coach } = {}) {
  const own = mark || nags.map((nag) => NAG_MARKS[nag]).find(Boolean);
  // After a review, a sign on every sound move would hide the errors.
  const isWorthSign = coach && (!coach.text || ERRORS.includes(coach.verdict));
  const judged = isWorthSign && VERDICT_MARKS[coach.verdict];
  if (judged && (!own || own === judged)) return { text: judged, kind: coach.verdict };
  if (judged && ERRORS.includes(coach.verdict))
    return { text: `${own} (${judged})`, kind: coach.verdict };
  return own ? { text: own } : null;
}
