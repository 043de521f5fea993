// Keeps the keyboard's focus in the game when the element that has it goes or is disabled.

/** @type {HTMLElement | null} */
let last = null;

/** Whether the focus has been used and is now on no control, so that another may take it. */
export function isFocusFree() {
  const { activeElement } = document;
  return Boolean(last && activeElement?.matches("body, .stage, #screen, :disabled"));
}

export function keepFocus() {
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement && !target.closest("dialog, .notice")) last = target;
  });
  const changes = { subtree: true, childList: true, attributeFilter: ["disabled", "open"] };
  let hadDialog = false;
  new MutationObserver(() => {
    const hasDialog = Boolean(document.querySelector("dialog[open], .notice button"));
    const isLost = last && (!last.isConnected || last.matches(":disabled"));
    const isInClosed = document.activeElement?.closest("dialog:not([open])");
    if ((isLost || (hadDialog && !hasDialog)) && (isFocusFree() || isInClosed)) refocus();
    hadDialog = hasDialog;
  }).observe(document.body, changes);
}

/** On the same element, or the one that was drawn in its place, or else the board or the table. */
function refocus() {
  const action = last?.dataset.action;
  const row = last?.closest("[data-id]")?.getAttribute("data-id");
  const twin = action && `${row ? `[data-id="${row}"]` : ""} [data-action="${action}"]:enabled`;
  const heirs = [twin, ".stage", "#screen"].map((name) => name && document.querySelector(name));
  const heir = last?.isConnected && !last.matches(":disabled") ? last : heirs.find(Boolean);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
