// What is shown over everything else: a page of text, or a question.

import { pictured } from "./board.js";
import { byId, make } from "./dom.js";
import { partElement } from "./message.js";

/** @import { Connection } from "./connection.js" */
/** @import { SheetPart } from "./parts.js" */

export class Sheet {
  #dialog = byId("sheet", HTMLDialogElement);
  #isSecret = false;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    const dismiss = (/** @type {Event} */ event) => {
      event.preventDefault(); // The server closes the sheet.
      connection.request("key", "escape");
    };
    this.#dialog.addEventListener("cancel", dismiss);
    this.#dialog.addEventListener("click", (event) => {
      if (event.target === this.#dialog && !this.#isSecret) dismiss(event); // The click was on the backdrop.
    });
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /** @param {SheetPart | null} sheet */
  show(sheet) {
    const text = byId("sheet-text");
    this.#isSecret = sheet?.secret ?? false;
    const parts = (sheet?.parts ?? []).map((part) => partElement(part, this.#connection));
    text.replaceChildren(make("div", "blocks", ...parts));
    if (sheet?.picture) text.append(make("div", "picture", pictured(sheet.picture)));
    if (!sheet) this.#dialog.close();
    else if (!this.#dialog.open) this.#dialog.showModal();
    text.querySelector("[data-mark]")?.scrollIntoView({ inline: "center" });
    text.scrollTop = 0;
  }
}
