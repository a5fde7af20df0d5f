// One WebSocket to the server, and the watch on whether it has gone silent.

import { PING, Reader, earlyInput } from "./wire.js";

/** @import { Piece } from "./wire.js" */
/**
 * @typedef {object} SocketListener
 * @property {(pieces: Piece[]) => void} received
 * @property {() => void} silent an answer is overdue; the socket stays open, since it may yet come
 * @property {(code: number) => void} closed
 */

// The server answers every input, or says twice a second that it is still working on one.
const ANSWER_MS = 1000;
const IDLE_MS = 3000, HIDDEN_IDLE_MS = 20_000; // A ping follows this much silence.

export class Socket {
  #socket;
  #listener;
  #timer = 0;
  #isAwaiting = false;

  /**
   * @param {number[]} firstBytes these travel in the handshake
   * @param {SocketListener} listener
   */
  constructor(firstBytes, listener) {
    const reader = new Reader();
    this.#listener = listener;
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`, earlyInput(firstBytes));
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => {
      this.#isAwaiting = false;
      this.#after(document.hidden ? HIDDEN_IDLE_MS : IDLE_MS, () => this.ping());
      listener.received([...reader.read(new Uint8Array(data))]);
    };
    this.#socket.onclose = ({ code }) => listener.closed(code);
    this.expectAnswer();
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  send(bytes) {
    this.#socket.send(bytes);
    this.expectAnswer();
  }

  /** Asks for a sign of life, since a socket can look open long after its network has gone. */
  ping() {
    if (this.isOpen) this.send(PING);
  }

  /** Reports silence unless the server says something soon. */
  expectAnswer() {
    if (!this.#isAwaiting) this.#after(ANSWER_MS, () => this.#listener.silent());
    this.#isAwaiting = true;
  }

  /** Closes the socket, after which its listener hears nothing. */
  close() {
    clearTimeout(this.#timer);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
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
