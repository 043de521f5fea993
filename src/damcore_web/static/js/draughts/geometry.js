// Where squares are drawn, and which pieces a FEN from the server puts on them.

export const VARIANTS =
  "international american frisian frysk killer breakthrough antidraughts".split(" ");
const byVariant = (usual, american) =>
  Object.fromEntries(VARIANTS.map((name) => [name, name === "american" ? american : usual]));
export const SIZES = byVariant(10, 8);
// The side that moves first.
export const FIRST_SIDE = byVariant("white", "black");

export function otherSide(side) {
  return side === "white" ? "black" : "white";
}

export function squaresOf(size) {
  return Array.from({ length: (size * size) / 2 }, (_, index) => index + 1);
}

/** Column and row, with square 1 in the top row. */
export function placeOf(square, size) {
  const y = Math.floor((square - 1) / (size / 2));
  return { x: 2 * ((square - 1) % (size / 2)) + ((y + 1) % 2), y };
}

/** Null for a light square, and outside the board. */
export function squareAt({ x, y }, size) {
  const isDark = (x + y) % 2 === 1 && Math.min(x, y) >= 0 && Math.max(x, y) < size;
  return isDark ? (y * size) / 2 + Math.floor(x / 2) + 1 : null;
}

/** The squares that a hop along a diagonal, a row or a column passes. */
export function squaresBetween(from, to, size) {
  const [start, end] = [placeOf(from, size), placeOf(to, size)];
  const [right, down] = [Math.sign(end.x - start.x), Math.sign(end.y - start.y)];
  const length = Math.max(Math.abs(end.x - start.x), Math.abs(end.y - start.y)) - 1;
  return Array.from({ length }, (_, index) =>
    squareAt({ x: start.x + right * (index + 1), y: start.y + down * (index + 1) }, size),
  ).filter(Boolean);
}

export function turnOf(fen) {
  return fen[0] === "W" ? "white" : "black";
}

/** From square to "white-man", "black-king" and so on. */
export function piecesOf(fen) {
  const pieces = new Map();
  for (const list of fen.split(":").slice(1, 3)) {
    for (const [, king, square] of list.matchAll(/(K?)(\d+)/g)) {
      pieces.set(Number(square), `${turnOf(list)}-${king ? "king" : "man"}`);
    }
  }
  return pieces;
}

export function fenOf(pieces, turn) {
  const listOf = (side) =>
    [...pieces]
      .filter(([, kind]) => kind.startsWith(side))
      .map(([square, kind]) => (kind.endsWith("king") ? `K${square}` : square));
  return `${turn === "white" ? "W" : "B"}:W${listOf("white")}:B${listOf("black")}`;
}
