// Which part of the picture is shown, and the aids to finding one's way in it.
// The view follows whichever of the walker and the search moved last.

const LARGEST_CELL = 110; // This and the next three are in pixels.
const SMALLEST_DOT = 4;
const BEACON = 13; // The radius of the ring round a mark that is too small to see.
const SMALLEST_NAMED_CELL = 40;
const MOST_NAMED_CELLS = 1000;
const MOST_BEACONS = 8;

const { x: left0, y: top0, width: width0, height: height0 } = picture.viewBox.baseVal;
const view = { zoom: 1, x: 0, y: 0, scale: 1, floor: null, followed: maze.start };
const shownBox = () => maze.floors[view.floor] ?? [left0, top0, width0, height0];
let screenBox = picture.getBoundingClientRect();

// Only one floor shows at a time, so a frame in the background's colour covers the others.
const cover = svgElement("path", { id: "cover", "fill-rule": "evenodd" });
const beacons = [maze.start, ...maze.goals.slice(0, MOST_BEACONS)].map((cell, place) => {
  const beacon = svgElement("circle", { class: place ? "beacon to-goal" : "beacon" });
  placeDot(beacon, cell);
  return beacon;
});
picture.append(...beacons, cover);

/** The point of the maze that is under a point of the screen. */
function pointAt(clientX, clientY) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
  return [x, y];
}

/** Keep a range of this length within another, or centre it if it is the longer. */
function confined(middle, length, low, extent) {
  if (length >= extent) return low + extent / 2;
  return Math.min(Math.max(middle, low + length / 2), low + extent - length / 2);
}

function fittingScale() {
  const [, , width, height] = shownBox();
  const fit = (edge) => Math.min((screenBox.width - edge) / width, (screenBox.height - edge) / height);
  // Beacons at the corners need room.
  return Math.max(room * fit(0) < SMALLEST_DOT ? fit(2 * BEACON + 4) : fit(0), 1e-6);
}

function showView() {
  const [left, top, width, height] = shownBox();
  view.zoom = Math.max(1, Math.min(view.zoom, LARGEST_CELL / fittingScale()));
  view.scale = view.zoom * fittingScale();
  const [across, down] = [screenBox.width / view.scale, screenBox.height / view.scale];
  view.x = confined(view.x, across, left, width);
  view.y = confined(view.y, down, top, height);
  const seen = [view.x - across / 2, view.y - down / 2, across, down];
  if (picture.getAttribute("viewBox") === seen.join(" ")) return;
  picture.setAttribute("viewBox", seen.join(" "));

  const outline = ([x, y, w, h]) => `M${x} ${y}h${w}v${h}h${-w}z`;
  const all = [left0 - 1, top0 - 1, width0 + 2, height0 + 2];
  cover.setAttribute("d", view.floor === null ? "" : outline(all) + outline(shownBox()));
  walker.setAttribute("r", Math.max(0.72 * room, SMALLEST_DOT / view.scale));
  for (const beacon of beacons) beacon.setAttribute("r", BEACON / view.scale);
  board.classList.toggle("tiny", room * view.scale < SMALLEST_DOT);
  board.classList.toggle("roomy", view.scale >= SMALLEST_NAMED_CELL);
  byId("zoom-out").disabled = view.zoom === 1;
  byId("zoom-in").disabled = view.scale > LARGEST_CELL - 1;
  byId("all-floors").setAttribute("aria-pressed", view.floor === null);
  showRulers(seen);
}

/** Bring a cell into view, with some room around it. `floor` is the one to show, or null for all. */
function follow(cell, floor) {
  view.followed = cell;
  if (hasFloors && floor !== view.floor) {
    view.floor = floor;
    [view.x, view.y] = centre(cell);
    showView();
  }
  const [x, y] = centre(cell);
  const [across, down] = [screenBox.width, screenBox.height].map((length) => length / view.scale / 4);
  view.x = Math.min(Math.max(view.x, x - across), x + across);
  view.y = Math.min(Math.max(view.y, y - down), y + down);
  showView();
}

