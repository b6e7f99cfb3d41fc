// Keeps the app's own files, so that it opens with no signal. It never keeps an API response.
const CACHE = "platewise-__VERSION__";
const FILES = "__FILES__".split(" ");
const PATIENCE_MS = 3000;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  // One at a time: each is a Lambda call, and the page's own requests come first.
  for (const file of [...FILES, "/"]) await cache.add(file);
  await self.skipWaiting();
}

async function dropOldFiles() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

async function home() {
  try {
    return await fetch("/", { signal: AbortSignal.timeout(PATIENCE_MS) });
  } catch {
    return (await caches.match("/")) ?? fetch("/");
  }
}

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldFiles()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== location.origin) return;
  if (pathname === "/") event.respondWith(home());
  else if (FILES.includes(pathname)) {
    event.respondWith(caches.match(pathname).then((kept) => kept ?? fetch(event.request)));
  }
});
