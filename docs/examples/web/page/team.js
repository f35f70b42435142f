// The survivors' cards.

import { $, button, element, showTip } from "./dom.js";
import { ownSeats } from "./game.js";
import { LABELS, seatName } from "./labels.js";

export function drawTeam(shown, replace) {
  const joined = Object.entries(shown.view.survivors ?? {}).filter(([, { status }]) => status !== "waiting");
  $("team").replaceChildren(...joined.map(([name, survivor]) => survivorCard(shown, name, survivor)));
  $("replacements").replaceChildren(...vacancies(shown).map((death) => replacement(shown, death, replace)));
}

// The deaths that this screen may still make up for, each with the seat that asks. A bot's are anybody's.
function vacancies(shown) {
  const { events, view, setup, outcome, unused_survivors } = shown;
  const seats = ownSeats(shown);
  if (outcome || !unused_survivors?.length || !seats.length) return [];
  let deaths = [];
  for (const [place, { kind, survivor, player }] of events.entries()) {
    const card = view.survivors[survivor];
    if (kind === "survivor_died" && card.status === "dead" && !card.companion) deaths.push({ dead: survivor, owner: card.player });
    if (kind !== "survivor_joined" || events[place - 1]?.kind !== "edited") continue;
    const filled = deaths.find(({ owner }) => owner === player);
    deaths = deaths.filter((death) => death !== filled);
  }
  return deaths
    .map(({ dead, owner }) => ({ dead, seat: setup.seats[owner].bot ? seats[0] : owner }))
    .filter(({ seat }) => seats.includes(seat));
}

function replacement({ setup, unused_survivors }, { dead, seat }, replace) {
  const offers = unused_survivors.map((survivor) =>
    button(`${dead} ${survivor}`, "plain", (event) => replace(event, { seat, dead, survivor }), setup.survivors[survivor]));
  return element("details", "", element("summary", "", LABELS.replace(setup.survivors[dead])), ...offers);
}

function survivorCard({ view, setup, attacks }, name, survivor) {
  const { xp, zone, status, seat, car, level, activated, player, health, wounds = 0 } = survivor;
  const entry = (name) => ({ name, title: name, text: "", ...setup.glossary[name] });
  const cards = (names, empty = []) => names.map((card, place) => {
    const isEmpty = names.indexOf(card) + empty.filter((each) => each === card).length > place;
    return { ...entry(card), isEmpty };
  });
  const chips = (things, className) => things.map((thing) => chip(name, thing, className));
  const ways = attacks[name]?.length ? [{ title: LABELS.attacks, text: attacks[name].map(({ text }) => text).join("\n") }] : [];
  const facts = [LABELS.xp(xp ?? 0), zone ?? LABELS[status], ...(seat ? [`${entry(car).title} (${LABELS[seat]})`] : [])];
  const hearts = element("span", "health", "♥".repeat(Math.max(health - wounds, 0)) + "♡".repeat(Math.min(wounds, health)));
  const owner = setup.seats.length > 1 ? [element("small", "", seatName(setup.seats[player ?? 0]))] : [];
  const card = element(
    "article",
    `${level} ${status} ${name === view.active ? "active" : activated ? "done" : ""}`,
    element("h2", "", setup.survivors[name] ?? name, ...owner),
    element("p", "", hearts, " ", facts.join(" · ")),
    element(
      "p", "",
      ...chips(cards(survivor.hands, survivor.empty_in_hands), "held"),
      ...chips(cards(survivor.reserve, survivor.empty_in_reserve), ""),
    ),
    element("p", "", ...chips([...survivor.skills.map(entry), ...ways], "skill")),
  );
  card.dataset.card = name;
  return card;
}

// A button, since a finger and a keyboard cannot hover over a title.
function chip(owner, { name, title, text, isEmpty }, className) {
  const classes = `chip ${className} ${name === "wounded" ? "wounded" : ""}`;
  const node = button(`${owner} ${title}`, classes, () => showTip(title, text), isEmpty ? LABELS.empty(title) : title);
  node.title = text;
  return node;
}
