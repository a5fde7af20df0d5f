// The line to the server. After a drop or a restart it dials again and takes the player back.
// Any other goodbye is final, or two tabs of one player would put each other out for ever.

import * as memory from "./memory.js";
import { PING, Reader, opening } from "./wire.js";

/** @import { Facts, Frame } from "./parts.js" */
/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(frame: Frame) => void} frame
 * @property {(text: string) => void} text
 * @property {(restart: boolean) => void} interrupted
 * @property {(cause: string, lastWords: string) => void} ended
 * @property {(isQuiet: boolean) => void} [quiet]
 * @property {() => void} [resumed]
 */

const REQUEST = "\\"; // This begins a line that is for the page's view, and is no command.
const SHORTEST_PAUSE_MS = 250, LONGEST_PAUSE_MS = 4000;
const QUIET_MS = 10_000, UNANSWERED_MS = 1000; // A ping follows either wait.
const TIMEOUT_MS = 9000; // A ping's answer may be queued behind a slow command.
const WAKING_TIMEOUT_MS = 3000;
const GOODBYE = 1000, RESTART = 1012;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #listener;
  #timer = 0; // One timer serves the next ping, its timeout or the next dial.
  #pause = SHORTEST_PAUSE_MS;
  #ended = false;
  #accepted = false;
  #resuming = false;
  #restarting = false; // Dials that fail during a restart do not change this.
  #isAwaiting = false; // Something has been sent, and nothing heard since.
  #goodbye = "";
  #lastWords = "";
  #stage = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    document.addEventListener("visibilitychange", () => this.#wake());
    for (const change of ["online", "offline", "pageshow"]) addEventListener(change, () => this.#wake());
  }

  dial() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    const reader = new Reader();
    this.#socket = socket;
    this.#ended = this.#accepted = false;
    this.#isAwaiting = true;
    this.#goodbye = this.#lastWords = "";
    this.#after(TIMEOUT_MS, () => this.#closed());
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => {
      this.#isAwaiting = false;
      this.#after(QUIET_MS, () => this.#ping(TIMEOUT_MS));
      for (const piece of reader.read(new Uint8Array(data))) {
        if ("facts" in piece) this.#learn(piece.facts);
        else if ("text" in piece) this.#hear(piece.text);
        else if (!this.#goodbye) this.#show(piece.frame);
      }
    };
    socket.onclose = ({ code }) => this.#closed(code);
  }

  /**
   * The first thing to send on each connection.
   * @param {"screen" | "lines"} page how to begin
   */
  introduce(page) {
    const login = memory.ticket.value || memory.key.value || undefined;
    this.#resuming = Boolean(login);
    this.#socket?.send(opening({ page, login }));
  }

  /**
   * A line, as if it were typed at a terminal.
   * @param {string} line
   * @param {{anyGame?: boolean}} [options]
   * @returns {any} a promise of whether the server took it
   */
  run(line, options) {
    void options;
    // eslint-disable-next-line no-control-regex
    const plain = line.replace(/[\x00-\x1f\x7f]/g, " ").slice(0, 2000);
    return Promise.resolve(this.#send(plain.startsWith(REQUEST) ? ` ${plain}` : plain));
  }

  /** @param {string} words */
  say(words) {
    return this.run(`say ${words}`);
  }

  /** @param {string} key */
  press(key) {
    this.request("key", key);
  }

  /**
   * @param {"open" | "chord" | "flag" | "unflag" | "toggle" | "point"} intent
   * @param {number} cell
   */
  move(intent, cell) {
    this.request(intent === "unflag" || intent === "toggle" ? "flag" : intent, this.#stage, cell);
  }

  /** @param {Frame} frame */
  #show(frame) {
    this.#stage = frame.shape?.stage ?? this.#stage;
    if (frame.title !== undefined) this.#listener.resumed?.();
    this.#listener.frame(frame);
  }

  /** @param {...(string | number)} words */
  request(...words) {
    this.#send(REQUEST + words.join(" "));
  }

  /** @param {string} line */
  #send(line) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(`${line}\n`);
    if (!this.#isAwaiting) this.#after(UNANSWERED_MS, () => this.#ping(TIMEOUT_MS));
    this.#isAwaiting = true;
    return true;
  }

  /** @param {Facts} facts */
  #learn(facts) {
    this.#accepted = true;
    if (facts.logout) memory.key.value = memory.ticket.value = "";
    if (facts.key) [memory.key.value, memory.ticket.value] = [facts.key, ""];
    if (facts.ticket) memory.ticket.value = facts.ticket;
    if (facts.bye) [this.#goodbye, this.#lastWords] = [facts.bye, ""];
  }

  /** @param {string} text */
  #hear(text) {
    if (this.#goodbye || !this.#accepted) this.#lastWords += text;
    if (this.#accepted || !this.#resuming) this.#listener.text(text); // The greeting is for a newcomer.
  }

  /** @param {number} [code] none if the server has only gone silent */
  #closed(code) {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    clearTimeout(this.#timer);
    const restart = code === RESTART || this.#goodbye === "restart";
    if (!restart && (this.#goodbye || code === GOODBYE)) {
      this.#ended = true;
      this.#listener.ended(this.#goodbye, this.#lastWords.trim().split("\n").at(-1) ?? "");
      return;
    }
    this.#restarting = restart || (this.#restarting && !this.#accepted);
    this.#listener.interrupted(this.#restarting);
    this.#pause = this.#accepted ? SHORTEST_PAUSE_MS : Math.min(2 * this.#pause, LONGEST_PAUSE_MS);
    // A whole class must not return in the same instant.
    this.#after(this.#pause * (1 + Math.random()), () => this.#wake());
  }

  /** A hidden tab waits until it is looked at, so that it cannot take the game from the one in use. */
  #wake() {
    if (this.#ended || document.hidden) return;
    if (!this.#socket) this.dial();
    else if (this.#socket.readyState === WebSocket.OPEN) this.#ping(WAKING_TIMEOUT_MS);
  }

  /**
   * A socket can look open long after its network has gone.
   * @param {number} timeout
   */
  #ping(timeout) {
    this.#socket?.send(PING);
    this.#isAwaiting = true;
    this.#after(timeout, () => this.#closed());
  }

  /**
   * @param {number} delay
   * @param {() => void} then
   */
  #after(delay, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, delay);
  }
}
