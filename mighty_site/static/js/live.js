// Follows a live stream. EventSource would hide the heartbeat, and give up for good after one bad answer.

const SILENCE_MS = 25_000;

// `onState` hears "live", "stale" or "gone". Returns a function that stops following.
export function follow(url, onEvent, onState) {
  let connection, retry, stopped;
  let failures = 0;

  async function connect() {
    disconnect();
    // A browser allows few connections to one host, so a hidden page holds none.
    if (stopped || document.hidden) return;
    const own = (connection = new AbortController());
    const gone = await listen(own).catch(() => false);
    if (own !== connection) return;
    onState(gone ? "gone" : "stale");
    // Jitter, or a restarted server would meet every watcher at once.
    const wait = gone ? 60_000 : Math.min(1000 * 2 ** failures++, 8000);
    if (!stopped) retry = setTimeout(connect, wait * (0.5 + Math.random() / 2));
  }

  async function listen(own) {
    const patience = () => setTimeout(() => own.abort(), SILENCE_MS);
    let silence = patience();
    try {
      const response = await fetch(url, { signal: own.signal, cache: "no-store" });
      if (!response.headers.get("Content-Type")?.startsWith("text/event-stream")) return response.status === 404;
      const reader = response.body.getReader();
      const decoder = new TextDecoder();
      let unread = "";
      for (let chunk; !(chunk = await reader.read()).done; ) {
        clearTimeout(silence);
        silence = patience();
        failures = 0;
        const events = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
        unread = events.pop();
        for (const event of events) if (event.startsWith("data: ")) onEvent(event.slice("data: ".length));
        onState("live");
      }
      return false;
    } finally {
      clearTimeout(silence);
    }
  }

  function disconnect() {
    clearTimeout(retry);
    connection?.abort();
    connection = null;
  }

  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  connect();
  return () => {
    stopped = true;
    disconnect();
  };
}
