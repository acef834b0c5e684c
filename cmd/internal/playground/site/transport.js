// The static site's transport: the engine runs in workers, so to stop a job is to end its worker.

const engine = fetch("engine.wasm").then((response) => {
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer().then(WebAssembly.compile); // a host need not know the type of a .wasm
});
const idle = [];
const mostIdle = 2; // so that the editor's checks need not wait for a run

async function hire() {
  if (idle.length > 0) return idle.pop();
  const compiled = await engine.catch(() => {
    throw new Error("The engine could not be loaded. Go online, and load the page again. Your text is kept.");
  });
  const worker = new Worker("worker.js");
  worker.postMessage(compiled);
  return worker;
}

// ask sends a request, and passes progress on until the view comes.
export async function ask(job, request, signal, onProgress) {
  const worker = await hire();
  const { promise, resolve, reject } = Promise.withResolvers();
  const end = (error) => (worker.terminate(), reject(error));
  const abort = () => end(signal.reason);
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  worker.onerror = () => end(new Error("The engine ran out of memory, or failed. Try the command line for this one."));
  worker.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.ended) return worker.onerror();
    if (message.progress) return onProgress?.(message.progress);
    signal?.removeEventListener("abort", abort);
    if (idle.length < mostIdle) idle.push(worker);
    else worker.terminate();
    if (message.refusal) reject(new Error(message.refusal));
    else resolve(message.view);
  };
  worker.postMessage({ job, request: JSON.stringify(request) });
  return promise;
}

export const reach = "for anyone who can open this page";

// Without a service worker, as on a plain http address, the page still works while it stays open.
engine.then(() => navigator.serviceWorker?.register("offline.js")).catch(() => {});
