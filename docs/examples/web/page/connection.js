// Calls the protocol's methods, one task at a time, and says when the other end is slow or gone.

import { send, waitingText } from "./backend.js";
import { $ } from "./dom.js";
import { language } from "./labels.js";

const SLOW_MS = 500;

// The other end has answered, and said no.
export class Refused extends Error {
  constructor({ code, message, data }) {
    super(message);
    this.code = data?.code ?? code;
  }
}

export async function call(method, params) {
  const { result, error } = await send({ jsonrpc: "2.0", id: 0, method, params: { language, ...params } });
  if (error) throw new Refused(error);
  return result;
}

function report(text) {
  if ($("connection").textContent !== text) $("connection").textContent = text; // or a screen reader repeats it
}

let queue = Promise.resolve();

// Runs the task after all earlier ones, so that no reply can overtake another.
export function inTurn(task) {
  queue = queue.then(async () => {
    const timer = setTimeout(() => report(waitingText()), document.body.dataset.revision ? SLOW_MS : 0);
    try {
      await task();
      report("");
    } catch (error) {
      report(error instanceof Refused ? "" : error.message);
      if (error instanceof Refused) $($("setup").open ? "setup-problem" : "notice").textContent = error.message;
      else if (error.name !== "Error") reportError(error); // a fault of the page itself
    } finally {
      clearTimeout(timer);
    }
  });
  return queue;
}
