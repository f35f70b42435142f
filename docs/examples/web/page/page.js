// Draws what the server describes, and posts what the player clicks.

import { drawBoard, zones } from "./board.js";
import { request } from "./connection.js";
import { $, button, element, keepingFocus, paragraphs } from "./dom.js";
import { hold, isMeant } from "./guard.js";
import { LABELS } from "./labels.js";
import { drawTeam } from "./team.js";

const POLL_MS = 400;

let shown = null; // the server's description that is on the screen
let sending = false;

// Talking to the server

async function send(path, action) {
  if (sending) return;
  const { table, revision } = shown;
  sending = true;
  hold("request");
  const answer = await request(path, { table, revision, action });
  sending = false;
  hold("own change");
  if (answer?.code === "stale_revision") {
    hold("other tab");
    await refresh();
    $("notice").textContent = LABELS.movedOn;
  } else if (answer?.code) $("notice").textContent = answer.message;
  else if (isNews(answer, table)) show(answer);
}

async function refresh() {
  const { table, revision } = shown ?? {};
  const answer = await request(`game?seen=${table}.${revision}`);
  if (sending || !isNews(answer, table)) return;
  if (shown) hold("other tab");
  show(answer);
}

// Answers can overtake each other on the way, even across the start of a new game.
function isNews(answer, tableWhenAsked) {
  if (!answer) return false;
  return answer.table === shown?.table ? answer.revision > shown.revision : tableWhenAsked === shown?.table;
}

async function poll() {
  await refresh();
  setTimeout(poll, POLL_MS);
}

// Drawing

function show(next) {
  if (next.question !== shown?.question) $("panel").scrollTop = $("controls").scrollTop = 0;
  shown = next;
  document.title = shown.title;
  document.body.dataset.revision = shown.revision;
  clearMessages();
  showTexts();
  const { prompt, survivors } = shown.view;
  const subject = prompt?.survivor ?? shown.choices[0]?.survivor;
  drawBoard(shown.picture, prompt?.zone ?? survivors[subject]?.zone);
  keepingFocus(() => {
    $("undo").disabled = !shown.can_undo;
    $("again").disabled = false;
    drawTeam(shown);
  });
  showChoices();
}

function showTexts() {
  const { prompt, survivors } = shown.view;
  const namesSeat = prompt?.player != null && Object.values(survivors).some((card) => card.player > 0);
  $("question").textContent = namesSeat ? LABELS.seat(shown.seats[prompt.player], shown.question) : shown.question;
  $("actions").textContent = activeSurvivor()?.actions.join(" ") ?? "";
  $("goals").replaceChildren(...paragraphs([...shown.goals.map(LABELS.goal), ...shown.losses.map(LABELS.loss)]));
  $("result").textContent = shown.result.join(" ");
  $("forecast").textContent = shown.bites.length ? LABELS.forecast(shown.bites) : "";
  $("told").replaceChildren(...paragraphs(shown.told, "told"));
  $("briefing").textContent = shown.briefing;
  $("about").hidden = !shown.briefing;
  $("lines").replaceChildren(...shown.story.map((line) => element("li", "", line)));
  $("result").scrollTop = $("story").scrollTop = 0; // which for the story is its end
}

const activeSurvivor = () => shown.team.find(({ name }) => name === shown.view.active);
const asksForAction = () => shown.view.prompt?.kind === "action";

// A zone's walk takes the place of its move, since it is the cheapest way there.
function choicesAt(zone) {
  const walks = shown.walks.filter((walk) => walk.zones.at(-1) === zone);
  return [...walks, ...shown.choices.filter((choice) => choice.zone === zone && choice.kind !== "move")];
}

// Shows all the choices, or only those for the zones that were picked on the board.
function showChoices(picked = []) {
  const rank = (choice) => (choice.odds ? 0 : choice.kind === "pass" ? 2 : 1);
  const offered = picked.flatMap(choicesAt);
  const buttons = [...(offered.length ? offered : shown.choices)].sort((a, b) => rank(a) - rank(b)).map(choiceButton);
  if (offered.length) buttons.push(button("all choices", "plain", showAllChoices, LABELS.allChoices));
  keepingFocus(() => $("choices").replaceChildren(...buttons));
  if (offered.length) $("choices").scrollIntoView({ block: "nearest" });
  for (const zone of zones()) {
    const isTarget = zone.classList.toggle("target", choicesAt(zone.dataset.zone).length > 0);
    zone.classList.toggle("picked", isTarget && picked.includes(zone.dataset.zone));
  }
}

function choiceButton({ notation, text, kind, odds, meaning, weapon, item }) {
  const note = odds || meaning;
  const play = (event) => isMeant(event) && send("game", notation);
  const node = button(notation, note ? "wide" : kind === "pass" ? "plain" : "", play, text);
  if (note) node.append(element("small", "odds", note));
  node.dataset.action = notation;
  node.title = shown.weapons[weapon ?? item] ?? "";
  return node;
}

function clearMessages() {
  $("notice").replaceChildren();
  $("tip").replaceChildren();
}

// Clicking

function showAllChoices(event) {
  if (!isMeant(event)) return;
  showChoices();
  hold("own change");
}

function clickZone(name) {
  const choices = choicesAt(name);
  // A plain walk is taken at once. One that costs extra, and all that may roll dice, waits for its button.
  const [{ actions, cost, notation } = {}] = choices;
  if (choices.length === 1 && actions && cost <= actions.length) return send("game", notation);
  showChoices([name]);
  const { contents, refusals } = shown.zones[name];
  const summary = zones().find((zone) => zone.dataset.zone === name).querySelector("title").textContent;
  const meanings = contents.map(({ title, meaning }) => `${title}: ${meaning}`);
  $("tip").replaceChildren(element("b", "", summary), ...paragraphs(meanings));
  if (!choices.length) $("notice").textContent = refusals.join("\n");
}

function clickDoor(between) {
  const { notation, refusal } = shown.doors[between];
  if (notation) return send("game", notation);
  const otherwise = asksForAction() ? LABELS.farDoor(activeSurvivor().title) : LABELS.notNow(shown.question);
  $("notice").textContent = refusal ?? otherwise;
  showChoices(between.split(" "));
}

// The answer that names a survivor, at a question such as "Who goes next?". Trading with one waits for its button.
function answerNaming(name) {
  if (!name || asksForAction()) return undefined;
  return shown.choices.find((choice) => (choice.survivor ?? choice.target) === name);
}

$("board").onclick = (event) => {
  const zone = event.target.closest("[data-zone]")?.dataset.zone;
  if (!zone || !isMeant(event)) return;
  const { door, survivor } = event.target.dataset;
  if (door) clickDoor(door);
  else if (answerNaming(survivor)) send("game", answerNaming(survivor).notation);
  else clickZone(zone);
};
$("team").onclick = (event) => {
  const answer = !event.target.closest("button") && answerNaming(event.target.closest("[data-card]")?.dataset.card);
  if (answer && isMeant(event)) send("game", answer.notation);
};
$("undo").onclick = (event) => isMeant(event) && send("game", null);
$("again").onclick = (event) => event.detail < 2 && (shown.view.outcome || confirm(LABELS.confirmAgain)) && send("new");
// The second half of a double click leaves the first one's message in view.
addEventListener("click", (event) => event.detail < 2 && clearMessages(), { capture: true });
addEventListener("keydown", (event) => event.key === "Escape" && clearMessages());

for (const node of document.querySelectorAll("[data-label]")) node.textContent = LABELS[node.dataset.label];
for (const node of document.querySelectorAll("[data-name]")) node.ariaLabel = LABELS[node.dataset.name];
poll();
