// Requests to the server, and the one line that says when it is slow or gone.

import { $ } from "./dom.js";
import { LABELS } from "./labels.js";

const SLOW_MS = 500;
const GIVE_UP_MS = 30_000;

const slowRequests = new Set();
let offline = false;

function report() {
  const text = offline ? LABELS.offline : slowRequests.size ? LABELS.slow : "";
  if ($("connection").textContent !== text) $("connection").textContent = text; // or a screen reader repeats it
}

// Gets the path or, with a body, posts to it. The answer is null if there is no news, or no server.
export async function request(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const timer = setTimeout(() => {
    slowRequests.add(timer);
    report();
  }, SLOW_MS);
  try {
    const response = await fetch(path, { ...post, signal: AbortSignal.timeout(GIVE_UP_MS) });
    offline = false;
    return response.status === 204 ? null : await response.json();
  } catch {
    offline = true;
    return null;
  } finally {
    clearTimeout(timer);
    slowRequests.delete(timer);
    report();
  }
}
