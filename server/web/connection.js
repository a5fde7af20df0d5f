// The page's link to the server, over as many sockets as it takes.
//
// Inputs are taken at any time, and wait in a queue until they are acknowledged. When a socket closes or goes
// silent, a probe looks for the server. As soon as it answers, a new socket logs the player in and sends what
// still waits. A goodbye is final, except for a restart's, or two tabs would put each other out for ever.

import { ANY_GAME, InputQueue } from "./inputs.js";
import * as memory from "./memory.js";
import { Predictor } from "./prediction.js";
import { Probe } from "./probe.js";
import { Socket } from "./socket.js";
import { numbered, opening, privateMessage } from "./wire.js";

/** @import { Input, Intent } from "./inputs.js" */
/** @import { Facts, Frame, Receipt } from "./parts.js" */
/** @import { Piece } from "./wire.js" */
/**
 * @typedef {object} Listener
 * @property {() => void} opened a dial is about to begin, so this is the time to call `introduce`
 * @property {(frame: Frame) => void} frame a frame from the server, or one that is only predicted
 * @property {(text: string) => void} text
 * @property {(isQuiet: boolean) => void} [quiet] an answer is overdue, or has come at last
 * @property {(restart: boolean) => void} interrupted the socket has closed, and another will follow
 * @property {() => void} [resumed] the server has answered, after silence or on a new socket
 * @property {(cause: string, lastWords: string) => void} ended
 */

const REQUEST = "\\"; // This begins a line that is for the page's view, and is no command.
const FOR_ANY_GAME = ["go", "rooms", "lines", "projector"]; // These requests mean the same whatever is on show.
const VERSION = document.querySelector("script[data-version]")?.getAttribute("data-version") ?? "";
const SHORTEST_PAUSE_MS = 100, LONGEST_PAUSE_MS = 4000;
const QUIET_NOTICE_MS = 500; // The player is told of a silence only if it lasts this much longer.
const POINT_MS = 100; // The cursor's place is sent at most this often.
const MOST_EARLY_BYTES = 1500; // A proxy limits the size of a header.
const GOODBYE = 1000, RESTART = 1012;

const reloadedFrom = new memory.Kept("sessionStorage", "reloaded");

