// The player's inputs, each numbered and kept until the server acknowledges it.
// play/inputs.py explains how the server plays each once, and only in the game that it was made in.

import { Kept } from "./memory.js";

/** @import { Receipt } from "./parts.js" */
/** @typedef {"open" | "chord" | "flag" | "unflag" | "point"} Intent */
/**
 * @typedef {object} Input
 * @property {number} number
 * @property {string} game the name of the game on show when the input was made
 * @property {string} line
 * @property {{intent: Intent, cell: number}} [move]
 * @property {(wasPlayed: boolean) => void} [settle]
 */

export const ANY_GAME = "*";

const handedOver = new Kept("sessionStorage", "inputs");

export class InputQueue {
  /** @type {Input[]} the inputs that the server has not acknowledged, oldest first */
  waiting = [];
  /** The server keeps the last number under this name. */
  stream = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #last = 0;
  #lastSent = 0;

  /** Takes over this tab's stream, and the moves that were waiting when it was reloaded. */
  constructor() {
    if (handedOver.value) [this.stream, this.#last, this.waiting] = JSON.parse(handedOver.value);
    // A duplicated tab gets a copy of the storage, so the stream is there only while no page is using it.
    handedOver.value = "";
    addEventListener("pageshow", () => (handedOver.value = ""));
    addEventListener("pagehide", () => {
      // A command may hold a secret, or lead away from the address that the new page opens.
      const kept = this.waiting.filter((input) => input.move || /^say /.test(input.line));
      handedOver.value = JSON.stringify([this.stream, this.#last, kept]);
    });
  }

  /**
   * Numbers an input and queues it. Resolves, once it is answered, to whether it was played.
   * @param {Omit<Input, "number">} input
   * @returns {Promise<boolean>}
   */
  add(input) {
    const last = this.waiting.at(-1);
    // Only the cursor's latest place matters.
    if (input.move && last?.move?.intent === "point" && last.number > this.#lastSent) this.waiting.pop();
    return new Promise((settle) => this.waiting.push({ ...input, number: ++this.#last, settle }));
  }

  /** Returns the inputs that this connection has not carried, and counts them as sent. */
  takeUnsent(most = Infinity) {
    const unsent = this.waiting.filter((input) => input.number > this.#lastSent).slice(0, most);
    this.#lastSent = unsent.at(-1)?.number ?? this.#lastSent;
    return unsent;
  }

  /** Counts every waiting input as unsent, for a new connection. */
  rewind() {
    this.#lastSent = 0;
  }

  /**
   * Removes the inputs that a receipt acknowledges.
   * @param {Receipt} receipt
   */
  acknowledge({ ack = 0, refused = [] }) {
    const answered = this.waiting.filter((input) => input.number <= ack);
    this.waiting = this.waiting.slice(answered.length);
    for (const input of answered) input.settle?.(!refused.includes(input.number));
  }

  /** Gives up every waiting input. */
  clear() {
    for (const input of this.waiting.splice(0)) input.settle?.(false);
  }
}
