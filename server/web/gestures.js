// What a mouse or a finger means on the board. Panning is the browser's own scrolling, and zoom.js has pinching.
//
// A flag can be taken off again, so it acts as early as it can. Whatever opens a cell acts on release, and only if
// the pointer stayed. Each gesture acts on the sign that is shown, so that none is a blind toggle.

import { settings } from "./settings.js";

/** @typedef {"open" | "chord" | "flag" | "unflag" | "point"} Intent */
/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Press
 * @property {HTMLElement | null} cell
 * @property {Intent | null} intent what letting go will do
 * @property {Point} start
 */

const DRAG_PIXELS = 10; // A browser begins to pan only later, so a short drag would open a cell.
const DOUBLE_CLICK_MS = 500;
const GLIDE_MS = 120; // A touch this soon after the board has moved is only meant to stop it.
const LEFT_BIT = 1, RIGHT_BIT = 2, MIDDLE_BIT = 4; // These are the bits of a pointer event's `buttons`.
const PLAYING_BITS = LEFT_BIT | RIGHT_BIT | MIDDLE_BIT; // Back, Forward and a pen's eraser must open nothing.

export class Gestures {
  /** @type {Press | null} */
  #press = null;
  /** @type {PointerEvent | null} the last press, unless it began a gesture on the board */
  #elsewhere = null;
  #buttons = 0;
  #holdTimer = 0;
  #scrolledAt = -Infinity;
  #grid;
  #listener;

  /**
   * @param {HTMLElement} grid
   * @param {object} listener
   * @param {(intent: Intent, cell: number) => void} listener.move
   * @param {(intent: Intent | null, cell: number) => void} listener.preview shows what letting go would do
   * @param {(point: Point) => boolean} listener.magnify returns whether the cells were too small for a finger
   */
  constructor(grid, listener) {
    this.#grid = grid;
    this.#listener = listener;
    addEventListener("contextmenu", (event) => {
      // Windows opens its menu on release, when the mouse may have left the board.
      const endsGesture = event.button === 2 && !this.#elsewhere;
      if (endsGesture || (event.target instanceof Node && grid.contains(event.target))) event.preventDefault();
    });
    for (const type of /** @type {const} */ (["mousedown", "mouseup"])) {
      // A middle click would otherwise paste, or begin to scroll.
      grid.addEventListener(type, (event) => event.button === 1 && event.preventDefault());
    }
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup"])) {
      addEventListener(type, (event) => (usesButtons(event) ? this.#mouse(event) : this.#finger(event)));
    }
    addEventListener("pointercancel", () => this.cancel());
    addEventListener("scroll", ({ target, timeStamp }) => {
      if (target instanceof Node && target.contains(grid)) this.#scrolledAt = timeStamp;
    }, { capture: true });
  }

  /** Forget the gesture in progress, so that letting go does nothing. */
  cancel() {
    clearTimeout(this.#holdTimer);
    if (this.#press) this.#aim(this.#press, null, null);
    this.#press = null;
  }

  /**
   * Follow the mouse. A second button's press or release arrives as a move, so only `buttons` tells them apart.
   * @param {PointerEvent} event
   */
  #mouse(event) {
    const cell = this.#cellAt(event), buttons = event.buttons & PLAYING_BITS;
    const before = event.type === "pointerdown" ? 0 : this.#buttons; // A menu may have swallowed the last release.
    const pressed = buttons & ~before, released = before & ~buttons;
    this.#buttons = buttons;
    const isNextChord = before && !this.#press; // One button may stay down from one chord to the next.
    if (pressed && (event.type === "pointerdown" || isNextChord)) this.#begin(event, cell);
    const press = this.#press;
    if (!press) {
      if (cell) this.#move("point", cell);
    } else if (released) {
      this.#release(press, cell);
    } else if (buttons & MIDDLE_BIT || buttons === (LEFT_BIT | RIGHT_BIT)) {
      this.#aim(press, cell, "chord"); // A chord follows the mouse, so it can begin with a flag on the next cell.
    } else if (pressed && cell) {
      const modified = event.altKey || event.ctrlKey || event.shiftKey || event.metaKey;
      const intent = intentOn(cell, { secondary: pressed === RIGHT_BIT || modified });
      if (isFlagging(intent)) this.#move(intent, cell);
      else this.#aim(press, cell, intent);
    } else {
      this.#listener.preview(cell === press.cell ? press.intent : null, cellNumber(press.cell));
    }
  }

  /** @param {PointerEvent} event */
  #finger(event) {
    const cell = this.#cellAt(event), press = this.#press;
    if (event.type === "pointerdown") {
      this.#begin(event, cell);
      if (event.timeStamp - this.#scrolledAt < GLIDE_MS) this.cancel();
      if (cell && this.#press) this.#touch(this.#press, cell);
    } else if (press && distance(event, press.start) > DRAG_PIXELS) {
      this.cancel();
    } else if (press && event.type === "pointerup") {
      if (press.intent && this.#listener.magnify(event)) this.cancel();
      else this.#release(press, cell);
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement | null} cell
   */
  #begin(event, cell) {
    this.cancel();
    if (!cell) this.#elsewhere = event;
    if (!cell || !event.isPrimary || this.#isDoubleClick(event)) return;
    this.#press = { cell, intent: null, start: event };
    this.#elsewhere = null;
  }

  /**
   * Treat a touch as a tap until the hold time has passed.
   * @param {Press} press
   * @param {HTMLElement} cell
   */
  #touch(press, cell) {
    this.#aim(press, cell, intentOn(cell, { secondary: false }));
    if (showsNumber(cell)) return;
    this.#holdTimer = setTimeout(() => {
      const intent = intentOn(cell, { secondary: true });
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
      this.#aim(press, cell, isFlagging(intent) ? null : intent);
      if (isFlagging(intent)) this.#move(intent, cell);
    }, settings.holdMs);
  }

  /**
   * @param {Press} press
   * @param {HTMLElement | null} cell
   * @param {Intent | null} intent
   */
  #aim(press, cell, intent) {
    Object.assign(press, { cell, intent });
    this.#listener.preview(intent, cellNumber(cell));
  }

  /**
   * @param {Press} press
   * @param {HTMLElement | null} cell
   */
  #release({ cell: aimedAt, intent }, cell) {
    this.cancel();
    if (!cell || !intent || cell !== aimedAt) return;
    if (intent !== "chord" || showsNumber(cell)) this.#move(intent, cell);
  }

