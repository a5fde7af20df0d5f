// Line mode: what a terminal would print, and a box to type in.

import { byId, keepScrolledToEnd, make } from "./dom.js";

/** @import { Connection } from "./connection.js" */

const KEPT_PIECES = 400;
// eslint-disable-next-line no-control-regex
const FOR_TERMINALS = /\x1b\[[0-9;]*m|\r/g;
// A line may wrap if it has a word in lower case, and no gap that lines up a column. A board's rows have no words.
const PROSE = /^(?!.*\S {2}).*[a-z]{3}/;

export class Transcript {
  #log = byId("transcript");
  #input = byId("line", HTMLInputElement);
  #connection;
  #intercept;
  /** @type {string[]} */
  #history = [];
  #back = 0;

  /**
   * @param {Connection} connection
   * @param {(line: string) => boolean} intercept returns true if it has taken charge of a line
   */
  constructor(connection, intercept) {
    this.#intercept = intercept;
    this.#connection = connection;
    byId("entry").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#enter(this.#input.value);
      this.#input.value = "";
    });
    // A button that took the focus would close a phone's keyboard.
    byId("lines").addEventListener("mousedown", (event) => {
      if (event.target instanceof HTMLButtonElement) event.preventDefault();
    });
    for (const change of ["resize", "scroll"]) visualViewport?.addEventListener(change, () => this.#keepEnd());
    byId("shortcuts").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#enter(target.value);
      this.focus();
    });
    this.#input.addEventListener("keydown", (event) => this.#recall(event));
    this.#input.addEventListener("paste", (event) => this.#paste(event));
  }

  /** @param {string} text */
  print(text) {
    const lines = text.replace(FOR_TERMINALS, "").split(/(?<=\n)/);
    this.#add(make("span", "", ...lines.map((line) => (PROSE.test(line) ? make("span", "prose", line) : line))));
  }

  clear() {
    this.#log.replaceChildren();
  }

  focus() {
    this.#log.scrollTop = this.#log.scrollHeight;
    this.#input.focus();
  }

  /** Keep the end of the text in sight when a phone's keyboard opens. */
  #keepEnd() {
    if (visualViewport?.scale !== 1) return; // A player who has zoomed in is looking at something.
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {HTMLElement} piece */
  #add(piece) {
    keepScrolledToEnd(this.#log, () => {
      this.#log.append(piece);
      if (this.#log.childElementCount > KEPT_PIECES) this.#log.firstChild?.remove();
    });
  }

  /** @param {string} line */
  #enter(line) {
    if (!this.#intercept(line)) this.#connection.run(line);
    this.#add(make("b", "", `${line}\n`));
    this.#log.scrollTop = this.#log.scrollHeight;
    if (line.trim()) this.#history.push(line);
    this.#back = 0;
  }

  /** @param {KeyboardEvent} event */
  #recall(event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    this.#back = Math.min(Math.max(this.#back + step, 0), this.#history.length);
    this.#input.value = this.#history[this.#history.length - this.#back] ?? "";
  }

  /**
   * Whole lines are entered, as at a terminal. The box alone would join them into one.
   * @param {ClipboardEvent} event
   */
  #paste(event) {
    const lines = (event.clipboardData?.getData("text") ?? "").trimEnd().split(/\r?\n/);
    if (lines.length < 2) return;
    event.preventDefault();
    lines[0] = this.#input.value + lines[0];
    this.#input.value = lines.pop() ?? "";
    for (const line of lines) this.#enter(line);
  }
}
