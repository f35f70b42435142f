// Keeps a click from playing a choice that has only just come under the pointer.
// The session cannot tell such a click from a real one, since it carries the new revision.

import { $ } from "./dom.js";
import { LABELS } from "./labels.js";

const HOLD_MS = 700;
const SAME_PLACE = 24; // pixels between the two taps of a double tap

let cause = null; // why clicks are held: "request", "own change" or "other tab"
let timer = null;
let lastClick = { x: 0, y: 0 };

// Holds clicks until the next call or, after a change, for a moment. With null it lets them through.
export function hold(newCause) {
  cause = newCause;
  clearTimeout(timer);
  if (cause && cause !== "request") timer = setTimeout(hold, HOLD_MS, null);
  for (const part of document.querySelectorAll(".plays")) part.ariaDisabled = Boolean(cause);
}

// Whether the player has had time to see what another tab did.
export function wasSeen() {
  if (cause === "other tab") $("notice").textContent = LABELS.movedOn;
  return cause !== "other tab";
}

// Whether a click may play.
export const isMeant = (event) => wasSeen() && !cause && event.detail < 2;

// A player who turns to something else after their own move is not double-clicking, and need not wait.
function turnAway() {
  if (cause === "own change") hold(null);
}

function onPointer({ x, y }) {
  if (Math.hypot(x - lastClick.x, y - lastClick.y) > SAME_PLACE) turnAway();
}

addEventListener("click", ({ x, y }) => (lastClick = { x, y }));
addEventListener("pointermove", onPointer);
addEventListener("pointerdown", onPointer);
addEventListener("keydown", (event) => {
  if (event.key === "Tab") turnAway();
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});
