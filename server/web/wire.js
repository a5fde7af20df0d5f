// The bytes on the socket: a lobby port's text, with telnet commands and frames of parts among it.

/** @import { Facts, Frame } from "./parts.js" */
/** @typedef {{text: string} | {facts: Facts} | {frame: Frame}} Piece */

const IAC = 255, DO = 253, SB = 250, SE = 240, TIMING_MARK = 6, CHANNEL = 77;
const FRAME_START = 0x1e, FRAME_END = 0x0a;
const encoder = new TextEncoder();

export const PING = Uint8Array.of(IAC, DO, TIMING_MARK);

/**
 * Returns the bytes that ask for the private channel, and open it with the page's options.
 * @param {object} clientOptions
 */
export function opening(clientOptions) {
  return Uint8Array.of(IAC, DO, CHANNEL, ...privateMessage(clientOptions));
}

/**
 * Returns the bytes of one input: a header with its number and its game, and then its line.
 * @param {{number: number, game: string, line: string}} input
 */
export function numbered({ number, game, line }) {
  return Uint8Array.of(...privateMessage({ input: number, game }), ...encoder.encode(`${line}\n`));
}

/**
 * Returns the subprotocols that carry these bytes in a WebSocket's handshake, which saves a round trip.
 * @param {number[]} bytes
 */
export function earlyInput(bytes) {
  return ["minesweeper", `input.${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`];
}

/**
 * Returns one message of the private channel. UTF-8 has no byte 255, so nothing needs escaping.
 * @param {object} fields
 */
export function privateMessage(fields) {
  return [IAC, SB, CHANNEL, ...encoder.encode(JSON.stringify(fields)), IAC, SE];
}

/** Takes one connection's bytes apart, wherever its messages happen to end. */
export class Reader {
  #unread = new Uint8Array();
  #text = new TextDecoder();

  /**
   * @param {Uint8Array} data
   * @returns {Generator<Piece>}
   */
  *read(data) {
    const joined = new Uint8Array(this.#unread.length + data.length);
    joined.set(this.#unread);
    joined.set(data, this.#unread.length);
    this.#unread = joined;
    for (let size; (size = firstSize(this.#unread)); ) {
      const piece = this.#unread.subarray(0, size);
      this.#unread = this.#unread.subarray(size);
      if (piece[0] === FRAME_START) yield { frame: parsed(piece.subarray(1)) };
      else if (piece[0] !== IAC) yield { text: this.#text.decode(piece, { stream: true }) };
      else if (piece[1] === SB && piece[2] === CHANNEL) yield { facts: parsed(piece.subarray(3, -2)) };
    }
  }
}

/**
 * The size of the first piece, or 0 until all of it is here.
 * @param {Uint8Array} bytes
 */
function firstSize(bytes) {
  if (bytes[0] === FRAME_START) return bytes.indexOf(FRAME_END) + 1;
  if (bytes[0] !== IAC) {
    const end = bytes.findIndex((byte) => byte === IAC || byte === FRAME_START);
    return end < 0 ? bytes.length : end;
  }
  if (bytes[1] === SB) return bytes.findIndex((byte, at) => byte === SE && bytes[at - 1] === IAC) + 1;
  return bytes.length < 3 ? 0 : 3;
}

/** @param {Uint8Array} json */
function parsed(json) {
  return JSON.parse(new TextDecoder().decode(json));
}
