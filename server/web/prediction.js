// Shows the likely effect of the player's inputs at once, as mosh does.
//
// What is on show is always the server's last board, with the waiting inputs laid over it. A frame brings an
// input's effect and its acknowledgement together, so a right prediction is replaced by the same thing, and a
// wrong one just goes. What a dig or a chord uncovers is unknown, so its cells are only marked as pending.

import { neighbours } from "./board.js";

/** @import { Input, Intent } from "./inputs.js" */
/** @import { Frame, Gauges, Shape } from "./parts.js" */

const HIDDEN = ".", FLAG = "F", FAR = 1000;

/** @type {Record<string, [down: number, right: number]>} */
const CURSOR_STEPS = {
  up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1], k: [-1, 0], j: [1, 0], h: [0, -1], l: [0, 1],
  pageup: [-FAR, 0], pagedown: [FAR, 0], home: [0, -FAR], end: [0, FAR],
};

export class Predictor {
  /** @type {Frame} the latest of each field that the server has sent */
  confirmed = {};
  /** @type {string[]} */
  #confirmedRows = [];
  /** @type {string[]} */
  #rows = [];
  #cursor = 0;
  /** @type {Record<string, string>} the JSON of each predicted field, as it is on show */
  #shown = {};

  /**
   * Takes a frame from the server, and returns the frame to draw.
   * @param {Frame} frame
   * @param {Input[]} waiting
   * @param {boolean} isRedial whether it is the first frame of a connection, which repeats the board
   */
  receive(frame, waiting, isRedial) {
    const { game, shape } = this.confirmed;
    const isSameBoard = isRedial && frame.game === game && JSON.stringify(frame.shape) === JSON.stringify(shape);
    Object.assign(this.confirmed, frame);
    const drawn = { ...frame };
    if (frame.shape !== undefined) this.#confirmedRows = [];
    if (isSameBoard && shape) delete drawn.shape; // The board keeps its scrolling, and any gesture on it.
    else if (frame.shape !== undefined) [this.#rows, this.#shown] = [[], {}];
    Object.assign(this.#confirmedRows, frame.rows);
    if (!this.confirmed.shape) return drawn;
    for (const field of /** @type {const} */ (["rows", "cursor", "gauges"])) delete drawn[field];
    return { ...drawn, ...this.predict(waiting) };
  }

  /**
   * Lays the waiting inputs over the server's board, and returns a frame of what that changes on show.
   * @param {Input[]} waiting
   * @returns {Frame}
   */
  predict(waiting) {
    const { shape, game, gauges, mood } = this.confirmed;
    if (!shape) return {};
    const before = this.#rows;
    this.#rows = [...this.#confirmedRows];
    this.#cursor = this.confirmed.cursor ?? 0;
    /** @type {Record<number, Intent>} */
    const pending = {};
    let flagsAdded = 0;
    for (const { move, game: madeIn } of waiting) {
      if (!move || madeIn !== game) continue;
      const { intent, cell } = move, sign = this.#signAt(cell);
      this.#cursor = cell;
      if (mood !== "playing" || pending[cell] === "open" || !canChange(intent, sign)) continue;
      pending[cell] = intent;
      if (intent === "chord") {
        const hidden = neighbours(shape, cell).filter((each) => this.#signAt(each) === HIDDEN);
        for (const each of hidden) if (pending[each] !== "open") pending[each] = intent;
      }
      if (intent === "flag" || intent === "unflag") {
        this.#setSign(shape, cell, intent === "flag" ? FLAG : HIDDEN);
        flagsAdded += intent === "flag" ? 1 : -1;
      }
    }
    const changed = [...this.#rows.entries()].filter(([y, row]) => row !== before[y]);
    const frame = this.#unshown({
      cursor: this.#cursor,
      pending,
      gauges: gauges && adjusted(gauges, flagsAdded, cellName(shape, this.#cursor)),
    });
    return changed.length ? { ...frame, rows: Object.fromEntries(changed) } : frame;
  }

  /**
   * Returns what a gesture means on the cell as it is shown.
   * @param {Intent | "toggle"} intent
   * @param {number} cell
   * @returns {Intent}
   */
  resolve(intent, cell) {
    const sign = this.#signAt(cell);
    if (intent === "toggle") return sign === FLAG ? "unflag" : "flag";
    return intent === "open" && isNumber(sign) ? "chord" : intent;
  }

  /**
   * Returns the move that a key makes on the board, or null if the key is for the server to interpret.
   * A move names its cell, so it means the same on a new connection, whose cursor starts in the middle.
   * @param {string} key
   * @returns {[Intent | "toggle", number] | null}
   */
  moveForKey(key) {
    const { shape, sheet, actions = [] } = this.confirmed;
    if (!shape || sheet || actions.some((action) => action.key === key)) return null;
    if (key === " " || key === "enter") return ["open", this.#cursor];
    if (key === "f") return ["toggle", this.#cursor];
    if (key === "tab" || key === "backtab") return ["point", this.#nextOnFrontier(shape, key === "tab" ? 1 : -1)];
    if (!Object.hasOwn(CURSOR_STEPS, key)) return null;
    const [down, right] = CURSOR_STEPS[key], [y, x] = locate(shape, this.#cursor);
    return ["point", clamp(y + down, shape.letters.length) * shape.stride + clamp(x + right, shape.width)];
  }

  /**
   * Returns the next hidden cell beside a number, in reading order or against it, or else the cursor's.
   * @param {Shape} shape
   * @param {1 | -1} direction
   */
  #nextOnFrontier(shape, direction) {
    const size = shape.stride * shape.letters.length;
    for (let step = 1; step < size; step++) {
      const cell = (this.#cursor + step * direction + size) % size;
      if (this.#signAt(cell) !== HIDDEN) continue;
      if (neighbours(shape, cell).some((each) => isNumber(this.#signAt(each)))) return cell;
    }
    return this.#cursor;
  }

  /**
   * Returns the sign on show in a cell, which is empty off the board.
   * @param {number} cell
   */
  #signAt(cell) {
    if (!this.confirmed.shape) return "";
    const [y, x] = locate(this.confirmed.shape, cell);
    return this.#rows[y]?.[x] ?? "";
  }

  /**
   * @param {Shape} shape
   * @param {number} cell
   * @param {string} sign
   */
  #setSign(shape, cell, sign) {
    const [y, x] = locate(shape, cell), row = this.#rows[y];
    this.#rows[y] = row.slice(0, x) + sign + row.slice(x + 1);
  }

  /**
   * Returns those fields that are not on show already, and counts them as shown.
   * @param {Frame} fields
   * @returns {Frame}
   */
  #unshown(fields) {
    const unshown = Object.entries(fields).filter(([name, value]) => this.#shown[name] !== JSON.stringify(value));
    for (const [name, value] of unshown) this.#shown[name] = JSON.stringify(value);
    return Object.fromEntries(unshown);
  }
}

/**
 * @param {Intent} intent
 * @param {string} sign
 */
function canChange(intent, sign) {
  if (intent === "chord") return isNumber(sign);
  return intent !== "point" && sign === (intent === "unflag" ? FLAG : HIDDEN);
}

/** @param {string} sign */
function isNumber(sign) {
  return /\d/.test(sign);
}

/**
 * @param {Gauges} gauges
 * @param {number} flagsAdded
 * @param {string} cell the name of the cursor's cell
 * @returns {Gauges}
 */
function adjusted([minesLeft, lives, clock, clockLabel], flagsAdded, cell) {
  return [minesLeft - flagsAdded, lives, clock, clockLabel, cell];
}

/**
 * @param {Shape} shape
 * @param {number} cell
 */
function cellName(shape, cell) {
  const [y, x] = locate(shape, cell);
  return shape.letters[y] + (x + 1);
}

/**
 * @param {Shape} shape
 * @param {number} cell
 */
function locate({ stride }, cell) {
  return [Math.floor(cell / stride), cell % stride];
}

/**
 * @param {number} index
 * @param {number} length
 */
function clamp(index, length) {
  return Math.min(Math.max(index, 0), length - 1);
}
