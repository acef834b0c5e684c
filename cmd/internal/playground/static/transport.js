// The transport of `teaser serve`. The static site has its own in place of this.

const gone = "The server does not answer. Start `teaser serve` again. Your text is kept.";

// ask sends a request, and passes progress on until the view comes.
export async function ask(job, request, signal, onProgress) {
  const lost = (error) => Promise.reject(signal?.aborted ? error : new Error(gone));
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request), signal };
  const response = await fetch(`api/${job}`, options).catch(lost);
  if (!response.ok) throw new Error(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = ""; ; ) {
    const { value, done } = await reader.read().catch(lost);
    if (done) throw new Error(gone);
    const lines = (pending + value).split("\n");
    pending = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.view) return message.view;
      onProgress?.(message.progress);
    }
  }
}

export const reach = "wherever `teaser serve` is running";
