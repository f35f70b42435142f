// The form for a new game: which one, who plays, and with which survivors. For a saved game it asks only who plays.

import { call, inTurn } from "./connection.js";
import { $, element } from "./dom.js";
import { LABELS } from "./labels.js";

const FIRST_MISSION = "first_steps";
const CARD_GAME = "eaten";

let missions = [];
let chosenPlayers = ""; // so that a look at a game for two or more does not leave a bot in the next
let saved = null; // the text of a file, and its number of players

const option = (value, text) => Object.assign(element("option", "", text), { value });
const range = (length) => Array.from({ length }, (_, place) => place);
const seatChoices = () => [...$("seats").querySelectorAll("select")];

// A list keeps what was chosen in it, if that is still there.
function fill(list, entries, fallback) {
  const chosen = list.value || fallback;
  list.replaceChildren(...entries);
  if ([...list.options].some(({ value }) => value === chosen)) list.value = chosen;
  return list;
}

export async function openSetup(shown, save) {
  saved = save && { save, players: shown.setup.seats.length };
  await drawSetup();
  $("cancel").hidden = !shown || Boolean(saved); // A saved game has already taken the other's place.
  $("setup-warning").hidden = !shown || Boolean(shown.outcome || saved);
  $("setup").showModal();
}

export async function drawSetup() {
  $("setup").classList.toggle("resuming", Boolean(saved));
  $("setup-title").textContent = saved ? LABELS.whoPlays : LABELS.newGame;
  if (saved) return drawKinds(saved.players);
  ({ missions } = await call("missions"));
  const groups = new Map([LABELS.toLearn, LABELS.cardGame].map((label) => [label, []]));
  for (const { name, title, source, difficulty } of missions) {
    const teaches = difficulty === "tutorial" || name === FIRST_MISSION || name === "tutorial";
    const group = name === CARD_GAME ? LABELS.cardGame : teaches ? LABELS.toLearn : source || LABELS.otherMissions;
    const note = teaches ? source : LABELS[difficulty] ?? difficulty; // Two missions are called Tutorial.
    const entry = option(name, note ? `${title} · ${note}` : title);
    groups.set(group, [...(groups.get(group) ?? []), entry]);
  }
  const lists = [...groups].map(([label, entries]) => Object.assign(element("optgroup", "", ...entries), { label }));
  fill($("mission"), lists, FIRST_MISSION);
  await drawSeats();
}

async function drawSeats() {
  const { name, briefing, min_players, max_players } = missions.find(({ name }) => name === $("mission").value);
  $("setup-briefing").textContent = briefing;
  const counts = range(max_players + 1).slice(min_players);
  $("players").value = "";
  const players = Number(fill($("players"), counts.map((count) => option(count, count)), chosenPlayers).value);
  drawKinds(players);
  fill($("first-player"), [option("", LABELS.byTheRules), ...range(players).map((seat) => option(seat, LABELS.player(seat)))]);
  $("first-player").parentElement.hidden = players < 2;
  $("roster-box").hidden = name === CARD_GAME;
  $("roster").replaceChildren(...(name === CARD_GAME ? [] : await roster(name, players)));
}

function drawKinds(players) {
  const chosen = seatChoices().map(({ value }) => value);
  $("seats").replaceChildren(...range(players).map((seat) => {
    const kinds = [option("person", LABELS.person), option("bot", LABELS.bot)];
    const list = fill(element("select", ""), kinds, chosen[seat] ?? (seat ? "bot" : "person"));
    return element("label", "", element("span", "", LABELS.player(seat)), list);
  }));
}

async function roster(mission, players) {
  const { fixed, team, survivors } = await call("roster", { mission, players });
  const place = ({ name }) => (team.includes(name) ? team.indexOf(name) : team.length);
  return survivors.toSorted((a, b) => place(a) - place(b)).map(({ name, title, text }) => {
    const box = Object.assign(element("input", ""), { type: "checkbox", value: name, checked: team.includes(name), disabled: fixed });
    return element("label", "", box, element("b", "", title), element("small", "", text));
  });
}

// The method that opens it, and its parameters.
export function chosenGame() {
  const bots = seatChoices().flatMap(({ value }, seat) => (value === "bot" ? [seat] : []));
  if (saved) return ["load", { save: saved.save, bots }];
  const team = [...$("roster").querySelectorAll("input:checked")].map(({ value }) => value);
  const number = (id) => ($(id).value === "" ? undefined : Number($(id).value));
  return ["new", {
    mission: $("mission").value,
    players: number("players"),
    bots,
    first: number("first-player"),
    survivors: $("roster-box").hidden ? undefined : team,
    seed: number("seed"),
  }];
}

$("mission").onchange = $("players").onchange = ({ target }) => {
  if (target === $("players")) chosenPlayers = target.value;
  $("setup").ariaBusy = true;
  inTurn(drawSeats).then(() => ($("setup").ariaBusy = false));
};
$("cancel").onclick = () => $("setup").close();
$("setup").oninput = () => $("setup-problem").replaceChildren();
// With no game behind it, there would be nothing left to click.
$("setup").onclose = () => document.body.dataset.revision || $("setup").showModal();
