// Replaying a recorded search. Nothing here searches: a step only says what happens to which cell.

const { ADD, REMOVE, MOVE, FILL } = maze.events;
const CONTAINERS = {
  stack: { name: "Stack", hint: "Top first", legend: "on the stack", add: "Push", remove: "Pop" },
  queue: { name: "Queue", hint: "Front first", legend: "in the queue", add: "Enqueue", remove: "Dequeue" },
  heap: { name: "Heap", hint: "Next out first", legend: "in the heap", add: "Insert", remove: "Take out" },
  "": { name: "No stack", hint: "A walker keeps no list of cells.", legend: "" },
};
const MOST_LISTED = 200;
const SECONDS = 25; // The length of a long replay at normal speed.
const SLOWEST = 5; // Steps a second.

/** The state of one search after `position` of its steps. */
class Replay {
  constructor(search) {
    this.search = search;
    this.length = search.steps.length / 3;
    this.leavesAt = new Int32Array(maze.outlines.length).fill(this.length);
    for (let position = 0; position < this.length; position++) {
      const [event, cell] = this.stepAt(position);
      if (event === REMOVE) this.leavesAt[cell] = position;
    }
    this.rewind();
  }

  /** The event, its cell, and the cell from which that is reached. */
  stepAt(position) {
    const [steps, at] = [this.search.steps, 3 * position];
    return [steps[at], steps[at + 1], steps[at + 1] + steps[at + 2]];
  }

  rewind() {
    this.position = 0;
    this.current = null;
    this.waiting = new Set(); // In the order of arrival.
    this.shades = new Uint8Array(maze.outlines.length);
    this.parents = new Int32Array(maze.outlines.length);
  }

  seek(position) {
    if (position < this.position) this.rewind();
    while (this.position < Math.min(position, this.length)) {
      this.apply(...this.stepAt(this.position++));
    }
  }

  apply(event, cell, other) {
    if (this.shades[cell] === UNSEEN) this.parents[cell] = other;
    this.current = cell;
    if (event === ADD) {
      this.waiting.add(cell);
      this.shades[cell] = ACTIVE;
      if (this.search.container !== "stack") this.current = other;
    } else if (event === REMOVE) {
      this.waiting.delete(cell);
      this.shades[cell] = DONE;
      if (this.search.container === "stack") this.current = this.waiting.size ? this.parents[cell] : null;
    } else if (event === MOVE) {
      this.shades[cell] = this.shades[other] = DONE;
    } else if (event === FILL) {
      this.shades[cell] = FILLED;
    }
  }

  get finished() {
    return this.position === this.length;
  }

  /** The waiting cells, the next to leave first. */
  listed() {
    const cells = [...this.waiting];
    if (this.search.container === "stack") return cells.reverse();
    return cells.sort((a, b) => this.leavesAt[a] - this.leavesAt[b]);
  }

  /** The route at the end. Before that, the way back of a search that follows one path. */
  line() {
    if (this.finished) return this.search.route ?? [];
    if (this.current === null || ["queue", "heap"].includes(this.search.container)) return [];
    const cells = [this.current];
    while (cells.at(-1) !== maze.start) cells.push(this.parents[cells.at(-1)]);
    return cells;
  }

  /** What the last step did, in words. */
  story() {
    const { route, reason, summary, container } = this.search;
    const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
    if (this.finished && !route) return sentence(reason);
    if (this.finished) {
      const visited = this.shades.reduce((sum, shade) => sum + (shade !== UNSEEN), 0);
      return `Found a route of ${counted(route.length, "cell")}, after looking at ${counted(visited, "cell")}.`;
    }
    if (this.position === 0) return `${sentence(summary)} Press Play or Step.`;
    const [event, cell, other] = this.stepAt(this.position - 1);
    const [{ add, remove }, name] = [CONTAINERS[container], nameOf(cell)];
    if (event === MOVE) return `Walk from ${nameOf(other)} to ${name}.`;
    if (event === FILL) return `Fill in ${name}, a dead end.`;
    if (event === ADD && cell === other) return `${add} the start, ${name}.`;
    if (event === ADD) return `${add} ${name}, a neighbour of ${nameOf(other)}.`;
    if (container === "stack") return `${remove} ${name}: it has no new neighbour.`;
    return `${remove} ${name} and look around it.`;
  }
}

