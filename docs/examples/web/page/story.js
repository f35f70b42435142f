// The story so far, and what came of the last decision.

import { $, button, element, paragraphs } from "./dom.js";
import { LABELS } from "./labels.js";

const TOLD_LINES = 2; // of the mission's own text, which stay in view
const SHORT_RESULT = 6;
// Only these are left out of a long result, so a roll, a wound or a death never is.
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

function drawResult(events, most) {
  const routine = events.filter(({ kind }) => ROUTINE.has(kind));
  const folded = new Set(routine.slice(0, Math.max(events.length - most, 0)));
  const lines = events.filter((event) => !folded.has(event)).flatMap((event) => [line("span", event), " "]);
  if (folded.size) lines.push(button("more", "plain", () => drawResult(events, Infinity), LABELS.more(folded.size)));
  $("result").replaceChildren(...lines);
}
