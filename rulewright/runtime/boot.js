// Starts Pyodide, from this file's own folder, in a module worker.

const WASM = "pyodide.asm.wasm";
const LIBRARY = "python_stdlib.zip";
const CORE_WHEEL = "/rules_core.whl";

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url).href;

/**
 * Loads Pyodide and makes `rules_core` importable. Call it once a worker: a browser remembers a
 * script that failed to load, so a second try needs a new worker.
 *
 * @param {string | URL} coreUrl The address of the core's wheel.
 * @param {(fraction: number) => void} onProgress Told how much has arrived, rising from 0 to 1.
 * @returns {Promise<import("pyodide").PyodideAPI>} Rejects as soon as any file fails to load.
 */
export async function boot(coreUrl, onProgress) {
  const manifest = download(beside("manifest.json")).then((response) => response.json());
  const arrived = progressMeter(manifest, onProgress);

  /** @param {string} name */
  async function script(name) {
    const module = await import(beside(name));
    arrived(name, Number.POSITIVE_INFINITY);
    return module;
  }

  const files = new Map([WASM, LIBRARY].map((name) => [name, download(beside(name))]));
  const counted = [...files].map(async ([name, response]) => {
    // Counting a copy leaves the response itself to the browser's cache of compiled code.
    const reader = (await response).clone().body?.getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      arrived(name, chunk.value.length);
    }
  });

  const [pyodide, core] = await Promise.all([
    Promise.all([script("pyodide.js"), script("pyodide.asm.js"), manifest]).then(
      ([{ loadPyodide }, { default: createPyodideModule }, { lock }]) =>
        loadFrom(files, () =>
          loadPyodide({ indexURL: beside("."), createPyodideModule, lockFileContents: lock }),
        ),
    ),
    download(coreUrl).then((response) => response.arrayBuffer()),
    ...counted,
  ]);
  // Python imports straight from the wheel, which is quicker than unpacking it first.
  pyodide.FS.writeFile(CORE_WHEEL, new Uint8Array(core));
  pyodide.pyimport("sys").path.append(CORE_WHEEL);
  // This fails now, as a failure to load, if the download was no wheel.
  pyodide.pyimport("rules_core");
  return pyodide;
}

/** @param {string | URL} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not load ${url}: the server said ${response.status}.`);
  return response;
}

/** A browser compiles only this type, which not every host knows. @param {Response} response */
function asWasm(response) {
  const headers = { "Content-Type": "application/wasm" };
  if (response.headers.get("Content-Type") === headers["Content-Type"]) return response;
  return new Response(response.body, { headers });
}

/**
 * Sizes come from the manifest, because Content-Length counts compressed bytes or is missing.
 *
 * @param {Promise<{sizes: Record<string, number>}>} manifest
 * @param {(fraction: number) => void} onProgress
 * @returns {(name: string, bytes: number) => void} Records that more of a file has arrived.
 */
function progressMeter(manifest, onProgress) {
  /** @type {Record<string, number>} */
  const received = {};
  let reported = 0;

  /** @param {{sizes: Record<string, number>}} manifest */
  function report({ sizes }) {
    let [done, total] = [0, 0];
    for (const [name, size] of Object.entries(sizes)) {
      done += Math.min(received[name] ?? 0, size);
      total += size;
    }
    const percent = Math.floor((100 * done) / total);
    if (percent > reported) onProgress(percent / 100);
    reported = percent;
  }

  return (name, bytes) => {
    received[name] = (received[name] ?? 0) + bytes;
    // A manifest that fails is reported once, by boot.
    manifest.then(report, () => {});
  };
}

/**
 * Runs Pyodide's loader on downloads that are already under way. The loader has no option for
 * that, and waits for ever if its WebAssembly is bad, so we stand in for the two calls it makes.
 *
 * @param {Map<string, Promise<Response>>} files
 * @param {() => Promise<import("pyodide").PyodideAPI>} load
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function loadFrom(files, load) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = (url, options) =>
        files.get(String(url).slice(beside(".").length)) ?? fetch(url, options);
      WebAssembly.instantiateStreaming = (source, imports) => {
        const instance = instantiateStreaming(Promise.resolve(source).then(asWasm), imports);
        instance.catch(reject);
        return instance;
      };
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
