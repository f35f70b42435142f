// What a click on the board or on a survivor's card means.

import { zones } from "./board.js";
import { choicesAt, drawChoices } from "./choices.js";
import { inTurn } from "./connection.js";
import { $, showTip } from "./dom.js";
import { ask, asksForAction } from "./game.js";
import { isMeant } from "./guard.js";
import { LABELS } from "./labels.js";

export function listenToBoard(shown, play) {
  $("board").onclick = (event) => {
    const zone = event.target.closest("[data-zone]")?.dataset.zone;
    if (!zone || !isMeant(event)) return;
    const { door, survivor } = event.target.dataset;
    const answer = door ? opening(shown, door.split(" ")) : answerNaming(shown, survivor) ?? plainWalk(shown, zone);
    if (answer) play(event, answer.notation);
    else if (door) explainDoor(shown, play, door.split(" "));
    else explainZone(shown, play, zone);
  };
  $("team").onclick = (event) => {
    const name = !event.target.closest("button") && event.target.closest("[data-card]")?.dataset.card;
    if (answerNaming(shown, name)) play(event, answerNaming(shown, name).notation);
  };
}

// The answer that names a survivor, at a question such as "Who goes next?". Trading with one waits for its button.
function answerNaming(shown, name) {
  if (!name || asksForAction(shown)) return undefined;
  return shown.choices.find(({ action }) => (action.survivor ?? action.target) === name);
}

// The walk to a zone, if a click can mean nothing else and can be undone. Any other waits for its button.
function plainWalk(shown, zone) {
  const [walk, ...others] = choicesAt(shown, zone);
  if (!walk?.path || others.length || walk.path.cost > walk.notation.length) return undefined;
  const { zones, survivors, active } = shown.view;
  const meetsZombies = walk.path.zones.some((each) => Object.keys(zones[each]?.zombies ?? {}).length);
  const isLast = !Object.values(survivors).some((each) => each.status === "alive" && !each.activated && !each.companion);
  const hasBots = shown.setup.seats.some(({ bot }) => bot);
  const letsOthersPlay = walk.path.cost >= (survivors[active].actions_left ?? 0) && (isLast || hasBots);
  return meetsZombies || letsOthersPlay ? undefined : walk;
}

// The zone on the other side of a door, if the acting survivor stands at it.
function beyond(shown, between) {
  const here = asksForAction(shown) && shown.view.survivors[shown.view.active].zone;
  return between.includes(here) ? between.find((zone) => zone !== here) : null;
}

const opening = (shown, between) =>
  shown.choices.find(({ action }) => action.kind === "open" && action.zone === beyond(shown, between));

function explainDoor(shown, play, between) {
  drawChoices(shown, play, between);
  const zone = beyond(shown, between);
  if (!asksForAction(shown) || !shown.choices.length) $("notice").textContent = LABELS.notNow(shown.question ?? "");
  else if (!zone) $("notice").textContent = LABELS.farDoor(shown.setup.survivors[shown.view.active]);
  else inTurn(async () => showRefusals(await ask(shown, "explain", { action: `open ${zone}` })));
}

function explainZone(shown, play, zone) {
  drawChoices(shown, play, [zone]);
  const summary = zones().find(({ dataset }) => dataset.zone === zone).querySelector("title").textContent;
  inTurn(async () => {
    const explanation = await ask(shown, "explain", { zone });
    showTip(summary, ...explanation.contents.map(({ title, text }) => LABELS.named(title, text)));
    if (!choicesAt(shown, zone).length) showRefusals(explanation);
  });
}

function showRefusals({ refusals }) {
  $("notice").textContent = refusals.map(({ message }) => message).join("\n");
}
