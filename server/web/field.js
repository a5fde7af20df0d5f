// The player's own board, with its gauges and its Flag button.

import { Board, neighbours } from "./board.js";
import { byId } from "./dom.js";
import { Gestures } from "./gestures.js";
import { changeSettings, settings, watchSettings } from "./settings.js";
import { playSound } from "./sounds.js";
import { Zoom } from "./zoom.js";

/** @import { Connection } from "./connection.js" */
/** @import { Intent } from "./gestures.js" */
/** @import { Frame, Gauges, Shape } from "./parts.js" */

export class Field {
  /** @type {Board | null} */
  #board = null;
  #grid = byId("board");
  #zoom = new Zoom();
  #gestures = new Gestures(this.#grid, {
    move: (intent, cell) => this.#move(intent, cell),
    preview: (intent, cell) => this.#preview(intent, cell),
    magnify: (point) => this.#zoom.magnify(point),
  });
  #mood = "";
  #isReplay = false;
  #hasMarks = false;
  #pointedAt = -1;
  /** @type {Record<number, number>} the seat of each friend's cursor, by cell */
  #friends = {};
  /** @type {number[]} by seat */
  #colors = [];
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    for (const type of ["pointerover", "pointerout"]) {
      this.#grid.addEventListener(type, ({ target }) => {
        const isCell = target instanceof HTMLElement && target.dataset.cell;
        if (isCell) target.toggleAttribute("data-entered", type === "pointerover"); // board.css says why.
      });
    }
    const swap = byId("swap");
    swap.addEventListener("click", () => changeSettings({ flagMode: !settings.flagMode }));
    watchSettings(() => {
      swap.ariaPressed = String(settings.flagMode);
      byId("screen").classList.toggle("flagging", settings.flagMode);
    });
  }

  /** @param {Frame} frame */
  show(frame) {
    if (frame.gauges !== undefined) showGauges(frame.gauges);
    if (frame.shape !== undefined) this.#begin(frame.shape, frame.cursor ?? 0);
    if (frame.mood !== undefined) this.#setMood(frame.mood, { isNewBoard: frame.shape !== undefined });
    this.#colors = frame.room?.colors ?? this.#colors;
    this.#isReplay = frame.replay === undefined ? this.#isReplay : Boolean(frame.replay);
    this.#hasMarks = frame.marks ? Object.keys(frame.marks).length > 0 : this.#hasMarks;
    this.#zoom.setAimedAt(this.#isAimedAt());
    const board = this.#board;
    if (!board) return;
    const drawn = board.draw(frame.rows ?? {}), changed = board.cells.get(drawn[0]);
    if (frame.mood === "lost") this.#showExplosion(board, drawn);
    if (frame.marks) board.decorate("mark", frame.marks);
    if (frame.chances) board.decorate("chance", frame.chances);
    if (frame.pending) board.decorate("pending", frame.pending);
    if (frame.others || frame.room) this.#showFriends(board, frame.others ?? this.#friends);
    if (frame.cursor !== undefined) this.#moveCursor(board, frame.cursor, { isNewBoard: Boolean(frame.shape) });
    if (frame.shape) return;
    // The sound is made in a later task, so that the move is drawn first.
    if (changed && this.#mood === "playing") setTimeout(playSound, 0, changed.dataset.sign === "F" ? "flag" : "open");
    // In a replay, nothing else would bring the move into sight. A pause must leave the board where it is.
    const isShowingMove = this.#mood === "" && !this.#isAimedAt();
    if (isShowingMove) reveal((frame.marks && this.#grid.querySelector("[data-mark]")) ?? changed);
  }

  /**
   * @param {Shape | null} shape
   * @param {number} cursor
   */
  #begin(shape, cursor) {
    this.#gestures.cancel();
    this.#friends = {};
    byId("field").hidden = !shape;
    if (shape && this.#board?.hasShape(shape)) this.#board.undecorate();
    else this.#board = shape && new Board(this.#grid, shape);
    if (!shape) {
      byId("zoom").hidden = true;
      this.#grid.replaceChildren();
      this.#grid.removeAttribute("aria-activedescendant");
      return;
    }
    this.#zoom.begin(shape.width, shape.letters.length);
    this.#zoom.centreOn(middleOf(shape, cursor));
  }

  /**
   * Keep the mine that ended the game in view, while the result takes space from the board.
   * @param {Board} board
   * @param {number[]} drawn the cells that the last move changed
   */
  #showExplosion(board, drawn) {
    const mine = drawn.find((cell) => board.cells.get(cell)?.dataset.sign === "!");
    if (mine !== undefined) this.#zoom.centreOn(middleOf(board.shape, mine));
  }

  /**
   * @param {string} mood
   * @param {{isNewBoard: boolean}} when
   */
  #setMood(mood, { isNewBoard }) {
    const isFinished = mood === "won" || mood === "lost";
    if (isFinished && this.#mood === "playing" && !isNewBoard) playSound(mood);
    this.#mood = mood;
    byId("swap", HTMLButtonElement).disabled = mood !== "playing";
  }

  /** Return whether the board is still for playing. A paused one is, but not a replay or a puzzle's answer. */
  #isAimedAt() {
    return this.#mood === "playing" || !(this.#isFinished() || this.#isReplay || this.#hasMarks);
  }

  #isFinished() {
    return this.#mood === "won" || this.#mood === "lost";
  }

  /**
   * @param {Board} board
   * @param {Record<number, number>} friends
   */
  #showFriends(board, friends) {
    this.#friends = friends;
    const colored = Object.entries(friends).map(([cell, seat]) => [cell, this.#colors[seat] ?? ""]);
    board.decorate("color", Object.fromEntries(colored));
  }

  /**
   * @param {Board} board
   * @param {number} cursor
   * @param {{isNewBoard: boolean}} when
   */
  #moveCursor(board, cursor, { isNewBoard }) {
    const cell = board.cells.get(cursor);
    if (!cell) return;
    board.decorate("cursor", { [cursor]: "" });
    cell.id ||= `cell-${cursor}`;
    this.#grid.setAttribute("aria-activedescendant", cell.id);
    const isAdvised = cell.dataset.mark && cursor !== this.#pointedAt;
    if (!isNewBoard && (isAdvised || this.#grid.closest(".keyed"))) reveal(cell);
  }

  /**
   * Send a gesture's move. Every move by mouse or finger leaves the page here.
   * @param {Intent} intent
   * @param {number} cell
   */
  #move(intent, cell) {
    const isOnlyPointing = intent === "point" && (!this.#board?.shape.shared || cell === this.#pointedAt);
    if (isOnlyPointing || this.#isFinished()) return;
    this.#pointedAt = cell;
    this.#connection.move(intent, cell);
  }

  /**
   * Press down the cells that letting go would act on.
   * @param {Intent | null} intent
   * @param {number} cell
   */
  #preview(intent, cell) {
    const board = this.#board;
    if (!board) return;
    const cells = intent === "chord" ? [cell, ...neighbours(board.shape, cell)] : [cell];
    const shown = intent && this.#mood === "playing" ? cells.map((each) => [each, intent]) : [];
    board.decorate("pressed", Object.fromEntries(shown));
  }
}

/**
 * @param {Shape} shape
 * @param {number} cell
 */
function middleOf({ stride }, cell) {
  return { x: (cell % stride) + 0.5, y: Math.floor(cell / stride) + 0.5 };
}

/** @param {Element | undefined} cell */
function reveal(cell) {
  cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * Show the gauges. One changes with most moves, so this touches nothing else, and causes no restyle.
 * @param {Gauges | null} gauges
 */
function showGauges(gauges) {
  byId("gauges").toggleAttribute("hidden", !gauges);
  if (!gauges) return;
  const [minesLeft, lives, clock, clockLabel, cell] = gauges;
  for (const [id, text] of Object.entries({ mines: String(minesLeft), lives: String(lives ?? ""), clock, cell })) {
    const gauge = byId(id), node = gauge.firstChild ?? gauge.appendChild(new Text());
    if (node.nodeValue !== text) node.nodeValue = text;
    gauge.toggleAttribute("hidden", !text);
  }
  if (byId("clock").title !== clockLabel) byId("clock").title = clockLabel;
}
