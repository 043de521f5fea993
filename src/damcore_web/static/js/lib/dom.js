// Building elements. Text only ever becomes text nodes: the page parses no HTML of its own making.

const SVG = "http://www.w3.org/2000/svg";

/** An element, as in h("button.primary", { onclick, title }, "Play"). Attributes are optional. */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, parts);
}

/** Replaces the children. Lists are flattened; null, undefined, false and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, value);
  }
  return element;
}

export function icon(name) {
  const shape = svg("use", { href: `#icons-${name}` });
  return svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, shape);
}

/** A browser may end a line after any hyphen; here moves and results stay on one line. */
export function unbroken(content) {
  if (typeof content !== "string") return content;
  const parts = content.split(/(\b[a-j]?\d{1,2}-[a-j]?\d{1,2}\b)/);
  return parts.map((part, index) => (index % 2 ? h("span.unbroken", part) : part));
}

/** For scrolling: a screen is built first and put on the page just after, and has no size till then. */
export function oncePlaced(element, job) {
  if (element.isConnected) job();
  else queueMicrotask(job);
}

/** Scrolls a list, and never the page, until one of its items is in view. */
export function reveal(list, item) {
  const offset = item.getBoundingClientRect().top - list.getBoundingClientRect().top;
  const spare = list.clientHeight - item.offsetHeight;
  if (offset < 0 || offset > spare) list.scrollTop += offset - spare / 2;
}

function build(element, classes, parts) {
  if (classes.length) element.classList.add(...classes);
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, parts);
}
