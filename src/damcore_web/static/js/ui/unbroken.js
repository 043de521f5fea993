// A browser may end a line after any hyphen, also in the move 32-28 or the result 0-2.

import { h } from "../lib/dom.js";

/**
 * Text in which moves and results stay on one line. Other content is left as it is.
 * @param {unknown} content
 */
export function unbroken(content) {
  if (typeof content !== "string") return content;
  const parts = content.split(/(\b[a-j]?\d{1,2}-[a-j]?\d{1,2}\b)/);
  return parts.map((part, index) => (index % 2 ? h("span.unbroken", part) : part));
}
