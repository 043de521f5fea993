import { svg } from "../lib/dom.js";

// In squares.
const HEAD_LENGTH = 0.42;
const HEAD_WIDTH = 0.26;

/** An arrow through the middles of these places, or `shift` squares to the right of them. */
export function arrow(places, colour, shift = 0) {
  const points = places.map(({ x, y }) => [x + 0.5 + shift, y + 0.5]);
  const [[fromX, fromY], [tipX, tipY]] = points.slice(-2);
  const length = Math.hypot(tipX - fromX, tipY - fromY);
  const [right, down] = [(tipX - fromX) / length, (tipY - fromY) / length];
  const [baseX, baseY] = [tipX - right * HEAD_LENGTH, tipY - down * HEAD_LENGTH];
  const wing = (side) => [baseX + side * down * HEAD_WIDTH, baseY - side * right * HEAD_WIDTH];
  return svg(
    "g.arrow",
    { "data-colour": colour },
    svg("polyline", { points: [...points.slice(0, -1), [baseX, baseY]].join(" ") }),
    svg("polygon", { points: [[tipX, tipY], wing(1), wing(-1)].join(" ") }),
  );
}
