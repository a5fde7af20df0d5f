// The menu. Its entries are real buttons, so the browser itself keeps track of which is chosen.

import { button, byId, isTyping, make } from "./dom.js";

/** @import { Connection } from "./connection.js" */
/** @import { Prompt } from "./prompt.js" */
/** @import { Entry, MenuPart } from "./parts.js" */

/** @type {Record<string, number>} */
const DOWN = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, End: Infinity, Home: -Infinity };
/** @type {Record<string, number>} */
const RIGHT = { ArrowRight: 1, l: 1, ArrowLeft: -1, h: -1 };

export class Menu {
  #element = byId("menu");
  /** @type {string[]} */
  #levels = [];
  #level = 0;
  #shape = "";
  #connection;
  #prompt;

  /**
   * @param {Connection} connection
   * @param {Prompt} prompt
   */
  constructor(connection, prompt) {
    this.#connection = connection;
    this.#prompt = prompt;
    document.addEventListener("keydown", (event) => {
      const isOnButton = event.target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key);
      if (isTyping(event) || isOnButton || document.querySelector("dialog[open]") || !this.press(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  /** @param {MenuPart | null} menu */
  show(menu) {
    this.#element.hidden = !menu;
    if (!menu) return;
    this.#levels = menu.levels;
    this.#element.classList.toggle("main", menu.main);
    const shape = menu.entries.map((entry) => entry.label).join();
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#element.replaceChildren(...menu.entries.map((entry, index) => this.#entry(entry, index)));
      this.#setLevel(this.#level);
    }
    // Notes change by themselves, as people come online. That must not take the focus away.
    this.#element.querySelectorAll("small").forEach((note, index) => (note.textContent = menu.entries[index].note));
  }

  /**
   * Returns whether the key was the menu's.
   * @param {string} key
   */
  press(key) {
    if (this.#element.hidden) return false;
    const buttons = [...this.#element.querySelectorAll("button")];
    const at = buttons.findIndex((each) => each === document.activeElement);
    if (key in DOWN) buttons[Math.min(Math.max(at + DOWN[key], 0), buttons.length - 1)].focus();
    else if (key in RIGHT) this.#setLevel((this.#level + RIGHT[key] + this.#levels.length) % this.#levels.length);
    else if (key === "Enter" || key === " ") buttons[Math.max(at, 0)].click();
    else return false;
    return true;
  }

  /**
   * @param {Entry} entry
   * @param {number} index
   */
  #entry({ label, stem, question, takes_level }, index) {
    const choose = () => {
      if (stem === undefined) this.#connection.request("entry", index, this.#level);
      else this.#prompt.ask(stem, question ?? "");
      if (stem && !this.#element.matches(".main")) this.#connection.request("key", "escape");
    };
    const card = make("div", "", button("", choose, make("strong", "", label), make("small", "")));
    if (takes_level) {
      const picker = make("select", "", ...this.#levels.map((level) => new Option(level)));
      picker.ariaLabel = `Level for ${label}`;
      picker.addEventListener("change", () => this.#setLevel(picker.selectedIndex));
      card.append(picker);
    }
    return card;
  }

  /** @param {number} level */
  #setLevel(level) {
    this.#level = level;
    for (const picker of this.#element.querySelectorAll("select")) picker.selectedIndex = level;
  }
}
