// A board as a grid of elements. Each has its sign and decorations as data attributes, and painter.js draws them.

import { make } from "./dom.js";
import { Painter } from "./painter.js";

/** @import { Picture, Shape } from "./parts.js" */

/** @type {Record<string, string>} */
const SPOKEN = { ".": "hidden", F: "flag", "!": "exploded", "*": "mine", R: "flagged mine", x: "wrong flag" };
const PAINTED = ["mark", "chance", "pressed", "pending"]; // The style sheet draws the other decorations.

export class Board {
  /** @type {Map<number, HTMLElement>} by the server's number for the cell */
  cells = new Map();
  /** @type {string[]} by cell; a redraw is a measured hot path, where reading attributes back is slow */
  #signs = [];
  /** @type {Record<string, Record<number, string | number>>} by attribute, and then by cell */
  #decorations = {};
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
    this.#painter = new Painter(shape, (cell) => this.#lookOf(cell));
    element.append(this.#painter.canvas);
    element.style.setProperty("--columns", String(shape.width));
    element.style.setProperty("--rows", String(shape.letters.length));
  }

  /** @param {Shape} shape */
  hasShape(shape) {
    return JSON.stringify(shape) === JSON.stringify(this.shape);
  }

  /**
   * Draw these rows, and return the numbers of the cells that changed.
   * @param {Record<number, string>} rows a sign for each cell, by row
   */
  draw(rows) {
    const { stride, letters } = this.shape;
    /** @type {number[]} */
    const changed = [];
    for (const [y, signs] of Object.entries(rows)) {
      for (let x = 0; x < signs.length; x++) {
        const number = Number(y) * stride + x, sign = signs[x], cell = this.cells.get(number);
        if (!cell || this.#signs[number] === sign) continue;
        changed.push(number);
        this.#signs[number] = sign;
        cell.setAttribute("data-sign", sign);
        cell.setAttribute("aria-label", `${letters[Number(y)]}${x + 1} ${SPOKEN[sign] ?? sign}`);
      }
    }
    this.#painter.paint(changed);
    return changed;
  }

  /**
   * Give these cells a data attribute, and take it from those that had it.
   * @param {string} attribute
   * @param {Record<number, string | number>} values
   */
  decorate(attribute, values) {
    const before = this.#decorations[attribute] ?? {};
    this.#decorations[attribute] = values;
    for (const number of Object.keys({ ...before, ...values }).map(Number)) {
      const cell = this.cells.get(number);
      if (!cell || before[number] === values[number]) continue;
      if (number in values) cell.dataset[attribute] = String(values[number]);
      else delete cell.dataset[attribute];
      if (PAINTED.includes(attribute)) this.#painter.paint([number]);
    }
  }

  /** Take every decoration off, so that the cells can serve for a new game. */
  undecorate() {
    for (const attribute of Object.keys(this.#decorations)) this.decorate(attribute, {});
  }

  /** @param {number} cell */
  #lookOf(cell) {
    const { mark, chance, pressed, pending } = this.#decorations;
    const isDown = pressed?.[cell] !== undefined || pending?.[cell] === "open" || pending?.[cell] === "chord";
    return { sign: this.#signs[cell] ?? ".", mark: mark?.[cell] ?? "", chance: chance?.[cell] ?? "", isDown };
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
 * Return the numbers of a cell's neighbours. Those beyond an edge belong to no cell.
 * @param {Shape} shape
 * @param {number} cell
 */
export function neighbours({ stride }, cell) {
  return [-stride - 1, -stride, 1 - stride, -1, 1, stride - 1, stride, stride + 1].map((step) => cell + step);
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
