// The buttons that answer the question, and the zones that they light.

import { zones } from "./board.js";
import { $, button, element, keepingFocus } from "./dom.js";
import { hold, isMeant } from "./guard.js";
import { LABELS } from "./labels.js";

const DECLINING = ["pass", "done"];

// A zone's walk takes the place of its move, since it is the cheapest way there.
export function choicesAt({ walks = [], choices }, zone) {
  const others = choices.filter(({ action }) => action.zone === zone && action.kind !== "move");
  return [...walks.filter((walk) => walk.zone === zone && choices.length), ...others];
}

// Shows all the choices, or only those for the zones that were picked on the board.
export function drawChoices(shown, play, picked = []) {
  const rank = ({ odds, action }) => (odds ? 0 : DECLINING.includes(action?.kind) ? 2 : 1);
  const offered = picked.flatMap((zone) => choicesAt(shown, zone));
  const choices = (offered.length ? offered : shown.choices).toSorted((a, b) => rank(a) - rank(b));
  const buttons = choices.map((choice) => choiceButton(shown, play, choice));
  const showAll = (event) => {
    if (!isMeant(event)) return;
    drawChoices(shown, play);
    hold("own change");
  };
  if (offered.length) buttons.push(button("all choices", "plain", showAll, LABELS.allChoices));
  keepingFocus(() => $("choices").replaceChildren(...buttons));
  if (offered.length) $("choices").scrollIntoView({ block: "nearest" });
  for (const zone of zones()) {
    const isTarget = zone.classList.toggle("target", choicesAt(shown, zone.dataset.zone).length > 0);
    zone.classList.toggle("picked", isTarget && picked.includes(zone.dataset.zone));
  }
}

function choiceButton({ setup }, play, { notation, text, action = {}, odds, note }) {
  const remark = odds?.text ?? note;
  const className = odds ? "wide" : DECLINING.includes(action.kind) ? "plain" : "";
  const node = button(notation, className, (event) => play(event, notation), text);
  if (remark) node.append(element("small", "odds", remark));
  node.dataset.action = notation;
  node.title = setup.glossary[action.weapon ?? action.item]?.text ?? "";
  return node;
}

// Marks the button, the card and the zone of one choice.
export function markChoice(shown, play, notation) {
  drawChoices(shown, play);
  const zone = shown.choices.find((choice) => choice.notation === notation)?.action.zone;
  const isMarked = ({ dataset }) => (dataset.action ?? dataset.plays) === notation || (zone && dataset.zone === zone);
  for (const node of document.querySelectorAll("[data-action], [data-plays], [data-zone]")) {
    node.classList.toggle("hinted", Boolean(isMarked(node)));
  }
  $("choices").querySelector(".hinted")?.scrollIntoView({ block: "nearest" });
}
