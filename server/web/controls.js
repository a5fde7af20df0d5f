// The game's buttons. Each stands for a key, so a button and its key always do the same.

import { button, byId, make } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Chat } from "./chat.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Action, Frame } from "./parts.js" */
/** @import { Prompt } from "./prompt.js" */

/**
 * The buttons' icons by key, in their order. The row is filled from its end, and the buttons that come and go are
 * at its start, so the others never move.
 * @type {Map<string, Parameters<typeof icon>[0]>}
 */
const BUTTON_ICONS = new Map([
  ["s", "bolt"], ["b", "grid"], ["?", "bulb"], ["o", "percent"], ["r", "retry"], ["e", "search"], ["u", "undo"],
  ["p", "pause"], ["n", "play"], ["c", "dots"],
]);
const KEYS_WITHOUT_BUTTONS = ["t", "v"]; // The chat box and the standings are on show already.

export class Controls {
  /** @type {Action[]} */
  #actions = [];
  /** @type {Map<string, HTMLElement>} by key and label */
  #buttons = new Map();
  #hasSheet = false;
  #connection;
  #prompt;
  #chat;

  /**
   * @param {Connection} connection
   * @param {Prompt} prompt
   * @param {Chat} chat
   */
  constructor(connection, prompt, chat) {
    this.#connection = connection;
    this.#prompt = prompt;
    this.#chat = chat;
    byId("restart").addEventListener("click", () => this.press("n"));
    ignoreStraySecondClicks();
  }

  /** @param {Frame} frame */
  show({ actions, room, sheet }) {
    if (sheet !== undefined) this.#hasSheet = Boolean(sheet);
    if (room !== undefined) byId("screen").classList.toggle("in-room", Boolean(room));
    if (room !== undefined) byId("screen").classList.toggle("watching", room?.seated === false);
    this.#actions = actions ?? this.#actions;
    // A sheet has keys of its own, and the buttons stay as they were beneath it.
    if (actions && !this.#hasSheet) this.#showButtons();
  }

  /**
   * Do what a key does: ask for its command's text, or else send it.
   * @param {string} key
   */
  press(key) {
    const { stem, question } = this.#actions.find((action) => action.key === key) ?? {};
    if (stem === undefined) this.#connection.press(key);
    else if (stem === "say " && !byId("room").hidden) this.#chat.focus();
    else this.#prompt.ask(stem, question ?? "");
  }

  #showButtons() {
    const isSolo = !byId("screen").matches(".in-room");
    const restart = isSolo && this.#actions.find(({ key, label }) => key === "n" && label);
    byId("restart").hidden = !restart;
    byId("restart-label").textContent = restart ? restart.label : "";
    const order = [...BUTTON_ICONS.keys()], row = byId("actions");
    const buttons = this.#actions
      .filter((action) => action.label && action.place === "actions" && action !== restart)
      .filter(({ key }) => !KEYS_WITHOUT_BUTTONS.includes(key))
      .sort((one, other) => order.indexOf(one.key) - order.indexOf(other.key))
      .map((action) => this.#button(action));
    // A button that stays is left where it is, because moving it would lose its focus or a click that has begun.
    for (const old of [...row.children]) if (!buttons.some((each) => each === old)) old.remove();
    buttons.forEach((each, index) => each.isConnected || row.insertBefore(each, row.children[index]));
  }

  /** @param {Action} action */
  #button({ key, label }) {
    let element = this.#buttons.get(key + label);
    if (!element) {
      const picture = key === "p" && label !== "pause" ? "play" : (BUTTON_ICONS.get(key) ?? "play");
      element = button("", () => this.press(key), icon(picture), make("span", "", label));
      element.title = `Key: ${key}`;
      element.dataset.key = key;
      this.#buttons.set(key + label, element);
    }
    return element;
  }
}

/** Drop the second half of a double click if the first half has put another control, or a dialog, under the pointer. */
function ignoreStraySecondClicks() {
  let first = { x: NaN, y: NaN, label: "" };
  addEventListener("click", (event) => {
    const control = event.target instanceof Element ? event.target.closest("button, a, label, dialog") : null;
    const label = control?.textContent ?? "";
    const isSecond = event.detail > 1 && Math.hypot(event.x - first.x, event.y - first.y) < 10;
    if (!isSecond) {
      first = { x: event.x, y: event.y, label };
    } else if (label && label !== first.label) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, { capture: true });
}
