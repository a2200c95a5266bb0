// The other side of python.js. Its Python is in tools/site/browser.
import { loadPyodide } from "../../_live/python/pyodide.mjs";

async function bytesOf(path) {
  const response = await fetch(new URL(`../../_live/${path}`, import.meta.url));
  if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start() {
  const [pyodide, packages] = await Promise.all([loadPyodide(), bytesOf("python/packages.zip")]);
  pyodide.unpackArchive(packages, "zip");
  return pyodide.pyimport("tools.site.browser.calls");
}

let started;

onmessage = async ({ data: { id, name, method, argument } }) => {
  try {
    started ??= start();
    const [calls, recording] = await Promise.all([started, method || bytesOf(`recordings/${name}.bin`)]);
    if (method) postMessage({ id, result: JSON.parse(calls.call(name, method, JSON.stringify(argument))) });
    else postMessage({ id, result: calls.load(name, recording) });
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
};
