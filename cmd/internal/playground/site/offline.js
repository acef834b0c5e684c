// The service worker, which keeps the site for use offline. Writing the site puts `version` and `files` above.
const stem = `teaser ${registration.scope} `;

// keep stores a copy, as a browser will not open a page from a response that its host redirected.
async function keep(cache, name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  await cache.put(name, new Response(await response.blob()));
}

addEventListener("install", (event) => {
  event.waitUntil(caches.open(stem + version).then((cache) => Promise.all(files.map((name) => keep(cache, name)))));
});

// A new version takes over only when the last page of the old has closed, so a page never mixes the two.
addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(stem) && name !== stem + version;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  event.respondWith(caches.match(address, { cacheName: stem + version }).then((kept) => kept ?? fetch(event.request)));
});
