// The picture, and what the walker and the search both draw on it.
// A cell is its number, (floor * rows + row) * cols + col. Lengths are in cells.

const byId = (id) => document.getElementById(id);
const maze = JSON.parse(byId("data").textContent);
const goals = new Set(maze.goals);
const board = byId("board");
const picture = board.querySelector("svg");

const centre = (cell) => [maze.centres[2 * cell], maze.centres[2 * cell + 1]];
const floorOf = (cell) => Math.floor(cell / (maze.rows * maze.cols));
const hasFloors = maze.floors.length > 1;
const isOpen = (cell) => maze.outlines[cell] !== "";

function nameOf(cell) {
  const parts = [floorOf(cell), Math.floor(cell / maze.cols) % maze.rows, cell % maze.cols];
  return `(${parts.slice(hasFloors ? 0 : 1).join(", ")})`;
}

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** The vector of a step. One that crosses a wrapped rim points out of the maze. */
function stride(from, to) {
  const [[x0, y0], [x1, y1]] = [centre(from), centre(to)];
  return [x1 - x0, y1 - y0].map((d) => (maze.wraps && Math.abs(d) > 1 ? -Math.sign(d) : d));
}

const INTO_TUNNEL = 0.32; // The share of a step under a bridge that shows at each end.

/** Path data for a line through cells, from door to door with rounded corners. */
function lineThrough(cells) {
  if (cells.length < 2) return "";
  const parts = [`M${centre(cells[0])}`];
  for (let i = 1; i < cells.length; i++) {
    const [[x0, y0], [x1, y1]] = [centre(cells[i - 1]), centre(cells[i])];
    if (floorOf(cells[i - 1]) !== floorOf(cells[i])) {
      parts.push(`L${x0} ${y0}M${x1} ${y1}`);
      continue;
    }
    const [dx, dy] = stride(cells[i - 1], cells[i]);
    const tunnel = maze.woven && Math.hypot(dx, dy) > 1.5;
    const [ax, ay] = [dx, dy].map((d) => d * (tunnel ? INTO_TUNNEL : 0.5));
    parts.push(`Q${x0} ${y0} ${(x0 + ax).toFixed(2)} ${(y0 + ay).toFixed(2)}`);
    if (tunnel || Math.hypot(x0 + dx - x1, y0 + dy - y1) > 0.5) parts.push(`M${x1 - ax} ${y1 - ay}`);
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
const ground = [...picture.querySelectorAll("rect, .paths, .shade")].at(-1);
ground.after(floor, lead, trail);
// In the corridor style, a cell is shaded by a stroke along its paths, and not by a polygon.
floor.classList.toggle("stroked", picture.querySelector(".paths") !== null);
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

