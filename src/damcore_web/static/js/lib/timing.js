// Waiting and animating, at the player's pace.

import { settings } from "./settings.js";

const PACES = { slow: 1.7, normal: 1, fast: 0.3 };
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export function sleep(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const cancel = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = setTimeout(() => {
      signal.removeEventListener("abort", cancel);
      resolve();
    }, milliseconds);
    signal.addEventListener("abort", cancel, { once: true });
  });
}

/** Time for the player to see what has happened. */
export function pause(milliseconds, signal) {
  return sleep(milliseconds * PACES[settings.pace], signal);
}

/** Starts an animation, unless the player prefers none, and tells how long it will take. */
export function animate(element, keyframes, milliseconds, options = {}) {
  if (prefersStillness.matches) return 0;
  const duration = milliseconds * Math.sqrt(PACES[settings.pace]);
  element.animate(keyframes, { duration, easing: "cubic-bezier(.3, .1, .2, 1)", ...options });
  return duration;
}
