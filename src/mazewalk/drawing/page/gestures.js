// Fingers and the mouse on the maze.
// A press on the dot drags it, and a press that stays put is a tap. Any other press moves a zoomed
// view, or else is a swipe. Two fingers move and zoom the view.

const SWIPE = 28; // Pixels for each step.
const TREMOR = 10; // A finger that moves fewer pixels than this has stayed put.
const STICKINESS = 0.4; // How much nearer to a dragging finger the next cell must be, in cells.

const pointers = new Map(); // Where each one that is down was last seen.
let gesture = null;

/**
 * Step towards a point while that brings the dot nearer by more than `margin`.
 * Return whether it left through a wrapped rim, after which the point is behind it.
 */
function walkToward([x, y], margin) {
  for (;;) {
    const [x0, y0] = centre(here());
    const gain = (cell) => {
      const [dx, dy] = stride(here(), cell);
      return Math.hypot(x - x0, y - y0) - Math.hypot(x - x0 - dx, y - y0 - dy);
    };
    const best = waysOut().sort((a, b) => gain(b) - gain(a))[0];
    if (best === undefined || gain(best) <= margin) return false;
    const [dx, dy] = stride(here(), best);
    walked.push(best);
    if (Math.hypot(x0 + dx - centre(best)[0], y0 + dy - centre(best)[1]) > 0.5) return true;
  }
}

function distanceToDot(point) {
  const [x, y] = centre(here());
  return Math.hypot(point[0] - x, point[1] - y);
}

function tap(point) {
  if (hasFloors && distanceToDot(point) < 0.5) return takeStairs();
  const [left, top, width, height] = hasFloors ? maze.floors[floorOf(here())] : shownBox();
  const onThisFloor = point[0] > left && point[0] < left + width && point[1] > top && point[1] < top + height;
  if (onThisFloor || !hasFloors) walkToward(point, 1e-6);
  showWalk();
}

function drag(point) {
  const margin = Math.min(Math.max(STICKINESS, TREMOR / view.scale), 0.7);
  if (walkToward(point, margin)) gesture.kind = "spent";
  showWalk(true);
}

function swipe(event) {
  const [x, y] = [event.clientX - gesture.x, event.clientY - gesture.y];
  if (Math.hypot(x, y) < SWIPE) return;
  Object.assign(gesture, { x: event.clientX, y: event.clientY, stepped: true });
  stepTo(wayToward(x, y));
}

function pinch(before, after, other) {
  const spread = (finger) => Math.max(Math.hypot(finger.x - other.x, finger.y - other.y), 1);
  pan((after.x - before.x) / 2, (after.y - before.y) / 2);
  zoomAt(spread(after) / spread(before), pointAt((after.x + other.x) / 2, (after.y + other.y) / 2));
}

picture.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  if (event.isPrimary) pointers.clear();
  const [x, y] = [event.clientX, event.clientY];
  pointers.set(event.pointerId, { x, y });
  picture.setPointerCapture(event.pointerId);
  const onDot = distanceToDot(pointAt(x, y)) < Math.max(0.5, SWIPE / 2 / view.scale);
  const kind = pointers.size > 1 ? "pinch" : onDot ? "drag" : view.zoom > 1 ? "pan" : "swipe";
  gesture = { kind, x, y, moved: pointers.size > 1, stepped: false };
});

picture.addEventListener("pointermove", (event) => {
  const [before, after] = [pointers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
  if (!before) return;
  gesture.moved ||= Math.hypot(after.x - gesture.x, after.y - gesture.y) >= TREMOR;
  if (!gesture.moved) return;
  pointers.set(event.pointerId, after);
  const other = [...pointers.values()].find((finger) => finger !== after);
  if (gesture.kind === "drag") drag(pointAt(after.x, after.y));
  else if (gesture.kind === "swipe") swipe(event);
  else if (gesture.kind === "pinch" && other) pinch(before, after, other);
  else if (gesture.kind !== "spent") pan(after.x - before.x, after.y - before.y);
});

picture.addEventListener("pointerup", (event) => {
  if (!pointers.delete(event.pointerId)) return;
  const { kind, moved, stepped } = gesture;
  // A swipe too short for a step was meant as a tap.
  if (!moved || (kind === "swipe" && !stepped)) tap(pointAt(event.clientX, event.clientY));
  else if (kind === "drag" || kind === "spent") showWalk();
});

picture.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));

picture.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 40 : 1);
    zoomAt(2 ** (-pixels / 300), pointAt(event.clientX, event.clientY));
  },
  { passive: false },
);
