// The player's own board, with its gauges: sized to the window, and wired to the server.

import { Board, colourOf } from "./board.js";
import { byId } from "./dom.js";
import { Gestures } from "./gestures.js";

/** @import { Connection } from "./connection.js" */
/** @import { Intent } from "./gestures.js" */
/** @import { Frame, Gauges, Shape } from "./parts.js" */

const SMALLEST_FOR_FINGERS = 32, SMALLEST = 22, LARGEST = 64; // These are sides of a cell, in pixels.
const LABELS = 26; // The labels and the board's margin take this many pixels.
const POINT_MS = 100;
const coarse = matchMedia("(pointer: coarse)");
export const narrow = matchMedia("(width < 760px)");

export class Field {
  /** @type {Board | null} */
  #board = null;
  #element = byId("field");
  #grid = byId("board");
  #gestures = new Gestures(this.#grid, (intent, cell) => this.#act(intent, cell));
  #connection;
  #cursor = -1;
  #picked = -1; // The mouse or a finger last put the cursor here.
  #pointTimer = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    const swap = byId("swap");
    swap.addEventListener("click", () => {
      this.#gestures.swapped = !this.#gestures.swapped;
      swap.ariaPressed = String(this.#gestures.swapped);
    });
    coarse.addEventListener("change", () => this.#fit());
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.#element);
  }

  /** Until it has, Tab is left to the browser. */
  get hasCursor() {
    return this.#board !== null && this.#grid.matches(".keyed");
  }

  /** @param {Frame} frame */
  show(frame) {
    if (frame.gauges !== undefined) showGauges(frame.gauges);
    if (frame.shape !== undefined) this.#begin(frame.shape);
    const board = this.#board;
    if (!board) return;
    const changed = board.draw(frame.rows ?? {});
    if (frame.marks) board.decorate("mark", frame.marks);
    if (frame.chances) board.decorate("chance", frame.chances);
    if (frame.others) board.decorate("seat", coloured(frame.others));
    if (frame.cursor !== undefined) this.#moveCursor(board, frame.cursor, Boolean(frame.shape));
    if (!frame.shape && document.body.dataset.mood === "") {
      // A replay, where nothing else would bring the move into sight.
      const marked = frame.marks && this.#grid.querySelector("[data-mark]");
      (marked ?? changed)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  /**
   * The cursor is drawn only for someone who is using the keys.
   * @param {boolean} on
   */
  showCursor(on) {
    this.#grid.classList.toggle("keyed", on);
    this.#picked = -1;
  }

  /** @param {Shape | null} shape */
  #begin(shape) {
    this.#gestures.cancel();
    this.#element.hidden = !shape;
    this.#board = shape && new Board(this.#grid, shape);
    if (!shape) this.#grid.replaceChildren();
    this.#fit();
  }

  #fit() {
    if (!this.#board) return;
    const { width, letters } = this.#board.shape;
    byId("stage").style.setProperty("--aspect", String(width / letters.length));
    byId("stage").style.setProperty("--widest", `${width * LARGEST + 2 * LABELS}px`);
    const across = (this.#element.clientWidth - LABELS) / width;
    // On a phone the page scrolls, so only the width counts.
    const down = narrow.matches ? across : (this.#element.clientHeight - LABELS) / letters.length;
    const smallest = narrow.matches || coarse.matches ? SMALLEST_FOR_FINGERS : SMALLEST;
    const side = Math.max(smallest, Math.floor(Math.min(across, down, LARGEST)));
    this.#grid.style.setProperty("--side", `${side}px`);
  }

  /**
   * @param {Board} board
   * @param {number} cursor
   * @param {boolean} isNewBoard
   */
  #moveCursor(board, cursor, isNewBoard) {
    this.#cursor = cursor;
    board.decorate("cursor", { [cursor]: "" });
    const cell = board.cells.get(cursor), pan = byId("pan");
    if (!cell) return;
    if (isNewBoard) {
      pan.scrollTo(cell.offsetLeft - pan.clientWidth / 2, cell.offsetTop - pan.clientHeight / 2);
    } else if (cursor !== this.#picked && (cell.dataset.mark || this.#grid.matches(".keyed"))) {
      cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  /**
   * @param {Intent} intent
   * @param {number} cell
   */
  #act(intent, cell) {
    const shape = this.#board?.shape;
    if (!shape || (intent === "point" && (!shape.shared || cell === this.#picked))) return;
    this.#picked = cell;
    this.#grid.classList.remove("keyed");
    if (intent !== "point") this.#connection.move(intent === "flag" ? "toggle" : intent, cell);
    else if (!this.#pointTimer) this.#pointTimer = setTimeout(() => this.#point(shape), POINT_MS);
  }

  /**
   * Friends see where the mouse is, a few times a second.
   * @param {Shape} shape
   */
  #point(shape) {
    this.#pointTimer = 0;
    if (this.#picked < 0 || this.#picked === this.#cursor) return;
    if (shape.shared) this.#connection.move("point", this.#picked);
  }
}

/** @param {Record<number, number>} seats by cell */
function coloured(seats) {
  return Object.fromEntries(Object.entries(seats).map(([cell, seat]) => [cell, colourOf(seat)]));
}

/** @param {Gauges | null} gauges */
function showGauges(gauges) {
  byId("gauges").hidden = !gauges;
  if (!gauges) return;
  const [minesLeft, lives, clock, clockLabel, cell] = gauges;
  byId("mines").textContent = String(minesLeft);
  byId("lives").textContent = String(lives ?? "");
  Object.assign(byId("clock"), { textContent: clock, title: clockLabel });
  byId("cell").textContent = cell;
}
