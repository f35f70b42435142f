// Plays on the server that sent the page. The key, after the # of the link, says for which seats.

import { LABELS } from "./labels.js";

const GIVE_UP_MS = 30_000;

export const POLL_MS = 400;
export const waitingText = () => LABELS.slow;

async function exchange(path, body) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(location.hash.slice(1))}` };
  const options = { method: body ? "POST" : "GET", headers, body, signal: AbortSignal.timeout(GIVE_UP_MS) };
  const response = await fetch(path, options).catch(() => null);
  if (response?.ok) return response.json();
  throw new Error(response?.status === 401 ? LABELS.needsLink : LABELS.offline);
}

export const send = (request) => exchange("rpc", JSON.stringify(request));
export const findTable = () => exchange("table");

addEventListener("hashchange", () => location.reload());
