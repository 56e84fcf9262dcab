// Keys. One is known by its place on the keyboard, so that any layout works, or by what it types.

const keyActions = new Map();

function bind(button, keys, action) {
  button?.addEventListener("click", action);
  for (const key of keys) keyActions.set(key, action);
}

// A control that was reached by Tab keeps its own keys. One that was clicked gives them back.
let tabbing = false;
document.addEventListener("pointerdown", () => (tabbing = false));
document.addEventListener("pointerup", ({ target }) => {
  if (target.closest("button, input")) setTimeout(() => document.activeElement.blur());
});

function belongsToControl({ target, key }) {
  if (target.matches("button")) return key === " " || key === "Enter";
  const hasOwnKeys = target.matches("input") || (tabbing && target.matches("select"));
  return hasOwnKeys && /^(Arrow|Home|End|Page|Enter| )/.test(key);
}

document.addEventListener("keydown", (event) => {
  tabbing ||= event.key === "Tab";
  if (event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
  const names = [event.shiftKey && `Shift+${event.code}`, event.code, event.key.toLowerCase()];
  const action = names.map((name) => keyActions.get(name)).find(Boolean);
  if (!action) return;
  event.preventDefault();
  // Firefox changes a menu's choice in spite of `preventDefault`, unless the menu is disabled.
  if (event.target.matches("select")) releaseMenu(event.target);
  action();
});

function releaseMenu(menu) {
  menu.blur();
  menu.disabled = true;
  setTimeout(() => (menu.disabled = false));
}