  /**
   * Return whether this is the second half of a double click on a button, which would dig blind on a new board.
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
  #move(intent, cell) {
    this.#listener.move(intent, cellNumber(cell));
  }

  /** @param {Event} event */
  #cellAt({ target }) {
    return target instanceof HTMLElement && target.dataset.cell && this.#grid.contains(target) ? target : null;
  }
}

/**
 * Return whether a pointer acts as a mouse. A pen is like a finger, except while one of its buttons is held.
 * @param {PointerEvent} event
 */
function usesButtons({ pointerType, buttons }) {
  return pointerType === "mouse" || buttons > LEFT_BIT;
}

/**
 * Return what a tap or the left button means on a cell, or with `secondary` a hold or the right button.
 * @param {HTMLElement} cell
 * @param {{secondary: boolean}} how
 * @returns {Intent}
 */
function intentOn(cell, { secondary }) {
  if (showsNumber(cell)) return secondary && !settings.flagMode ? "point" : "chord";
  const isFlagged = cell.dataset.sign === "F";
  if (secondary !== settings.flagMode) return isFlagged ? "unflag" : "flag";
  return isFlagged ? "point" : "open";
}

/** @param {Intent} intent */
function isFlagging(intent) {
  return intent === "flag" || intent === "unflag";
}

/** @param {HTMLElement} cell */
function showsNumber(cell) {
  return /\d/.test(cell.dataset.sign ?? "");
}

/** @param {HTMLElement | null} cell */
function cellNumber(cell) {
  return Number(cell?.dataset.cell ?? -Infinity);
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
