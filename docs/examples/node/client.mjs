// Plays one seat against a bot through `zombicide serve`, and prints the story: node client.mjs [MISSION] [COMMAND...]
// The comments with braces give TypeScript its types, so `npm install && npx tsc` checks this file.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** @import { Methods } from "./protocol.js" */

const [mission = "convoy", program = "zombicide", ...flags] = process.argv.slice(2);
const server = spawn(program, [...flags, "serve"], { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
let id = 0;

/**
 * @template {keyof Methods} M
 * @param {M} method
 * @param {Methods[M]["params"]} params
 * @returns {Promise<Methods[M]["result"]>}
 */
async function call(method, params) {
  server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params }) + "\n");
  const reply = JSON.parse((await lines.next()).value); // Replies come in the order of the requests.
  if (reply.error) throw new Error(reply.error.message, { cause: reply.error.data });
  return reply.result;
}

try {
  const { game } = await call("new", { mission, players: 2, bots: [1], seed: 1, max_rounds: 30 });
  let screen = await call("screen", { game, seat: 0 });
  for (;;) {
    for (const event of screen.events) console.log(event.kind === "turn_began" ? `\n${event.text}` : event.text);
    if (screen.outcome) break;
    // A real frontend shows screen.question, and a button for each of screen.choices.
    const { hints } = await call("hint", { game, seat: 0, simulations: 0 });
    screen = await call("apply", { game, seat: 0, action: hints[0].notation, revision: screen.revision });
  }
  console.log(`Outcome: ${screen.outcome.reason}`);
} finally {
  server.stdin.end();
}
