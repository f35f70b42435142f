// Follows the table's game through the protocol. What it gathers, `shown`, is a screen with the whole story, the setup,
// the seat that it is for and, in the board game, the picture and the details.

import { call } from "./connection.js";
import { language } from "./labels.js";

export const isCardGame = (shown) => shown.setup.game === "eaten";
export const asksForAction = (shown) => shown.view.prompt?.kind === "action";
export const ownSeats = ({ table, setup }) => table.seats.filter((seat) => setup.seats[seat]?.bot === false);
export const ask = (shown, method, params) => call(method, { game: shown.table.game, seat: shown.seat, ...params });

// Calls a method that replies with a screen. Then `params.seat` is the seat that it is for.
export async function update(table, before, method = "screen", params = {}) {
  if (before?.table.game !== table.game) before = null;
  let now = await read(table, before, method, { seat: before?.seat ?? null, ...params });
  const seat = seatToShow(now, method === "undo" ? before.seat : now.seat); // Whoever undoes need not own the hand.
  if (seat !== now.seat) now = await read(table, now, "screen", { seat });
  now.resultFrom = startOfResult(before, now);
  now.undoer = now.seat;
  if (isCardGame(now)) return Object.assign(now, seat === null && (await findUndoer(now)));
  const picture = call("picture", { game: table.game, routes: true });
  return Object.assign(now, ...(await Promise.all([picture, ask(now, "details"), findUndoer(now)])));
}

async function read(table, before, method, params) {
  // Each seat of the card game has a story of its own.
  const goesOn = before?.language === language && (before.seat === params.seat || !isCardGame(before));
  const common = { table: { ...table }, seat: params.seat, language };
  const screen = await call(method, { game: table.game, since: goesOn ? before.revision : undefined, ...params });
  const events = [...(goesOn ? before.events.slice(0, screen.kept) : []), ...screen.events];
  return { setup: before?.setup, ...screen, ...common, events };
}

// Where several people share the screen, a hand is hidden as soon as its owner is no longer asked.
function seatToShow(shown, seat) {
  const { asked, outcome } = shown;
  const seats = ownSeats(shown);
  if (asked === null && !outcome && shown.table.host) return null; // A saved game can ask for the dice.
  if (seats.length < 2) return seats[0] ?? null;
  if (isCardGame(shown)) return seat === asked ? seat : null;
  return seats.includes(asked) ? asked : seat ?? seats[0];
}

// At a shared screen, the last decision may have been another seat's.
async function findUndoer(shown) {
  const others = ownSeats(shown).filter((each) => each !== shown.seat);
  if (shown.can_undo || !others.length) return {};
  const screenOf = (seat) => ask(shown, "screen", { seat, since: shown.revision });
  for (const seat of others) if ((await screenOf(seat)).can_undo) return { can_undo: true, undoer: seat };
  // The reason that a spectator is given holds for every seat.
  return { why_not_undo: (await screenOf(null)).why_not_undo, undoer: null };
}

// The place in the story from which it is news. An action's rolls stay news through the questions that they raise.
function startOfResult(before, now) {
  if (!before) return Math.max(now.events.findLastIndex(({ kind }) => /^(round|turn)_began$/.test(kind)), 0);
  if (now.events.length < before.events.length) return now.events.length;
  const wasBetweenActions = isCardGame(now) || ["action", "activate"].includes(before.view.prompt?.kind);
  return now.events.length > before.events.length && wasBetweenActions ? before.events.length : before.resultFrom;
}
