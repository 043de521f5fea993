// Turns clicks, drags and keys on a board into presses, lifts and drops of squares.

const DRAG_PIXELS = 5;

/** `handler` has press(square) and cancel(); for squares marked "own", also lift and drop. */
export function followGestures(board, handler) {
  followPointer(board, handler);
  followKeys(board, handler);
}

function squareOf(event) {
  return Number(event.target.closest("[data-square]")?.dataset.square) || null;
}

function followPointer(board, handler) {
  const { surface } = board;
  let grip = null;
  let hasDragged = false;
  const placeOf = ({ clientX, clientY }) => {
    const { left, top, width } = surface.getBoundingClientRect();
    return {
      x: ((clientX - left) / width) * board.size,
      y: ((clientY - top) / width) * board.size,
    };
  };
  // A click must not take the focus, or the arrow keys would no longer step through the game.
  surface.addEventListener("mousedown", (event) => event.preventDefault());
  surface.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    hasDragged = false;
    const isOwn = event.button === 0 && event.target.closest(".own");
    grip = isOwn && { square: squareOf(event), x: event.clientX, y: event.clientY };
    if (grip) event.target.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!grip || !event.isPrimary) return;
    if (!hasDragged) {
      if (Math.hypot(event.clientX - grip.x, event.clientY - grip.y) < DRAG_PIXELS) return;
      hasDragged = true;
      grip.origin = handler.lift(grip.square);
    }
    const { x, y } = placeOf(event);
    const within = (value) => Math.min(Math.max(value - 0.5, 0), board.size - 1);
    board.carry(grip.origin, { x: within(x), y: within(y) });
  });
  const release = (event) => {
    if (!event.isPrimary) return;
    if (grip && hasDragged) {
      const { x, y } = placeOf(event);
      const isDrop = event.type === "pointerup";
      handler.drop(isDrop ? board.squareAt({ x: Math.floor(x), y: Math.floor(y) }) : null);
    }
    grip = null;
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  surface.addEventListener("click", (event) => {
    // A click by key has no detail.
    if (hasDragged && event.detail) return;
    if (squareOf(event)) handler.press(squareOf(event));
    else handler.cancel();
  });
}

function followKeys(board, handler) {
  let entrance = board.squares.get(Math.round(board.squares.size * 0.64));
  entrance.tabIndex = 0;
  board.surface.addEventListener("keydown", (event) => {
    if (event.key === "Escape") handler.cancel();
    if (!event.key.startsWith("Arrow") || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { x, y } = board.placeOf(squareOf(event));
    // Up and down zigzag between two columns, since only the dark squares count.
    const place = {
      ArrowLeft: { x: x - 2, y },
      ArrowRight: { x: x + 2, y },
      ArrowUp: { x: x ^ 1, y: y - 1 },
      ArrowDown: { x: x ^ 1, y: y + 1 },
    }[event.key];
    board.squares.get(board.squareAt(place))?.focus();
  });
  board.surface.addEventListener("focusin", ({ target }) => {
    entrance.tabIndex = -1;
    entrance = target;
    entrance.tabIndex = 0;
  });
}
