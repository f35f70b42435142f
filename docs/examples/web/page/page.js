// Draws the game that is at the table, and sends what the player chooses.

import { findTable, POLL_MS } from "./backend.js";
import { clearBoard, drawBoard } from "./board.js";
import { drawCards } from "./cards.js";
import { drawChoices, markChoice } from "./choices.js";
import { listenToBoard } from "./clicks.js";
import { call, inTurn } from "./connection.js";
import { $, button, clearMessages, element, keepingFocus, paragraphs, showTip } from "./dom.js";
import { ask, isCardGame, ownSeats, update } from "./game.js";
import { hold, isMeant, wasSeen } from "./guard.js";
import { LABELS, language, seatName, speak } from "./labels.js";
import { chosenGame, drawSetup, openSetup } from "./setup.js";
import { recall, remember } from "./storage.js";
import { drawStory } from "./story.js";
import { drawTeam } from "./team.js";

const HINT_SIMULATIONS = 400;
const OUT_OF_DATE = ["stale_revision", -32001]; // The second is for a game that has been replaced.

let shown = null; // see game.js

// Changing the game

// Calls a method that replies with a screen, and holds further clicks meanwhile.
function change(method, makeParams) {
  hold("request");
  return inTurn(async () => {
    try {
      show(await update(shown.table, shown, method, makeParams()));
      hold("own change");
    } catch (error) {
      hold(null);
      await refresh(); // A walk can stop halfway, and another tab can have moved.
      if (!OUT_OF_DATE.includes(error.code)) throw error;
      $("notice").textContent = LABELS.movedOn;
    }
  });
}

function play(event, action) {
  const { revision, seat, table } = shown;
  if (isMeant(event)) change("apply", () => ({ game: table.game, seat, revision, action }));
}

function replace(event, params) {
  const { revision, table } = shown;
  if (isMeant(event)) change("replace", () => ({ game: table.game, revision, ...params }));
}

async function refresh() {
  const table = await findTable();
  if (!shown && !recall("language") && table.language) speak(table.language);
  if (table.game === null) return $("setup").open || openSetup(null);
  if (shown && table.game === shown.table.game && table.changes === shown.table.changes) return;
  const next = await update(table, shown);
  if (next.table.game === shown?.table.game && next.revision === shown.revision) return void (shown.table = table);
  if (shown) hold("other tab");
  show(next);
}

async function poll() {
  await inTurn(refresh);
  if (POLL_MS) setTimeout(poll, POLL_MS);
}

// With the method `new` or `load`.
async function begin(method, params) {
  await call(method, params);
  show(await update(await findTable(), null));
  hold("own change");
  $("setup").close();
}

// Drawing

function show(next) {
  if (next.table.game !== shown?.table.game) clearBoard();
  shown = next;
  const { view, setup } = shown;
  document.title = setup.title;
  Object.assign(document.body.dataset, { game: shown.table.game, revision: shown.revision, seat: shown.seat });
  document.body.classList.toggle("cards", isCardGame(shown));
  document.body.classList.toggle("host", shown.table.host);
  clearMessages();
  drawTexts();
  drawMenu();
  keepingFocus(() => {
    drawStory(shown);
    drawTeam(shown, replace);
    if (isCardGame(shown)) drawCards(shown, play);
  });
  if (!isCardGame(shown)) {
    const subject = view.prompt?.survivor ?? shown.choices[0]?.action.survivor ?? view.active;
    drawBoard(shown.svg, view.prompt?.zone ?? view.survivors[subject]?.zone);
    listenToBoard(shown, play);
  }
  drawChoices(shown, play);
  if (shown.seat === null && ownSeats(shown).includes(shown.asked)) drawHandOver();
  if (shown.table.host && setup.seats[shown.asked]?.bot) drawPlayOn();
  $("controls").scrollTop = $("controls").parentElement.scrollTop = 0;
}

function drawTexts() {
  const { view, setup, asked, question, outcome, bites = [] } = shown;
  const seat = setup.seats.length > 1 && setup.seats[asked];
  $("heading").className = view.danger ?? "";
  $("heading").replaceChildren(
    element("b", "title", setup.title),
    element("span", "", [LABELS.round(view.round), LABELS[view.danger]].filter(Boolean).join(" · ")),
  );
  $("question").textContent = outcome?.text ?? (seat && !isCardGame(shown) ? LABELS.named(seat.name, question) : question);
  const isAnothers = seat && !ownSeats(shown).includes(asked);
  const needsDeal = isCardGame(shown) && asked === null && !outcome;
  $("actions").textContent = needsDeal ? LABELS.realCards : isAnothers ? LABELS.waiting(seatName(seat)) : actionsLeft();
  $("goals").replaceChildren(...paragraphs([...shown.goals.map(LABELS.goal), ...shown.losses.map(LABELS.loss)]));
  $("forecast").textContent = bites.length ? LABELS.forecast(bites) : "";
  const about = [setup.briefing, ...setup.special_rules].filter(Boolean);
  $("briefing").replaceChildren(...paragraphs(about));
  $("about").hidden = !about.length;
}

