// The survivors' cards.

import { $, button, element, paragraphs } from "./dom.js";
import { LABELS } from "./labels.js";

export function drawTeam({ team, view }) {
  const joined = team.filter(({ name }) => view.survivors[name].status !== "waiting");
  $("team").replaceChildren(...joined.map((words) => survivorCard(words, view)));
}

function survivorCard(words, view) {
  const { xp, zone, status, seat, level, activated } = view.survivors[words.name];
  const facts = [LABELS.xp(xp), zone ?? LABELS[status], ...(seat ? [`${words.car} (${LABELS[seat]})`] : [])];
  const chips = (things, className) => things.map((thing) => chip(words.name, thing, className));
  const attacks = words.attacks.length ? [{ title: LABELS.attacks, meaning: words.attacks.join("\n") }] : [];
  const card = element(
    "article",
    `${level} ${status} ${words.name === view.active ? "active" : activated ? "done" : ""}`,
    element("h2", "", words.title),
    element("p", "", facts.join(" · ")),
    element("p", "", ...chips(words.hands, "held"), ...chips(words.reserve, "")),
    element("p", "", ...chips([...words.skills, ...attacks], "skill")),
  );
  card.dataset.card = words.name;
  return card;
}

// A button, since a finger and a keyboard cannot hover over a title.
function chip(owner, { name, title, meaning, empty }, className) {
  const explain = () => $("tip").replaceChildren(element("b", "", title), ...paragraphs([meaning]));
  const classes = `chip ${className} ${name === "wounded" ? "wounded" : ""}`;
  const node = button(`${owner} ${title}`, classes, explain, empty ? LABELS.empty(title) : title);
  node.title = meaning;
  return node;
}