export class Connection {
  /** @type {Socket | null} */
  #socket = null;
  #inputs = new InputQueue();
  #predictor = new Predictor();
  #probe = new Probe((etag) => this.#reached(etag));
  #listener;
  #page = "screen";
  #game = ANY_GAME;
  #pause = 0; // This grows while the server can be reached and yet no dial succeeds.
  #pointTimer = 0;
  #quietTimer = 0;
  #isQuiet = false;
  #hasEnded = false;
  #restarting = false;
  // These describe the present socket.
  #accepted = false;
  #resuming = false;
  #hasFrame = false;
  #goodbye = "";
  #lastWords = "";

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    document.addEventListener("visibilitychange", () => this.#socket?.ping());
    for (const change of ["online", "offline", "pageshow"]) addEventListener(change, () => this.#socket?.ping());
  }

  /** Opens a new socket in place of any other, and logs in with the secret that the browser keeps. */
  dial() {
    this.#hangUp();
    this.#hasEnded = this.#accepted = this.#hasFrame = false;
    this.#goodbye = this.#lastWords = "";
    this.#listener.opened();
    this.#socket = new Socket(this.#firstBytes(), {
      received: (pieces) => this.#receive(pieces),
      silent: () => this.#silent(),
      closed: (code) => this.#closed(code),
    });
  }

  /**
   * Chooses how the connection that is about to open will begin.
   * @param {"screen" | "lines"} page
   */
  introduce(page) {
    this.#page = page;
  }

  /**
   * Sends a line, as if it were typed at a terminal. Resolves to whether the server carried it out.
   * @param {string} line
   * @param {{anyGame?: boolean}} [options] `anyGame` is for a line that means the same whatever is on show
   */
  run(line, { anyGame = false } = {}) {
    const plain = oneLine(line);
    return this.#add({ line: plain.startsWith(REQUEST) ? ` ${plain}` : plain, game: anyGame ? ANY_GAME : this.#game });
  }

  /**
   * Says something to the room. Resolves to whether it was said.
   * @param {string} words
   */
  say(words) {
    return this.run(`say ${words}`);
  }

  /**
   * Sends a request to the page's view. Resolves to whether the server carried it out.
   * @param {...(string | number)} words
   * @returns {Promise<boolean>}
   */
  request(...words) {
    const line = REQUEST + oneLine(words.join(" "));
    return this.#add({ line, game: FOR_ANY_GAME.includes(String(words[0])) ? ANY_GAME : this.#game });
  }

  /**
   * Presses a key.
   * @param {string} key the server's name for it
   */
  press(key) {
    const move = this.#predictor.moveForKey(key);
    if (move) this.move(...move);
    // A new connection has no question open, and there an answer must not be taken for a key of the game.
    else this.request(this.#predictor.confirmed.sheet ? "answer" : "key", key);
  }

  /**
   * Acts on a cell of the board on show, and draws the likely effect at once.
   * @param {Intent | "toggle"} gesture
   * @param {number} cell
   */
  move(gesture, cell) {
    const intent = this.#predictor.resolve(gesture, cell);
    this.#add({ line: `${REQUEST}${intent} ${cell}`, game: this.#game, move: { intent, cell } });
    this.#listener.frame(this.#predictor.predict(this.#inputs.waiting));
  }

  // Sending

  /** @param {Omit<Input, "number">} input */
  #add(input) {
    if (this.#hasEnded) return Promise.resolve(false);
    const answer = this.#inputs.add(input);
    if (input.move?.intent !== "point") this.#send();
    else if (!this.#pointTimer) this.#sendPoints();
    return answer;
  }

  #sendPoints() {
    this.#pointTimer = this.#send() ? setTimeout(() => this.#sendPoints(), POINT_MS) : 0;
  }

  /** Sends the inputs that this socket has not carried, and returns whether there were any. */
  #send() {
    const unsent = this.#socket?.isOpen ? this.#inputs.takeUnsent() : [];
    for (const input of unsent) this.#socket?.send(numbered(input));
    return unsent.length > 0;
  }

  /** Returns the bytes that log in, put the cursor back, and begin on the waiting inputs. */
  #firstBytes() {
    const login = memory.ticket.value || memory.key.value || undefined;
    const dial = performance.timeOrigin + performance.now();
    const bytes = [...opening({ page: this.#page, version: VERSION, stream: this.#inputs.stream, dial, login })];
    const { shape, cursor } = this.#predictor.confirmed;
    this.#resuming = Boolean(login);
    if (shape) bytes.push(...privateMessage({ game: this.#game, cell: cursor }));
    this.#inputs.rewind();
    for (const input of this.#inputs.waiting) {
      const more = numbered(input);
      if (bytes.length + more.length > MOST_EARLY_BYTES) break;
      bytes.push(...more);
      this.#inputs.takeUnsent(1);
    }
    return bytes;
  }

  // Receiving

  /** @param {Piece[]} pieces */
  #receive(pieces) {
    this.#probe.stop();
    this.#endSilence();
    for (const piece of pieces) {
      if ("facts" in piece) this.#learn(piece.facts);
      else if ("text" in piece) this.#hear(piece.text);
      else if (!this.#goodbye) this.#show(piece.frame);
    }
    this.#send();
    if (this.#inputs.waiting.length) this.#socket?.expectAnswer();
  }

  /** @param {Facts} facts */
  #learn(facts) {
    if (facts.logout) memory.key.value = memory.ticket.value = "";
    if (facts.key) [memory.key.value, memory.ticket.value] = [facts.key, ""];
    if (facts.ticket) memory.ticket.value = facts.ticket;
    if (facts.bye) [this.#goodbye, this.#lastWords] = [facts.bye, ""];
    this.#acknowledge(facts.receipt);
    if (!this.#accepted && !facts.bye) {
      this.#pause = 0;
      this.#restarting = false;
      reloadedFrom.value = "";
      this.#listener.resumed?.();
    }
    this.#accepted = true;
  }

  /** @param {Receipt} receipt */
  #acknowledge(receipt = {}) {
    this.#game = receipt.game ?? this.#game;
    this.#inputs.acknowledge(receipt);
  }

  /** @param {Frame} frame */
  #show(frame) {
    const isFirst = !this.#hasFrame;
    this.#hasFrame = true;
    this.#acknowledge(frame.receipt);
    if (frame.shape !== undefined || frame.receipt?.game) frame.game = this.#game;
    this.#listener.frame(this.#predictor.receive(frame, this.#inputs.waiting, isFirst));
    if (frame.lines) this.#predictor = new Predictor();
  }

  /** @param {string} text */
  #hear(text) {
    if (this.#goodbye || !this.#accepted) this.#lastWords += text;
    if (this.#accepted || !this.#resuming) this.#listener.text(text); // The greeting is for a newcomer.
  }

  // Coming back

  #silent() {
    this.#probe.start(this.#pause);
    this.#quietTimer ||= setTimeout(() => {
      this.#isQuiet = true;
      this.#listener.quiet?.(true);
    }, QUIET_NOTICE_MS);
  }

  #endSilence() {
    clearTimeout(this.#quietTimer);
    this.#quietTimer = 0;
    if (!this.#isQuiet) return;
    this.#isQuiet = false;
    this.#listener.quiet?.(false);
    if (this.#accepted) this.#listener.resumed?.();
  }

  /** @param {number} code */
  #closed(code) {
    this.#hangUp();
    clearTimeout(this.#quietTimer);
    this.#quietTimer = 0;
    if (this.#goodbye === "outdated" && this.#reload()) return;
    const restart = code === RESTART || this.#goodbye === "restart";
    if (!restart && (this.#goodbye || code === GOODBYE)) {
      this.#hasEnded = true;
      this.#inputs.clear();
      this.#listener.frame(this.#predictor.predict([]));
      this.#listener.ended(this.#goodbye, this.#lastWords.trim().split("\n").at(-1) ?? "");
      return;
    }
    this.#restarting ||= restart;
    this.#listener.interrupted(this.#restarting);
    // A whole class must not return in the same instant.
    this.#probe.start(Math.max(this.#pause, SHORTEST_PAUSE_MS) * (1 + Math.random()));
  }

  /**
   * Dials again, now that the server has answered a probe. An old socket that still worked would have spoken first.
   * @param {string | null} etag
   */
  #reached(etag) {
    if (etag && !etag.includes(VERSION) && this.#reload()) return;
    this.#pause = Math.min(2 * this.#pause || SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS);
    this.dial();
  }

  /** Fetches the server's own page, and returns true, unless the last reload only gave this one again. */
  #reload() {
    if (reloadedFrom.value === VERSION) return false;
    reloadedFrom.value = VERSION;
    location.reload();
    return true;
  }

  #hangUp() {
    this.#probe.stop();
    this.#socket?.close();
    this.#socket = null;
  }
}

/** @param {string} text */
function oneLine(text) {
  // eslint-disable-next-line no-control-regex
  return text.replace(/[\x00-\x1f\x7f]/g, " ").slice(0, 2000);
}