let replay;
let frameRequest = null;

function listItem(text, className = "") {
  return Object.assign(document.createElement("li"), { textContent: text, className });
}

function showSearch() {
  const { position, length, current, finished } = replay;
  paintFloor(replay.shades);
  lead.setAttribute("d", lineThrough(replay.line()));
  cursor.style.display = current === null || finished ? "none" : "";
  if (current !== null) {
    placeDot(cursor, current);
    follow(current, null); // A search jumps between floors, so all of them show.
  }

  const cells = replay.listed();
  const items = cells.slice(0, MOST_LISTED).map((cell) => listItem(nameOf(cell)));
  if (cells.length > MOST_LISTED) items.push(listItem(`${cells.length - MOST_LISTED} more`, "more"));
  byId("waiting").replaceChildren(...items);
  byId("container-size").textContent = replay.search.container ? cells.length : "";

  byId("search-status").textContent = replay.story();
  byId("count").textContent = `${position} / ${length}`;
  byId("progress").value = position;
  byId("back").disabled = byId("reset").disabled = position === 0;
  byId("step").disabled = finished;
}

function setPlaying(playing) {
  cancelAnimationFrame(frameRequest);
  frameRequest = null;
  byId("play").textContent = playing ? "Pause" : "Play";
  // A screen reader could not keep up with a replay.
  byId("search-status").setAttribute("aria-live", playing ? "off" : "polite");
  if (!playing) return;
  if (replay.finished) replay.seek(0);
  let [due, before] = [replay.position + 1, null];
  const advance = (now) => {
    const seconds = Math.min((now - (before ?? now)) / 1000, 0.5); // A hidden tab loses no steps.
    before = now;
    due += seconds * Math.max(SLOWEST, replay.length / SECONDS) * byId("speed").value;
    if (Math.floor(due) > replay.position) {
      replay.seek(Math.floor(due));
      showSearch();
    }
    if (replay.finished) setPlaying(false);
    else frameRequest = requestAnimationFrame(advance);
  };
  frameRequest = requestAnimationFrame(advance);
}

function goTo(position) {
  setPlaying(false);
  replay.seek(position);
  showSearch();
}

function choose(search) {
  const { name, hint, legend } = CONTAINERS[search.container];
  replay = new Replay(search);
  for (const other of maze.searches) other.button.setAttribute("aria-pressed", other === search);
  byId("container-name").textContent = name;
  byId("container-hint").textContent = hint;
  Object.assign(document.querySelector("#legend .active"), { textContent: legend, hidden: !legend });
  document.querySelector("#legend .filled").hidden = search.steps[0] !== FILL;
  byId("progress").max = replay.length;
  goTo(0);
}

for (const search of maze.searches) {
  search.button = byId("methods").appendChild(document.createElement("button"));
  search.button.textContent = search.label;
  bind(search.button, [], () => choose(search));
}
bind(byId("play"), [" "], () => setPlaying(frameRequest === null));
bind(byId("step"), ["Period", "."], () => goTo(replay.position + 1));
bind(byId("back"), ["Comma", ","], () => goTo(replay.position - 1));
bind(byId("reset"), [], () => goTo(0));
byId("progress").addEventListener("input", (event) => goTo(Number(event.target.value)));
// After Back, a browser may put the slider where it was, though the replay has begun anew.
window.addEventListener("pageshow", () => setTimeout(() => (byId("progress").value = replay.position)));
choose(maze.searches.find((search) => search.method === maze.chosen));
