// The story so far, and what came of the last decision.

import { $, button, element, paragraphs } from "./dom.js";
import { LABELS } from "./labels.js";

const TOLD_LINES = 2; // of the mission's own text, which stay in view
const SHORT_RESULT = 6;
const ROUTINE = new Set([
  "round_began", "round_ended", "turn_began", "turn_ended", "zombies_phase_began", "survivor_moved", "noise_made",
  "xp_gained", "zombie_card_drawn", "zombies_activated", "zombies_moved", "zombies_spawned", "cards_moved",
]);
const STYLES = { survivor_wounded: "harm", survivor_died: "harm", player_died: "harm", round_began: "round" };

export function drawStory({ events, resultFrom }) {
  const told = events.filter(({ kind }) => kind === "told").slice(-TOLD_LINES);
  $("told").replaceChildren(...paragraphs(told.map(({ text }) => text), "told"));
  $("lines").replaceChildren(...events.map((event) => line("li", event)));
  $("story").scrollTop = 0; // which is its end
  drawResult(events.slice(resultFrom).filter(({ kind }) => kind !== "told" && kind !== "game_ended"), SHORT_RESULT);
}

const line = (tag, { kind, text }) => element(tag, STYLES[kind] ?? "", text);

// A long result leaves out routine lines first, and then those of later turns, such as a bot's.
// So it always shows the player's own rolls, and every wound and death.
function drawResult(events, most) {
  const nextTurn = events.findIndex(({ kind }) => kind === "turn_began");
  const later = nextTurn < 0 ? [] : events.slice(nextTurn).filter(({ kind }) => STYLES[kind] !== "harm");
  const spare = new Set([...events.filter(({ kind }) => ROUTINE.has(kind)), ...later]);
  const folded = new Set([...spare].slice(0, Math.max(events.length - most, 0)));
  const lines = events.filter((event) => !folded.has(event)).flatMap((event) => [line("span", event), " "]);
  if (folded.size) lines.push(button("more", "plain", () => drawResult(events, Infinity), LABELS.more(folded.size)));
  $("result").replaceChildren(...lines);
}