function actionsLeft() {
  const { view, setup, outcome, actions } = shown;
  if (outcome || !actions?.[view.active]) return "";
  const free = Object.entries(view.survivors[view.active].free_actions ?? {}).filter(([, count]) => count);
  return [actions[view.active], free.map(([skill]) => setup.glossary[skill]?.title ?? skill).join(" · ")].join(" ");
}

function drawMenu() {
  const { table, setup } = shown;
  // Undo stays a working button, so that a click can tell why it is refused.
  $("undo").disabled = !ownSeats(shown).length;
  $("undo").classList.toggle("refused", !shown.can_undo);
  $("undo").title = shown.can_undo ? "" : shown.why_not_undo;
  $("hint").disabled = shown.seat === null || !shown.choices.length;
  $("give-up").disabled = shown.seat === null || Boolean(shown.outcome);
  const links = table.links.filter(({ seat }) => seat === null || setup.seats[seat]?.bot === false).map(({ seat, key }) =>
    Object.assign(element("a", "", setup.seats[seat]?.name ?? LABELS.watcher), { href: `#${key}`, target: "_blank" }));
  $("links").replaceChildren(...(links.length ? [LABELS.links, ...links] : []));
}

// Between two people at one screen.
function drawHandOver() {
  const { asked, setup } = shown;
  const reveal = (event) => isMeant(event) && change("screen", () => ({ seat: asked }));
  $("question").textContent = LABELS.passTo(setup.seats[asked].name);
  $("choices").replaceChildren(button("hand over", "", reveal, LABELS.showHand(setup.seats[asked].name)));
}

// The bots have stopped at the limit of one request. Their game may never end, so they wait to be told.
function drawPlayOn() {
  const playOn = (event) => isMeant(event) && change("advance", () => ({ revision: shown.revision }));
  $("choices").replaceChildren(button("play on", "", playOn, LABELS.playOn));
}

// The buttons around the game

// Each click takes back one decision, however quickly they come.
$("undo").onclick = () => {
  if (wasSeen()) change("undo", () => ({ seat: shown.undoer, revision: shown.revision }));
};
// The search takes a moment, so the quick bot's choice is shown meanwhile.
$("hint").onclick = () => inTurn(async () => {
  for (const simulations of [0, HINT_SIMULATIONS]) {
    const { hints: [best] } = await ask(shown, "hint", { simulations });
    markChoice(shown, play, best.notation);
    showTip((simulations ? LABELS.advice : LABELS.firstAdvice)(best.text));
  }
});
$("give-up").onclick = () => confirm(LABELS.confirmGiveUp) && change("give_up", () => ({}));
$("new").onclick = () => inTurn(() => openSetup(shown));
$("setup-form").onsubmit = (event) => {
  event.preventDefault();
  inTurn(() => $("setup").open && begin(...chosenGame()));
};
$("save").onclick = () => inTurn(async () => {
  const { save } = await call("save", { game: shown.table.game });
  const href = URL.createObjectURL(new Blob([save], { type: "application/json" }));
  Object.assign(element("a", ""), { href, download: "zombicide-save.json" }).click();
  URL.revokeObjectURL(href);
});
for (const node of document.querySelectorAll(".open")) node.onclick = () => $("file").click();
$("file").onchange = () => {
  const [file] = $("file").files;
  $("file").value = "";
  if (shown && !shown.outcome && !confirm(LABELS.replaces)) return;
  inTurn(async () => {
    const save = await file.text();
    await begin("load", { save });
    if (shown.setup.seats.length > 1) await openSetup(shown, save); // A save does not say which seats were bots.
  });
};
for (const node of document.querySelectorAll(".language")) {
  node.onclick = () => inTurn(async () => {
    speak(language === "zh" ? "en" : "zh");
    remember("language", language);
    if ($("setup").open) await drawSetup();
    if (shown) show(await update(shown.table, shown));
  });
}
$("menu").onclick = () => $("menu").hidePopover();
// The second half of a double click leaves the first one's message in view.
addEventListener("click", (event) => event.detail < 2 && clearMessages(), { capture: true });
addEventListener("keydown", (event) => event.key === "Escape" && clearMessages());

speak(recall("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en"));
poll();
