// A worker gets the compiled engine, and then one job at a time.
importScripts("wasm_exec.js");

const ended = () => postMessage(JSON.stringify({ ended: true }));

onmessage = ({ data: engine }) => {
  const go = new Go();
  const started = WebAssembly.instantiate(engine, go.importObject).then((instance) => void go.run(instance).then(ended));
  onmessage = ({ data }) => started.then(() => runJob(data.job, data.request, (line) => postMessage(line))).catch(ended);
};
