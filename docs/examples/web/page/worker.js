// Runs the library under Pyodide, away from the page's thread. Each message is a request, or its reply, as JSON text.

import { loadPyodide } from "./pyodide/pyodide.mjs";

async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.arrayBuffer();
}

const ready = Promise.all([loadPyodide(), download("packages.zip")]).then(([python, packages]) => {
  python.unpackArchive(packages, "zip");
  return python.runPython("import zombicide; zombicide.Session().handle_json");
});

// Only an error that is thrown outside a promise reaches the page.
onmessage = ({ data }) => ready.then((handle) => postMessage(handle(data))).catch(reportError);
