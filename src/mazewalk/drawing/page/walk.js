// Walking the maze by keys and buttons.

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

let walked = [maze.start]; // Every cell stepped on, in order.
const here = () => walked.at(-1);
const givenUp = []; // The walks that Restart ended, so that Undo can bring them back.
const arrived = () => goals.has(here()) && isOpen(here());
const allWaysOut = () => (arrived() ? [] : maze.steps[here()].map((step) => here() + step));
const waysOut = () => allWaysOut().filter((cell) => floorOf(cell) === floorOf(here()));
const stairs = (way) => allWaysOut().find((cell) => floorOf(cell) === floorOf(here()) + way);

/** The cells from which a goal can be reached. With one-way passages, a walk can leave them. */
const hopeful = (() => {
  const entrances = maze.steps.map(() => []);
  maze.steps.forEach((steps, cell) => steps.forEach((step) => entrances[cell + step].push(cell)));
  const cells = new Set(maze.goals.filter(isOpen));
  for (const cell of cells) entrances[cell].forEach((before) => cells.add(before));
  return cells;
})();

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

/** The walk as a thread that is wound up again on the way back. */
function thread() {
  const cells = [];
  for (const cell of walked) {
    if (cells.at(-2) === cell) cells.pop();
    else cells.push(cell);
  }
  return cells;
}

function costOf(cells) {
  const length = (cell, i) => (maze.diagonal ? Math.hypot(...stride(cells[i], cell)) : 1);
  const cost = cells.slice(1).reduce((sum, cell, i) => sum + maze.costs[cell] * length(cell, i), 0);
  return cost.toLocaleString("en", { maximumSignificantDigits: 6 });
}

function walkStatus() {
  const moves = counted(walked.length - 1, "move");
  const [place, star] = [nameOf(here()), goals.size > 1 ? "a star" : "the star"];
  if (arrived()) {
    const won = `You reached the goal in ${moves}`;
    if (maze.costs) return `${won}, at a cost of ${costOf(walked)}! The cheapest route costs ${costOf(maze.best)}.`;
    return `${won}! The ${maze.diagonal ? "cheapest" : "shortest"} route takes ${counted(maze.best.length - 1, "move")}.`;
  }
  const where = walked.length > 1 ? `You are at ${place} after ${moves}` : `You are the dot at ${place}`;
  if (!allWaysOut().length && walked.length > 1) return `${where}, with no way out.`;
  if (!hopeful.has(maze.start)) return `${where}. This maze has no path to ${star}.`;
  if (!hopeful.has(here())) return `${where}. No path leads from here to ${star}: undo, or restart.`;
  return walked.length > 1 ? `${where}.` : `${where}. Find ${star}.`;
}

/** Show the walk. The view holds still if asked, as it must under a finger that drags the dot. */
function showWalk(holdStill = false) {
  placeDot(walker, here());
  placeDot(beacons[0], here());
  trail.setAttribute("d", lineThrough(thread()));
  const status = byId("walk-status");
  status.textContent = walkStatus();
  status.classList.toggle("won", arrived());
  if (arrived()) status.scrollIntoView({ block: "nearest" });
  byId("restart").disabled = walked.length === 1;
  byId("undo").disabled = walked.length === 1 && !givenUp.length;
  for (const [direction, cell] of waysByDirection()) {
    direction.button.classList.toggle("blocked", cell === undefined);
  }
  byId("upstairs").classList.toggle("blocked", stairs(1) === undefined);
  byId("downstairs").classList.toggle("blocked", stairs(-1) === undefined);
  if (!holdStill) follow(here(), floorOf(here()));
}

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

function takeStairs() {
  stepTo(stairs(1) ?? stairs(-1));
}

function undo() {
  if (walked.length > 1) walked.pop();
  else walked = givenUp.pop() ?? walked;
  showWalk();
}

function restart() {
  if (walked.length > 1) givenUp.push(walked);
  walked = [maze.start];
  showWalk();
}

bind(byId("undo"), ["KeyU", "u", "backspace"], undo);
bind(byId("restart"), ["Shift+KeyR"], restart); // With Shift, as R lies beside a key that moves.
if (hasFloors) {
  bind(byId("upstairs"), ["PageUp"], () => stepTo(stairs(1)));
  bind(byId("downstairs"), ["PageDown"], () => stepTo(stairs(-1)));
  bind(null, ["enter"], takeStairs);
}
byId("stairs").hidden = byId("stairs-help").hidden = !hasFloors;
byId("slant-help").hidden = maze.fourWays;
showWalk();
