// What the browser keeps. A name's key is for every tab, and a guest's ticket for this tab alone.

/** One kept text. Where storage is forbidden, it lasts until the page is closed. */
export class Kept {
  #value = "";
  #name;
  #storage;

  /**
   * @param {"localStorage" | "sessionStorage"} storage
   * @param {string} name
   */
  constructor(storage, name) {
    this.#storage = storage;
    this.#name = `minesweeper.${name}`;
  }

  get value() {
    try {
      return window[this.#storage].getItem(this.#name) ?? "";
    } catch {
      return this.#value;
    }
  }

  set value(text) {
    this.#value = text;
    try {
      if (text) window[this.#storage].setItem(this.#name, text);
      else window[this.#storage].removeItem(this.#name);
    } catch {
      // #value has it.
    }
  }
}

/** A projector's window is a separate watcher, so it must never log in with the host's key. */
export const isProjector = new URLSearchParams(location.search).has("projector");

export const key = new Kept(isProjector ? "sessionStorage" : "localStorage", "key");
export const ticket = new Kept("sessionStorage", "ticket");
export const prefersLines = new Kept("sessionStorage", "lines");
