// The actions on offer, as buttons and as keys.

import { button, byId, make } from "./dom.js";

/** @import { Connection } from "./connection.js" */
/** @import { Action } from "./parts.js" */
/** @import { Prompt } from "./prompt.js" */

/** @type {Record<string, string>} the server's names for keys that are no character */
const KEY_NAMES = {
  Enter: "enter", Escape: "escape", Home: "home", End: "end", PageUp: "pageup", PageDown: "pagedown",
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right",
};
/** @type {Record<string, string>} */
const KEY_CAPS = { " ": "space", escape: "esc", left: "←", right: "→", up: "↑", down: "↓", home: "⇤", end: "⇥" };

export class Controls {
  /** @type {Action[]} */
  #actions = [];
  #connection;
  #prompt;

  /**
   * @param {Connection} connection
   * @param {Prompt} prompt
   */
  constructor(connection, prompt) {
    this.#connection = connection;
    this.#prompt = prompt;
  }

  /** @param {Action[]} actions */
  show(actions) {
    this.#actions = actions;
    for (const place of byId("sheet", HTMLDialogElement).open ? [] : ["actions"]) {
      const listed = actions.filter((action) => action.label && action.place === place);
      const element = byId(place), signature = JSON.stringify(listed);
      // A button that is replaced between a press and its release gets no click.
      if (element.dataset.listed === signature) continue;
      element.dataset.listed = signature;
      element.replaceChildren(...listed.map((action) => this.#button(action)));
    }
  }

  /**
   * Returns whether the key was one for the server.
   * @param {KeyboardEvent} event
   * @param {boolean} onBoard
   */
  press(event, onBoard) {
    const tab = onBoard && event.key === "Tab" && (event.shiftKey ? "backtab" : "tab");
    const key = tab || (KEY_NAMES[event.key] ?? (event.key.length === 1 && event.key));
    if (!key) return false;
    this.#pick(this.#actions.find((action) => action.key === key) ?? { key });
    return true;
  }

  /** @param {Action} action */
  #button(action) {
    const cap = make("kbd", "", KEY_CAPS[action.key] ?? action.key);
    cap.ariaHidden = "true";
    const look = action.key === "enter" ? "primary" : action.minor ? "minor" : "";
    const element = button(look, () => this.#pick(action), action.label, cap);
    element.dataset.key = action.key;
    return element;
  }

  /** @param {Pick<Action, "key" | "stem" | "question">} action */
  #pick({ key, stem, question }) {
    const talk = byId("talk");
    if (stem === undefined) this.#connection.request("key", key);
    else if (stem === talk.dataset.stem && talk.offsetParent) byId("words").focus();
    else this.#prompt.ask(stem, question ?? "");
  }
}
