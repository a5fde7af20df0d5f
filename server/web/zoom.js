// The size of the board's cells, and which part of a large board is in view.

import { byId } from "./dom.js";
import { distance } from "./gestures.js";

/** @import { Point } from "./gestures.js" */

// These are sides of a cell, in pixels.
const SIDES = {
  largest: 60,
  comfortable: 36, // A board that must be panned begins like this.
  finger: 26, // A board is shown whole if its cells are at least this large, or `mouse` with one.
  aimable: 22, // A tap on a smaller cell zooms in.
  mouse: 18,
  legible: 14,
};
const LABELS = 22; // The labels and the board's margin take this many pixels.

export const hasTouchScreen = matchMedia("(pointer: coarse)");
const isUpright = matchMedia("(width < 760px) and (orientation: portrait)"); // game.css has the same test.

export class Zoom {
  #isAimedAt = true;
  #field = byId("field");
  #pan = byId("pan");
  #grid = byId("board");
  #button = byId("zoom");
  #columns = 0;
  #rows = 0;
  #side = 0;
  #chosenSide = 0; // This is 0 until the player zooms.
  /** @type {Point} the place in the middle of the view, in cells, which a rotation keeps there */
  #centre = { x: 0, y: 0 };
  #fittedWidth = 0;
  #ownScroll = ""; // A scroll to this position was not the player's.
  /** @type {{spread: number, side: number, anchor: Point} | null} */
  #pinch = null;

  constructor() {
    new ResizeObserver(() => requestAnimationFrame(() => this.#resized())).observe(this.#field);
    hasTouchScreen.addEventListener("change", () => this.fit());
    this.#pan.addEventListener("scroll", () => {
      const isThePlayers = this.#scrollPosition() !== this.#ownScroll && this.#field.clientWidth === this.#fittedWidth;
      if (isThePlayers) this.#centre = this.#placeAt(this.#middle());
    });
    for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend"])) {
      this.#field.addEventListener(type, (event) => this.#followPinch(event), { passive: false });
    }
    this.#field.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return; // A pinch on a trackpad arrives as the wheel with Ctrl.
      event.preventDefault();
      this.#zoomTo(this.#side - Math.sign(event.deltaY), this.#placeAt(event), event);
    }, { passive: false });
    this.#button.addEventListener("click", () => {
      this.#chosenSide = this.#side > this.#wholeSide() ? 1 : SIDES.comfortable;
      this.fit();
    });
  }

  /**
   * Take the size of a new board. The player's zoom is kept if the last board was as large.
   * @param {number} columns
   * @param {number} rows
   */
  begin(columns, rows) {
    if (columns !== this.#columns || rows !== this.#rows) this.#chosenSide = 0;
    this.#columns = columns;
    this.#rows = rows;
    const { style } = document.body;
    style.setProperty("--columns", String(columns));
    style.setProperty("--rows", String(rows));
  }

  /**
   * Bring a place to the middle of the view, as far as the board can be panned.
   * @param {Point} place in cells
   */
  centreOn(place) {
    this.#centre = place;
    queueMicrotask(() => this.fit()); // The rest of the frame decides how much space there is.
  }

  /**
   * Say whether the player still aims at cells. If not, they may be smaller, so that the whole board is in view.
   * @param {boolean} isAimedAt
   */
  setAimedAt(isAimedAt) {
    if (isAimedAt !== this.#isAimedAt) queueMicrotask(() => this.fit());
    this.#isAimedAt = isAimedAt;
  }

  /** Size the cells to the space that there is, and keep the same place in view. */
  fit() {
    this.#fittedWidth = this.#field.clientWidth;
    if (!this.#fittedWidth) return;
    const whole = this.#wholeSide();
    const smallest = hasTouchScreen.matches ? SIDES.finger : SIDES.mouse;
    const panned = hasTouchScreen.matches ? SIDES.comfortable : SIDES.finger;
    const automatic = whole >= (this.#isAimedAt ? smallest : SIDES.legible) ? whole : panned;
    this.#setSide(this.#chosenSide || automatic);
    this.#scrollTo(this.#centre, this.#middle());
  }

  /**
   * Zoom in on a point if the cells are too small to be sure which one a finger meant. Return whether they were.
   * @param {Point} point
   */
  magnify(point) {
    if (this.#side >= SIDES.aimable) return false;
    this.#zoomTo(SIDES.comfortable, this.#placeAt(point), point);
    return true;
  }

  #resized() {
    // On an upright phone a message takes its space from the board, and no cell may move under a finger for that.
    const isOnlyShorter = isUpright.matches && this.#field.clientWidth === this.#fittedWidth;
    if (!this.#isAimedAt || !isOnlyShorter) this.fit();
  }

  /** @param {TouchEvent} event */
  #followPinch(event) {
    if (event.touches.length !== 2) {
      this.#pinch = null;
      return;
    }
    if (event.cancelable) event.preventDefault();
    const [one, other] = [...event.touches].map(({ clientX, clientY }) => ({ x: clientX, y: clientY }));
    const between = { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 }, spread = distance(one, other);
    this.#pinch ??= { spread, side: this.#side, anchor: this.#placeAt(between) };
    this.#zoomTo((this.#pinch.side * spread) / this.#pinch.spread, this.#pinch.anchor, between);
  }

  /**
   * @param {number} side
   * @param {Point} place on the board, in cells
   * @param {Point} point in the window, where that place must stay
   */
  #zoomTo(side, place, point) {
    this.#setSide(side);
    this.#chosenSide = this.#side > this.#wholeSide() ? this.#side : 1; // A whole view stays whole in any window.
    this.#scrollTo(place, point);
    this.#centre = this.#placeAt(this.#middle());
  }

  /** @param {number} wanted */
  #setSide(wanted) {
    const whole = this.#wholeSide();
    this.#side = Math.max(whole, Math.min(Math.round(wanted), SIDES.largest));
    this.#grid.style.setProperty("--side", `${this.#side}px`);
    byId("gauges").style.setProperty("--board-width", `${this.#side * this.#columns + LABELS}px`);
    this.#pan.classList.toggle("panning", this.#side > whole);
    this.#button.hidden = this.#side === whole && (whole >= SIDES.finger || !this.#chosenSide);
    this.#button.ariaPressed = String(this.#side === whole);
  }

  /** Return the largest side with which the whole board is in view. */
  #wholeSide() {
    const across = (this.#field.clientWidth - LABELS) / this.#columns;
    const down = (this.#field.clientHeight - LABELS) / this.#rows;
    return Math.max(Math.floor(Math.min(across, down, SIDES.largest)), 4);
  }

  /**
   * @param {Point} place
   * @param {Point} point
   */
  #scrollTo(place, point) {
    const now = this.#placeAt(point);
    this.#pan.scrollBy((place.x - now.x) * this.#side, (place.y - now.y) * this.#side);
    this.#ownScroll = this.#scrollPosition();
  }

  /**
   * Return the place on the board, in cells, that is under a point in the window.
   * @param {Point} point
   */
  #placeAt({ x, y }) {
    const { left, top } = (this.#grid.querySelector("i") ?? this.#grid).getBoundingClientRect();
    return { x: (x - left) / this.#side, y: (y - top) / this.#side };
  }

  #middle() {
    const { x, y, width, height } = this.#pan.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  #scrollPosition() {
    return `${this.#pan.scrollLeft} ${this.#pan.scrollTop}`;
  }
}
