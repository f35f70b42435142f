// Draws what the server describes, and posts what the player clicks.
// Names come from mission files, so they enter the page as text nodes and never as markup.

const POLL_MS = 400;
const $ = (id) => document.getElementById(id);
const spoken = (name) => name.replaceAll("_", " ");

let shown = null; // the server's description that is on the screen
let pickedZone = null; // narrows the choices to those aimed at one zone

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

// Talking to the server

async function send(action) {
  const click = { table: shown.table, revision: shown.revision, action };
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("game", { method: "POST", headers, body: JSON.stringify(click) });
    const answer = await response.json();
    if (response.ok) return show(answer);
    const stale = answer.code === "stale_revision";
    if (stale) await refresh();
    $("notice").textContent = stale ? "The game had moved on, so that click was not played." : answer.message;
  } catch {
    $("notice").textContent = "The server does not answer.";
  }
}

async function refresh() {
  const response = await fetch(`game?seen=${shown?.table}.${shown?.revision}`);
  if (response.status === 200) show(await response.json());
}

async function poll() {
  const reached = await refresh().then(() => true, () => false);
  document.body.classList.toggle("offline", !reached);
  setTimeout(poll, POLL_MS);
}

// Drawing

function show(next) {
  // Answers can overtake each other on the way.
  if (next.table === shown?.table && next.revision <= shown.revision) return;
  shown = next;
  pickedZone = null;
  document.title = shown.title;
  document.body.dataset.revision = shown.revision;
  const { prompt, survivors } = shown.view;
  const severalPlayers = Object.values(survivors).some((card) => card.player > 0);
  const seat = severalPlayers && prompt?.player != null ? `Player ${prompt.player}: ` : "";
  $("question").textContent = seat + shown.question;
  $("notice").textContent = "";
  $("forecast").textContent = shown.bites.length ? `If the zombies acted now: ${shown.bites.join("; ")}` : "";
  $("told").replaceChildren(...shown.told.map((text) => element("p", "told", text)));
  $("briefing").textContent = shown.briefing;
  $("about").hidden = !shown.briefing;
  $("undo").disabled = !shown.can_undo;
  $("board").replaceChildren(new DOMParser().parseFromString(shown.picture, "image/svg+xml").documentElement);
  const joined = Object.entries(survivors).filter(([, card]) => card.status !== "waiting");
  $("team").replaceChildren(...joined.map(([name, card]) => survivorCard(name, card)));
  $("story").replaceChildren(...shown.story.map(({ kind, text }) => element("li", kind === "told" ? "told" : "", text)));
  $("story").scrollTop = $("story").scrollHeight;
  showChoices();
}

const choicesAt = (zone) => shown.choices.filter((choice) => choice.zone === zone);

function showChoices() {
  $("choices").replaceChildren(...(pickedZone ? choicesAt(pickedZone) : shown.choices).map(choiceButton));
  if (pickedZone) {
    const back = element("button", "back", "all choices");
    back.onclick = () => pick(null);
    $("choices").append(back);
  }
  for (const zone of $("board").querySelectorAll("[data-zone]")) {
    zone.classList.toggle("target", choicesAt(zone.dataset.zone).length > 0);
    zone.classList.toggle("picked", zone.dataset.zone === pickedZone);
  }
}

function choiceButton(choice) {
  const label = choice.zone ? choice.notation : spoken(choice.notation);
  const button = element("button", choice.odds ? "wide" : "", label);
  if (choice.odds) button.append(element("small", "odds", choice.odds));
  button.dataset.action = choice.notation;
  button.onclick = () => send(choice.notation);
  return button;
}

function survivorCard(name, card) {
  const active = name === shown.view.active;
  const facts = [`${card.xp} XP`, card.zone ?? card.status];
  if (card.car) facts.push(`${card.seat} of ${spoken(card.car)}`);
  if (active) facts.push(`actions: ${card.actions_left}`);
  for (const [skill, count] of Object.entries(card.free_actions)) facts.push(`${spoken(skill)}: ${count}`);
  return element(
    "article",
    `${card.level} ${card.status} ${active ? "active" : card.activated ? "done" : ""}`,
    element("h2", "", spoken(name)),
    element("p", "", facts.join(" · ")),
    element("p", "", ...items(card.hands, card.empty_in_hands, "held"), ...items(card.reserve, card.empty_in_reserve)),
    element("p", "skills", card.skills.map(skillWords).join(", ")),
  );
}

function skillWords(name) {
  const text = Object.hasOwn(shown.skills, name) && shown.skills[name]; // only a mission's own skills have one
  return text ? `${spoken(name)} (${text})` : spoken(name);
}

function items(names, empty, place = "") {
  return names.map((name, index) => {
    const copiesBefore = index - names.indexOf(name); // the names are sorted
    const isEmpty = copiesBefore < empty.filter((gun) => gun === name).length;
    const label = spoken(name) + (isEmpty ? " (empty)" : "");
    const chip = element("span", `item ${place} ${name === "wounded" ? "wounded" : ""}`, label);
    chip.title = shown.items[name] ?? "";
    return chip;
  });
}

// Clicking

function pick(zone) {
  pickedZone = zone;
  showChoices();
}

$("board").onclick = (event) => {
  const zone = event.target.closest("[data-zone]")?.dataset.zone;
  if (!zone) return;
  const choices = choicesAt(zone);
  // A plain step is taken at once. What is costly, or may bring dice and cards, waits for its button.
  const plainStep = choices.length === 1 && choices[0].kind === "move" && !choices[0].odds;
  if (plainStep) send(choices[0].notation);
  else pick(choices.length && zone !== pickedZone ? zone : null);
};
$("undo").onclick = () => send(null);
poll();
