// The table of the card game: the seats, the horde, the hand and the supply. A card that can be chosen is lit.

import { $, button, element, paragraphs, showTip } from "./dom.js";
import { LABELS, seatName } from "./labels.js";

export function drawCards(shown, play) {
  const { view, setup, seat } = shown;
  const section = (title, note, cards) =>
    element("section", "", element("h2", "", title, element("small", "", note)), element("div", "row", ...cards));
  const faces = (place, names) => names.map((name, index) => face(shown, play, place, name, index));
  const needed = view.horde.length ? LABELS.needed(view.horde.reduce((a, b) => a + b), view.attrition) : "";
  const supply = Object.keys(view.supply).sort((a, b) => view.costs[a] - view.costs[b]);
  const total = view.prompt?.total === undefined ? "" : LABELS.total(view.prompt.total);
  const sections = [
    element("div", "row seats", ...view.players.map((player, each) => seatCard(shown, player, each))),
    section(LABELS.horde, needed, faces("horde", view.horde.map((level) => `zombie_${level}`))),
    seat !== null && section(LABELS.hand(setup.seats[seat].name), "", faces("hand", view.players[seat].hand)),
    view.mode && section(LABELS[view.mode](setup.seats[view.active].name), total, faces("played", view.played)),
    section(LABELS.supply, "", faces("supply", supply)),
    element("p", "", LABELS.zombieDeck(view.zombie_deck, view.zombie_discards)),
  ];
  $("cards").replaceChildren(...sections.filter(Boolean));
}

function choiceFor({ choices }, place, name) {
  const placeOf = ({ kind, source }) => source ?? { buy: "supply", steal: "discard", deal: "deck" }[kind] ?? "hand";
  return choices.find(({ action }) => placeOf(action) === place && (action.card ?? `zombie_${action.level}`) === name);
}

function face(shown, play, place, name, index) {
  const { title, text, brief } = shown.setup.glossary[name];
  const choice = choiceFor(shown, place, name);
  const onclick = choice ? (event) => play(event, choice.notation) : () => showTip(title, text);
  const level = name.match(/^zombie_(\d+)$/)?.[1];
  const classes = `card ${level ? "zombie" : ""} ${choice ? "target" : ""}`;
  const summary = element("small", "", level ? LABELS.attrition(shown.view.attritions[level]) : brief ?? text);
  const node = button(`${place} ${name} ${index}`, classes, onclick, element("b", "", title), summary);
  if (place === "supply") node.append(element("small", "facts", LABELS.pile(shown.view.costs[name], shown.view.supply[name])));
  Object.assign(node.dataset, { place, name }, choice && { plays: choice.notation });
  node.title = choice?.text ?? text;
  return node;
}

function seatCard({ view, setup }, player, seat) {
  const { status, hand, known, threats, cards_owned, hand_size, deck_size, discards } = player;
  const discarded = Object.values(discards).reduce((a, b) => a + b, 0);
  const facts = status === "zombie"
    ? [LABELS.eaten, LABELS.inHand(hand_size)]
    : [LABELS.counts(cards_owned, hand_size, deck_size, discarded)];
  if (!hand && known.length) facts.push(LABELS.known(known.map((name) => setup.glossary[name].title)));
  if (threats.length) facts.push(LABELS.threats(threats));
  if (player.must_discard) facts.push(LABELS.mustDiscard);
  const classes = `${status === "zombie" ? "red" : "blue"} ${seat === view.active ? "active" : ""}`;
  return element("article", classes, element("h2", "", seatName(setup.seats[seat])), ...paragraphs(facts));
}
