// Reopens the front page, any visited game and a night's table link with no network. It never touches the API: the outbox does that.
const FILES = "files-{{ version }}";
const PAGES = "pages";
const KEPT_PAGE = /^\/(start\/|g\/[\w-]+\/)?$/;
const TABLE_LINK = /^\/n\/[\w-]+\/$/;
const CLUB_HOME = /^\/c\/[^_/][^/]*\/$/;
const TABLE_CARD = /^\/table\/[\w-]+\/$/;
const PATIENCE_MS = 3000;

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(FILES).then((cache) => cache.addAll("{{ files }}".split(" "))));
  self.skipWaiting();
});

// A kept page needs the files of its own version, so the last few versions stay.
self.addEventListener("activate", (event) => {
  event.waitUntil(
    caches.keys().then((names) => {
      const old = names.filter((name) => name !== PAGES).slice(0, -3);
      return Promise.all([self.clients.claim(), ...old.map((name) => caches.delete(name))]);
    }),
  );
});

// A page that loaded before this worker did, or that changed its own address, asks to be kept.
self.addEventListener("message", (event) => event.waitUntil(fetchAndKeep(new Request(event.data)).catch(() => {})));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (path.startsWith("/static/")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  } else if (request.mode === "navigate" && (KEPT_PAGE.test(path) || TABLE_LINK.test(path))) {
    event.respondWith(freshOrKept(request));
  } else if (request.mode === "navigate" && (CLUB_HOME.test(path) || TABLE_CARD.test(path))) {
    // A member's app opens here. No club page is kept, but the front page leads to this phone's games.
    // Nor is a tournament table's link kept, since it would lead this round's deals into the last round's game.
    event.respondWith(fetch(request).catch(async () => (await keptAt("/")) ?? Response.error()));
  }
});

// "/" sends a member of one club on to that club, so for them the front page comes from its other address.
const keyOf = (path) => (path === "/start/" ? "/" : path);
const keptAt = (path) => caches.match(keyOf(path), { cacheName: PAGES, ignoreVary: true });

async function fetchAndKeep(request) {
  const response = await fetch(request);
  const path = new URL(request.url).pathname;
  const pages = await caches.open(PAGES);
  if (response.ok && !response.redirected && KEPT_PAGE.test(path)) await pages.put(keyOf(path), response.clone());
  if (response.ok && response.redirected && TABLE_LINK.test(path)) await keepLink(pages, path, response);
  if (response.status === 404) await pages.delete(path);
  return response;
}

// A table's link is kept as the way to its present game. A navigation hides where that is, so the pad asks for this.
async function keepLink(pages, path, response) {
  await pages.put(response.url, new Response(await response.clone().blob(), response));
  await pages.put(path, Response.redirect(response.url));
}

// One bar of signal is worse than none: the request neither fails nor ends.
async function freshOrKept(request) {
  const fresh = fetchAndKeep(request);
  const kept = await keptAt(new URL(request.url).pathname);
  if (!kept) return fresh;
  const usable = fresh.then((response) => (response.status < 500 ? response : kept)).catch(() => kept);
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}
