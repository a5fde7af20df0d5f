// The game screen: the player's board, the room around it, and the controls of both.

import { Controls } from "./controls.js";
import { byId, isTyping } from "./dom.js";
import { Field } from "./field.js";
import { showMessage } from "./message.js";
import { Room } from "./room.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame } from "./parts.js" */
/** @import { Prompt } from "./prompt.js" */

export class GameScreen {
  #connection;
  #controls;
  #field;
  #room;

  /**
   * @param {Connection} connection
   * @param {Prompt} prompt
   */
  constructor(connection, prompt) {
    this.#connection = connection;
    this.#controls = new Controls(connection, prompt);
    this.#field = new Field(connection);
    this.#room = new Room(connection);
    addEventListener("keydown", (event) => this.#press(event));
    // A button that kept the focus after a click would take the next Space away from the board.
    addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest("#screen button, header button")) {
        event.preventDefault();
      }
    });
  }

  /** @param {Frame} frame */
  show(frame) {
    if (frame.notice !== undefined) showMessage(byId("next"), frame.notice?.next_step ?? [], this.#connection);
    if (frame.actions) this.#controls.show(frame.actions);
    this.#room.show(frame);
    this.#field.show(frame);
    if (frame.shape !== undefined) scrollTo(0, 0); // On a phone, the tap may have been far down.
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    const hasModifier = event.metaKey || event.ctrlKey !== event.altKey; // Ctrl with Alt is AltGr.
    const isOnButton = target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement;
    const isElsewhere = !byId("lines").hidden || document.querySelector("dialog[open]:not(#sheet), main[inert]");
    if (isTyping(event) || isElsewhere || hasModifier || (isOnButton && (key === "Enter" || key === " "))) return;
    const hasSheet = byId("sheet", HTMLDialogElement).open;
    if (hasSheet && /^(Arrow|Page|Home|End|Tab)/.test(key)) return; // These keys scroll the sheet.
    if (!this.#controls.press(event, this.#field.hasCursor && !isOnButton)) return;
    event.preventDefault();
    if (!hasSheet && /^(Arrow|Page|Home|End|Escape|[hjklf ]$)/.test(key)) this.#field.showCursor(key !== "Escape");
  }
}
