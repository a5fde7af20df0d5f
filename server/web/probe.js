// Finds the moment when the server can be reached again, by asking for the page's headers.
// A WebSocket will not do for this, because Firefox delays each one that follows a failure, by up to a minute.

const PAUSE_MS = 400;
const LONG_OUTAGE_MS = 120_000, LONG_OUTAGE_PAUSE_MS = 1500;
// A request that was lost is retried only after a second or more, so new ones overlap it. A browser allows
// only six at once, so most give up early, while one waits for long enough to cross the slowest link.
const HASTY_MS = 1200, PATIENT_MS = 10_000;

export class Probe {
  #timer = 0;
  #startedAt = 0;
  /** @type {Map<AbortController, number>} the time limit of each request under way */
  #requests = new Map();
  #reached;

  /** @param {(etag: string | null) => void} reached is called with the tag of the page that the server has */
  constructor(reached) {
    this.#reached = reached;
  }

  /** Starts asking after a delay, unless it has started already. */
  start(delay = 0) {
    if (this.#timer) return;
    this.#startedAt = performance.now();
    this.#timer = setTimeout(() => this.#repeat(), delay);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (const request of this.#requests.keys()) request.abort();
    this.#requests.clear();
  }

  #repeat() {
    const isLong = performance.now() - this.#startedAt > LONG_OUTAGE_MS;
    this.#timer = setTimeout(() => this.#repeat(), isLong ? LONG_OUTAGE_PAUSE_MS : PAUSE_MS);
    // A hidden tab waits until it is looked at, so that it cannot take the game from the one in use.
    if (!document.hidden) this.#ask();
  }

  async #ask() {
    const request = new AbortController();
    const limit = [...this.#requests.values()].includes(PATIENT_MS) ? HASTY_MS : PATIENT_MS;
    this.#requests.set(request, limit);
    setTimeout(() => request.abort(), limit);
    const response = await fetch("/", { method: "HEAD", cache: "no-store", signal: request.signal }).catch(() => null);
    if (!this.#requests.delete(request) || !response?.ok) return;
    this.stop();
    this.#reached(response.headers.get("ETag"));
  }
}
