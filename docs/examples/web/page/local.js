// Plays in a worker of this page, and keeps the game in the browser's storage. It stands in for server.py.

import { $ } from "./dom.js";
import { LABELS } from "./labels.js";
import { recall, remember } from "./storage.js";

const CHANGING = ["new", "load", "apply", "undo", "give_up", "replace", "advance"];

const table = { game: null, host: true, seats: [0, 1, 2, 3, 4, 5], links: [] };
const worker = new Worker("worker.js", { type: "module" });
const waiting = []; // Replies come in the order of their requests.
let hasAnswered = false;
let resumed = null;

const failed = new Promise((_, reject) => {
  worker.onerror = ({ message = "worker.js" }) => reject(new Error(LABELS.broken(message)));
});
failed.catch(() => {}); // Each request reports it.

worker.onmessage = ({ data }) => {
  hasAnswered = true;
  waiting.shift()(JSON.parse(data));
};

function exchange(method, params) {
  worker.postMessage(JSON.stringify({ jsonrpc: "2.0", id: 0, method, params }));
  return Promise.race([new Promise((resolve) => waiting.push(resolve)), failed]);
}

export const POLL_MS = null;
export const waitingText = () => (hasAnswered ? LABELS.thinking : LABELS.loading);

export async function send({ method, params }) {
  const reply = await exchange(method, params);
  if (reply.error || !CHANGING.includes(method)) return reply;
  if (method === "new" || method === "load") {
    if (table.game !== null) await exchange("close", { game: table.game });
    table.game = reply.result.game;
  }
  const { result } = await exchange("save", { game: table.game });
  $("storage").textContent = result && remember("game", result) ? "" : LABELS.notKept;
  return reply;
}

// A stored game that cannot be opened stays stored, until another takes its place.
async function resume() {
  const stored = recall("game");
  const reply = stored && (await send({ method: "load", params: stored }));
  if (reply?.error) $("setup-problem").textContent = LABELS.broken(reply.error.message);
}

export async function findTable() {
  await (resumed ??= resume());
  return table;
}
