// Racers' boards side by side, leaders first, as many as can still be made out.

import { Board } from "./board.js";
import { byId, make } from "./dom.js";

/** @import { Frame, Standings } from "./parts.js" */

const SMALLEST = 11, LARGEST = 48; // These are sides of a cell, in pixels.
const MARGIN = 22, CAPTION = 30; // These are the pixels around each board, and above it.

export class Gallery {
  #element = byId("gallery");
  /** @type {Map<number, {figure: HTMLElement, board: Board}>} by index in the standings */
  #shown = new Map();
  /** @type {Standings | null} */
  #standings = null;
  /** @type {number[]} by seat */
  #colors = [];

  constructor() {
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.#element);
  }

  /** @param {Frame} frame */
  show({ standings, room, gallery = {} }) {
    this.#colors = room?.colors ?? this.#colors;
    this.#standings = standings ?? this.#standings;
    for (const [index, rows] of Object.entries(gallery)) this.#draw(Number(index), rows);
    for (const [index, { figure }] of this.#shown) {
      const [seat = 0, , place = "", name = "", , score = ""] = this.#standings?.rows[index] ?? [];
      figure.dataset.color = String(this.#colors[seat]);
      figure.firstElementChild?.replaceChildren(...[place, name, score].map((text) => make("bdi", "", text)));
    }
    this.#element.hidden = !this.#shown.size;
    this.#fit();
  }

  /**
   * @param {number} index
   * @param {string[] | null} rows
   */
  #draw(index, rows) {
    const shape = this.#standings?.shape, old = this.#shown.get(index);
    if (!rows || !shape || !old?.board.hasShape(shape)) {
      old?.figure.remove();
      this.#shown.delete(index);
    }
    if (!rows || !shape) return;
    if (!this.#shown.has(index)) {
      const grid = make("div", "board"), figure = make("figure", "", make("figcaption", ""), grid);
      grid.ariaHidden = "true";
      figure.style.order = String(index);
      this.#element.append(figure);
      this.#shown.set(index, { figure, board: new Board(grid, shape) });
    }
    this.#shown.get(index)?.board.draw(rows);
  }

  #fit() {
    const indices = [...this.#shown.keys()].sort((one, other) => one - other);
    let count = indices.length;
    while (count > 1 && this.#side(count) < SMALLEST) count--;
    for (const [index, { figure }] of this.#shown) figure.hidden = indices.indexOf(index) >= count;
    if (count) this.#element.style.setProperty("--side", `${Math.max(this.#side(count), SMALLEST / 2)}px`);
  }

  /**
   * Return the side of the largest cells with which so many boards fit, in any number of columns.
   * @param {number} count
   */
  #side(count) {
    if (!this.#standings) return 0;
    const { width, letters } = this.#standings.shape;
    const height = this.#element.clientHeight;
    const sides = Array.from({ length: count }, (_, index) => {
      const columns = index + 1, rows = Math.ceil(count / columns);
      const across = (this.#element.clientWidth / columns - MARGIN) / width;
      return Math.min(across, (height / rows - MARGIN - CAPTION) / letters.length, LARGEST);
    });
    return Math.floor(Math.max(...sides));
  }
}
