// The picture, and what the walker and the search both draw on it.
// A cell is its number, row * cols + col. Lengths are in cells.

const byId = (id) => document.getElementById(id);
const maze = JSON.parse(byId("data").textContent);
const goals = new Set(maze.goals);
const board = byId("board");
const picture = board.querySelector("svg");

const centre = (cell) => [maze.centres[2 * cell], maze.centres[2 * cell + 1]];
const nameOf = (cell) => `(${Math.floor(cell / maze.cols)}, ${cell % maze.cols})`;
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** The vector of a step. One that crosses a wrapped rim points out of the maze. */
function stride(from, to) {
  const [[x0, y0], [x1, y1]] = [centre(from), centre(to)];
  return [x1 - x0, y1 - y0].map((d) => (maze.wraps && Math.abs(d) > 1 ? -Math.sign(d) : d));
}

/** Path data for a line through cells, from door to door with rounded corners. */
function lineThrough(cells) {
  if (cells.length < 2) return "";
  const parts = [`M${centre(cells[0])}`];
  for (let i = 1; i < cells.length; i++) {
    const [[x0, y0], [x1, y1]] = [centre(cells[i - 1]), centre(cells[i])];
    const [dx, dy] = stride(cells[i - 1], cells[i]);
    parts.push(`Q${x0} ${y0} ${(x0 + dx / 2).toFixed(2)} ${(y0 + dy / 2).toFixed(2)}`);
    if (Math.hypot(x0 + dx - x1, y0 + dy - y1) > 0.5) parts.push(`M${x1 - dx / 2} ${y1 - dy / 2}`);
  }
  return `${parts.join("")}L${centre(cells.at(-1))}`;
}

function svgElement(tag, attributes) {
  const element = document.createElementNS(picture.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function placeDot(dot, cell) {
  const [x, y] = centre(cell);
  dot.setAttribute("cx", x);
  dot.setAttribute("cy", y);
}

const room = Math.max(maze.room, 0.2);
const floor = svgElement("g", { id: "floor" });
const lead = svgElement("path", { id: "lead", "stroke-width": 0.6 * room });
const trail = svgElement("path", { id: "trail", "stroke-width": 0.35 * room });
const cursor = svgElement("circle", { id: "cursor", r: 0.6 * room, "stroke-width": 0.15 * room });
const walker = svgElement("circle", { id: "walker", r: 0.72 * room, "stroke-width": 0.16 * room });
// In the corridor style, a cell is shaded by a stroke along its paths, and not by a polygon.
const paths = picture.querySelector(".paths");
(paths ?? picture.querySelector("rect")).after(floor, lead, trail);
floor.setAttribute("stroke-width", 2 * maze.room);
picture.append(cursor, walker);
picture.querySelector("title").remove(); // Its tooltip would cover the cells.
picture.setAttribute("aria-label", "The maze");

// The floor has one path for each shade in each batch of cells, so that a step redraws little.

const [UNSEEN, ACTIVE, DONE, FILLED] = [0, 1, 2, 3];
const SHADE_NAMES = ["", "active", "done", "filled"];
const BATCH = 256;
const painted = new Uint8Array(maze.outlines.length);
const batches = [];

function paintFloor(shades) {
  for (let cell = 0; cell < shades.length; cell++) {
    if (shades[cell] !== painted[cell]) paintBatch(shades, Math.floor(cell / BATCH));
  }
}

function paintBatch(shades, batch) {
  const outlines = SHADE_NAMES.map(() => "");
  for (let cell = batch * BATCH; cell < Math.min((batch + 1) * BATCH, shades.length); cell++) {
    painted[cell] = shades[cell];
    outlines[shades[cell]] += maze.outlines[cell];
  }
  batches[batch] ??= floor.appendChild(svgElement("g", {}));
  const used = [ACTIVE, DONE, FILLED].filter((shade) => outlines[shade]);
  batches[batch].replaceChildren(
    ...used.map((shade) => svgElement("path", { class: SHADE_NAMES[shade], d: outlines[shade] })),
  );
}

// Zooming. The view follows whichever of the walker and the search moved last.

const LARGEST_CELL = 90; // In pixels.
const cellPixels = () => picture.getScreenCTM().a;
let zoom = 1;
let followed = maze.start;

/** Scroll a cell into view, with some room around it. */
function follow(cell) {
  followed = cell;
  if (zoom === 1) return;
  const point = new DOMPoint(...centre(cell)).matrixTransform(picture.getScreenCTM());
  const view = board.getBoundingClientRect();
  const excess = (offset, size) => offset - Math.min(Math.max(offset, size / 4), (3 * size) / 4);
  board.scrollBy(excess(point.x - view.left, view.width), excess(point.y - view.top, view.height));
}

function zoomBy(factor) {
  if (factor > 1 && cellPixels() > LARGEST_CELL) return;
  zoom = Math.max(1, zoom * factor);
  board.style.setProperty("--zoom", zoom);
  byId("zoom-out").disabled = zoom === 1;
  follow(followed);
}

// Keys, by the character that they type or else by their place on the keyboard.

const keyActions = new Map();

function bind(button, keys, action) {
  button.addEventListener("click", action);
  for (const key of keys) keyActions.set(key, action);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A control that was reached by Tab keeps its own keys.
  if (event.target.matches("button") && event.key === " ") return;
  if (event.target.matches("input, select") && /^(Arrow|Home|End|Page| )/.test(event.key)) return;
  const action = keyActions.get(event.key.toLowerCase()) ?? keyActions.get(event.code);
  if (!action) return;
  event.preventDefault();
  action();
});

// After a click, the keys go back to the maze.
const releaseFocus = () => setTimeout(() => document.activeElement.blur());
document.addEventListener("pointerup", ({ target }) => target.closest("button, input") && releaseFocus());
document.addEventListener("pointerdown", ({ target }) => {
  target.closest("select")?.addEventListener("change", releaseFocus, { once: true });
});

bind(byId("zoom-in"), ["+", "="], () => zoomBy(2));
bind(byId("zoom-out"), ["-"], () => zoomBy(1 / 2));
