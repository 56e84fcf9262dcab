// Walking the maze by keys, buttons, taps, swipes and drags.

const DIRECTIONS = [
  { name: "up", x: 0, y: -1, keys: ["arrowup", "KeyW", "8"] },
  { name: "right", x: 1, y: 0, keys: ["arrowright", "KeyD", "6"] },
  { name: "down", x: 0, y: 1, keys: ["arrowdown", "KeyS", "KeyX", "2"] },
  { name: "left", x: -1, y: 0, keys: ["arrowleft", "KeyA", "4"] },
  { name: "up right", x: 1, y: -1, keys: ["pageup", "KeyE", "9"] },
  { name: "down right", x: 1, y: 1, keys: ["pagedown", "KeyC", "3"] },
  { name: "down left", x: -1, y: 1, keys: ["end", "KeyZ", "1"] },
  { name: "up left", x: -1, y: -1, keys: ["home", "KeyQ", "7"] },
].slice(0, maze.fourWays ? 4 : 8);
const CLOSE_ENOUGH = Math.cos((50 * Math.PI) / 180);
const SWIPE = 28; // Pixels for each step.

let walked = [maze.start]; // Every cell stepped on, in order.
const here = () => walked.at(-1);
const arrived = () => goals.has(here()) && maze.outlines[here()] !== "";
const waysOut = () => (arrived() ? [] : maze.steps[here()].map((step) => here() + step));

/** The cosine of the angle between a vector and the step to a cell. */
function alignment(cell, x, y) {
  const [dx, dy] = stride(here(), cell);
  return (dx * x + dy * y) / Math.hypot(dx, dy) / Math.hypot(x, y);
}

/** The open way that best follows a vector, if any is close enough. */
function wayToward(x, y) {
  const close = waysOut().filter((cell) => alignment(cell, x, y) > CLOSE_ENOUGH);
  return close.sort((a, b) => alignment(b, x, y) - alignment(a, x, y))[0];
}

/** Where each direction leads. Every open way gets a direction of its own, whatever the shape. */
function waysByDirection() {
  const ways = new Map();
  const pairs = DIRECTIONS.flatMap((direction) =>
    waysOut().map((cell) => ({ direction, cell, fit: alignment(cell, direction.x, direction.y) })),
  );
  for (const { direction, cell } of pairs.sort((a, b) => b.fit - a.fit)) {
    if (!ways.has(direction) && ![...ways.values()].includes(cell)) ways.set(direction, cell);
  }
  for (const direction of DIRECTIONS) {
    if (!ways.has(direction)) ways.set(direction, wayToward(direction.x, direction.y));
  }
  return ways;
}

function stepTo(cell) {
  if (cell === undefined) return;
  walked.push(cell);
  showWalk();
}

/** Head straight for the pointer, until a wall is in the way. */
function walkToward(pointer) {
  const toMaze = picture.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(pointer.clientX, pointer.clientY).matrixTransform(toMaze);
  const distance = (cell) => Math.hypot(x - centre(cell)[0], y - centre(cell)[1]);
  for (;;) {
    const nearer = waysOut().filter((cell) => distance(cell) < distance(here()));
    if (!nearer.length) break;
    walked.push(nearer.sort((a, b) => distance(a) - distance(b))[0]);
  }
  showWalk();
}

/** The walk as a thread that is wound up again on the way back. */
function thread() {
  const cells = [];
  for (const cell of walked) {
    if (cells.at(-2) === cell) cells.pop();
    else cells.push(cell);
  }
  return cells;
}

function walkStatus() {
  const moves = counted(walked.length - 1, "move");
  if (arrived()) {
    const best = counted(maze.searches[0].route.length - 1, "move");
    const kind = maze.diagonal ? "cheapest" : "shortest";
    return `You reached the goal in ${moves}! The ${kind} route takes ${best}.`;
  }
  if (!waysOut().length) return `You are at ${nameOf(here())} after ${moves}, with no way out.`;
  if (walked.length > 1) return `You are at ${nameOf(here())} after ${moves}.`;
  return `You are the dot at ${nameOf(here())}. Find ${goals.size > 1 ? "a" : "the"} star.`;
}

function showWalk() {
  placeDot(walker, here());
  trail.setAttribute("d", lineThrough(thread()));
  byId("walk-status").textContent = walkStatus();
  byId("walk-status").classList.toggle("won", arrived());
  byId("undo").disabled = byId("restart").disabled = walked.length === 1;
  for (const [direction, cell] of waysByDirection()) {
    direction.button.classList.toggle("blocked", cell === undefined);
  }
  // A view that scrolled under a dragging finger would pull the walker on by itself.
  if (!gesture?.drags) follow(here());
}

// A press on the walker drags it. Elsewhere, a press that moves is a swipe, and any other a tap.

let gesture = null;

picture.addEventListener("pointerdown", (event) => {
  gesture = null;
  if (!event.isPrimary || event.button !== 0) return;
  const dot = new DOMPoint(...centre(here())).matrixTransform(picture.getScreenCTM());
  const [x, y] = [event.clientX, event.clientY];
  const drags = Math.hypot(x - dot.x, y - dot.y) < Math.max(cellPixels() / 2, SWIPE / 2);
  gesture = { x, y, drags, swiped: false };
  picture.setPointerCapture(event.pointerId);
});

picture.addEventListener("pointermove", (event) => {
  if (!gesture) return;
  if (gesture.drags) return walkToward(event);
  const [x, y] = [event.clientX - gesture.x, event.clientY - gesture.y];
  if (Math.hypot(x, y) < SWIPE) return;
  Object.assign(gesture, { x: event.clientX, y: event.clientY, swiped: true });
  stepTo(wayToward(x, y));
});

picture.addEventListener("pointerup", (event) => {
  const ended = gesture;
  gesture = null;
  if (ended && !ended.swiped) walkToward(event);
});

picture.addEventListener("pointercancel", () => (gesture = null));

for (const direction of DIRECTIONS) {
  const button = byId("pad").appendChild(document.createElement("button"));
  const arrow = button.appendChild(document.createElement("span"));
  // One arrow, turned, because phones draw the slanting ones as emoji.
  arrow.textContent = "→";
  arrow.style.rotate = `${Math.atan2(direction.y, direction.x)}rad`;
  button.setAttribute("aria-label", `Go ${direction.name}`);
  button.style.gridArea = `${direction.y + 2} / ${direction.x + 2}`;
  direction.button = button;
  bind(button, direction.keys, () => stepTo(waysByDirection().get(direction)));
}

function keepMoves(count) {
  walked = walked.slice(0, Math.max(count, 0) + 1);
  showWalk();
}

bind(byId("undo"), ["u", "backspace"], () => keepMoves(walked.length - 2));
bind(byId("restart"), ["r"], () => keepMoves(0));
byId("slant-help").hidden = maze.fourWays;
showWalk();
