// A board as a grid of elements. painter.js draws each cell from its data attributes.

import { make } from "./dom.js";
import { Painter } from "./painter.js";

/** @import { Picture, Shape } from "./parts.js" */

/** @type {Record<string, string>} */
const SPOKEN = { ".": "hidden", F: "flag", "!": "exploded", "*": "mine", R: "flagged mine", x: "wrong flag" };

export class Board {
  /** @type {Map<number, HTMLElement>} by the server's number for the cell */
  cells = new Map();
  /** @type {Map<string, HTMLElement[]>} */
  #decorated = new Map();
  #painter;

  /**
   * @param {HTMLElement} element
   * @param {Shape} shape
   */
  constructor(element, shape) {
    this.shape = shape;
    const columns = Array.from({ length: shape.width }, (_, x) => String(x + 1));
    const heading = ["", ...columns].map((name) => withRole(name ? "columnheader" : "none", make("b", "", name)));
    const rows = [...shape.letters].map((letter, y) => [
      withRole("rowheader", make("b", "", letter)),
      ...columns.map((column, x) => this.#cell(y * shape.stride + x, letter + column)),
    ]);
    element.replaceChildren(...[heading, ...rows].map((row) => withRole("row", make("div", "", ...row))));
    this.#painter = new Painter(this.cells, shape);
    element.append(this.#painter.canvas);
    element.style.setProperty("--columns", String(shape.width));
    element.style.setProperty("--rows", String(shape.letters.length));
  }

  /** @param {Shape} shape */
  hasShape(shape) {
    return JSON.stringify(shape) === JSON.stringify(this.shape);
  }

  /**
   * Return the numbers of a cell and its neighbours. Those beyond an edge belong to no cell.
   * @param {number} cell
   */
  around(cell) {
    return [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => cell + down * this.shape.stride + right));
  }

  /**
   * Draw these rows, and return one of the cells that changed.
   * @param {Record<number, string>} rows a sign for each cell, by row
   */
  draw(rows) {
    let changed;
    for (const [y, signs] of Object.entries(rows)) {
      for (const [x, sign] of [...signs].entries()) {
        const cell = this.cells.get(Number(y) * this.shape.stride + x);
        if (!cell || cell.dataset.sign === sign) continue;
        changed ??= cell;
        cell.dataset.sign = sign;
        cell.ariaLabel = `${cell.dataset.name} ${SPOKEN[sign] ?? sign}`;
        this.#painter.paint(cell);
      }
    }
    return changed;
  }

  /**
   * Give these cells a data attribute, and take it from those that had it.
   * @param {string} attribute
   * @param {Record<number, string | number>} values
   */
  decorate(attribute, values) {
    const before = this.#decorated.get(attribute) ?? [];
    for (const cell of before) delete cell.dataset[attribute];
    const decorated = Object.entries(values).flatMap(([number, value]) => {
      const cell = this.cells.get(Number(number));
      if (cell) cell.dataset[attribute] = String(value);
      return cell ?? [];
    });
    this.#decorated.set(attribute, decorated);
    for (const cell of new Set([...before, ...decorated])) this.#painter.paint(cell);
  }

  /** Take every decoration off, so that the cells can serve for a new game. */
  undecorate() {
    for (const attribute of this.#decorated.keys()) this.decorate(attribute, {});
  }

  /**
   * @param {number} number
   * @param {string} name
   */
  #cell(number, name) {
    const cell = withRole("gridcell", make("i", ""));
    Object.assign(cell.dataset, { cell: number, name });
    this.cells.set(number, cell);
    return cell;
  }
}

/**
 * Return a board that is only to be looked at.
 * @param {Picture} picture
 */
export function pictured({ shape, rows, marks, cursor }) {
  const element = withRole("grid", make("div", "board keyed"));
  const board = new Board(element, shape);
  board.draw(rows);
  board.decorate("mark", marks);
  board.decorate("cursor", cursor === null ? {} : { [cursor]: "" });
  return element;
}

/**
 * @param {string} role
 * @param {HTMLElement} element
 */
function withRole(role, element) {
  element.setAttribute("role", role);
  return element;
}