/** Move the picture by so many pixels. */
function pan(right, down) {
  view.x -= right / view.scale;
  view.y -= down / view.scale;
  showView();
}

/** Zoom, and keep a point of the maze where it is on the screen. */
function zoomAt(factor, [x, y]) {
  const zoom = Math.max(1, Math.min(view.zoom * factor, LARGEST_CELL / fittingScale()));
  view.x = x + ((view.x - x) * view.zoom) / zoom;
  view.y = y + ((view.y - y) * view.zoom) / zoom;
  view.zoom = zoom;
  showView();
}

function zoomBy(factor) {
  zoomAt(factor, centre(view.followed));
  follow(view.followed, view.floor);
}

// The numbers of rows and columns stand at the maze's edges, or at the view's if those are out of it.
const RULER_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10000, 100000];

function showRulers([left, top, width, height]) {
  const shown = maze.straightRows && (!hasFloors || view.floor !== null);
  const first = (view.floor ?? 0) * maze.rows * maze.cols;
  const [row1, col1] = [Math.min(1, maze.rows - 1) * maze.cols, Math.min(1, maze.cols - 1)];
  // Neighbours may lie in a zigzag, so the middle of two gives the line.
  const x = (col) => (centre(first + col)[0] + centre(first + row1 + col)[0]) / 2 - left;
  const y = (row) => (centre(first + row * maze.cols)[1] + centre(first + row * maze.cols + col1)[1]) / 2 - top;
  const [edgeX, edgeY] = shownBox();
  showRuler(byId("columns"), shown ? maze.cols : 0, x, width, "left");
  showRuler(byId("rows"), shown ? maze.rows : 0, y, height, "top");
  board.style.setProperty("--edge-x", `${Math.max(edgeX - left + 0.25, 0) * view.scale}px`);
  board.style.setProperty("--edge-y", `${Math.max(edgeY - top + (hasFloors ? 0 : 0.25), 0) * view.scale}px`);
}

function showRuler(ruler, count, placeOf, length, side) {
  const pitch = count > 1 ? ((placeOf(count - 1) - placeOf(0)) / (count - 1)) * view.scale : Infinity;
  const type = parseFloat(getComputedStyle(ruler).fontSize);
  const needed = type * (side === "top" ? 1.1 : 0.65 * `${count - 1}`.length + 0.3);
  const step = RULER_STEPS.find((step) => step * pitch >= needed) ?? count;
  const labels = [];
  for (let number = 0; number < count; number += step) {
    if (placeOf(number) < 0 || placeOf(number) > length) continue;
    const label = Object.assign(document.createElement("span"), { textContent: number });
    label.style[side] = `${placeOf(number) * view.scale}px`;
    labels.push(label);
  }
  ruler.replaceChildren(...labels);
}

/** Where rows bend, as in rings, each cell bears its own numbers. */
function nameCells() {
  const names = svgElement("g", { id: "names", transform: "scale(0.01)" });
  maze.outlines.forEach((outline, cell) => {
    if (!outline) return;
    const [x, y] = centre(cell);
    const name = names.appendChild(svgElement("text", { x: 100 * x, y: 100 * y + 9 }));
    name.textContent = nameOf(cell).replace(/[() ]/g, "");
  });
  floor.after(names);
}

if (!maze.straightRows && maze.outlines.filter(Boolean).length <= MOST_NAMED_CELLS) nameCells();

new ResizeObserver(() => {
  screenBox = picture.getBoundingClientRect();
  showView();
}).observe(picture.parentElement);

bind(byId("zoom-in"), ["+", "="], () => zoomBy(2));
bind(byId("zoom-out"), ["-"], () => zoomBy(1 / 2));
bind(byId("all-floors"), [], () => follow(view.followed, view.floor === null ? floorOf(view.followed) : null));
byId("all-floors").hidden = !hasFloors;
for (const [key, right, down] of [["Left", 1, 0], ["Right", -1, 0], ["Up", 0, 1], ["Down", 0, -1]]) {
  bind(null, [`Shift+Arrow${key}`], () => pan((right * screenBox.width) / 4, (down * screenBox.height) / 4));
}
