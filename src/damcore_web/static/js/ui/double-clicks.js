// A double click on a button counts once. Its second half must not press it again, nor press what
// has come in its place, such as the backdrop of a dialog or the next row of a list.

// Where quick clicks are meant one by one.
const REPEATABLE = ".square, .stepper *";

export function ignoreSecondClicks() {
  let wasOnButton = false;
  /** @param {MouseEvent} event */
  const check = (event) => {
    if (event.detail > 1 && wasOnButton) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail === 1 && event.type === "mousedown") {
      const pressed = event.target instanceof Element && event.target.closest("button, a");
      wasOnButton = Boolean(pressed && !pressed.matches(REPEATABLE));
    }
  };
  addEventListener("mousedown", check, { capture: true });
  addEventListener("click", check, { capture: true });
}
