// What a mouse or a finger means on the board. Panning is the browser's own scrolling.

/** @typedef {"open" | "flag" | "chord" | "point"} Intent */
/** @typedef {{cell: HTMLElement, intent: Intent, x: number, y: number, timer: number}} Press */

const LONG_PRESS_MS = 350;
const DRAG_PIXELS = 10; // A browser begins to pan only later, so a short drag would open a cell.
const DOUBLE_CLICK_MS = 500;
const GLIDE_MS = 80; // A touch this soon after the board has moved is only meant to stop it.
const MIDDLE = 1, RIGHT = 2, BOTH_SIDES = 3;

export class Gestures {
  swapped = false; // When swapped, a tap flags and a long press opens.
  /** @type {Press | null} */
  #press = null;
  /** @type {PointerEvent | null} the last press that was not on the board */
  #elsewhere = null;
  #pannedAt = -Infinity;
  #act;

  /**
   * @param {HTMLElement} board
   * @param {(intent: Intent, cell: number) => void} act
   */
  constructor(board, act) {
    this.#act = act;
    board.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const type of /** @type {const} */ (["mousedown", "mouseup"])) {
      // A middle click would otherwise paste.
      board.addEventListener(type, (event) => event.button === MIDDLE && event.preventDefault());
    }
    addEventListener("pointerdown", (event) => this.#down(event, cellAt(board, event)));
    addEventListener("pointermove", (event) => this.#move(event, cellAt(board, event)));
    addEventListener("pointerup", (event) => this.#up(cellAt(board, event)));
    board.parentElement?.addEventListener("scroll", (event) => (this.#pannedAt = event.timeStamp));
    addEventListener("pointercancel", () => this.cancel());
  }

  cancel() {
    clearTimeout(this.#press?.timer);
    this.#press?.cell.classList.remove("pressed");
    this.#press = null;
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement | null} cell
   */
  #down(event, cell) {
    this.cancel();
    if (!cell) this.#elsewhere = event;
    if (!cell || !event.isPrimary || this.#isDoubleClick(event)) return;
    if (event.pointerType === "touch" && event.timeStamp - this.#pannedAt < GLIDE_MS) return;
    const modified = event.altKey || event.ctrlKey || event.shiftKey || event.metaKey;
    const intent = event.button === MIDDLE ? "chord" : this.#intent(cell, event.button === RIGHT || modified);
    const timer = event.pointerType === "mouse" ? 0 : setTimeout(() => this.#held(cell), LONG_PRESS_MS);
    this.#press = { cell, intent, x: event.clientX, y: event.clientY, timer };
    cell.classList.add("pressed");
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement | null} cell
   */
  #move(event, cell) {
    const press = this.#press;
    if (event.pointerType !== "mouse") {
      if (press && distance(event, press) > DRAG_PIXELS) this.cancel();
    } else if (press && event.buttons === BOTH_SIDES) press.intent = "chord";
    else if (cell && !press) this.#do("point", cell);
  }

  /** @param {HTMLElement | null} cell */
  #up(cell) {
    const press = this.#press;
    this.cancel();
    if (press && press.cell === cell) this.#do(press.intent, press.cell);
  }

  /** @param {HTMLElement} cell */
  #held(cell) {
    this.cancel();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
    this.#do(this.#intent(cell, true), cell);
  }

  /**
   * A number cannot be flagged, so it chords whichever way the buttons are set.
   * @param {HTMLElement} cell
   * @param {boolean} secondary
   * @returns {Intent}
   */
  #intent(cell, secondary) {
    if (/\d/.test(cell.dataset.sign ?? "")) return secondary && !this.swapped ? "point" : "open";
    return secondary === this.swapped ? "open" : "flag";
  }

  /**
   * The second half of one on the menu would dig blind, on the board that the first half began.
   * @param {PointerEvent} event
   */
  #isDoubleClick(event) {
    const first = this.#elsewhere;
    return first && event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS && distance(event, first) < DRAG_PIXELS;
  }

  /**
   * @param {Intent} intent
   * @param {HTMLElement} cell
   */
  #do(intent, cell) {
    this.#act(intent, Number(cell.dataset.cell));
  }
}

/**
 * @param {HTMLElement} board
 * @param {PointerEvent} event
 */
function cellAt(board, { target }) {
  return target instanceof HTMLElement && target.dataset.cell && board.contains(target) ? target : null;
}

/**
 * @param {{x: number, y: number}} one
 * @param {{x: number, y: number}} other
 */
function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
