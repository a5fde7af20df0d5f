// What is shown over everything else: a page of text, or a question.

import { pictured } from "./board.js";
import { button, byId, copyable, make } from "./dom.js";

/** @import { Connection } from "./connection.js" */
/** @import { Block, SheetPart } from "./parts.js" */

export class Sheet {
  /** @type {Map<string, string>} */
  links = new Map();
  #dialog = byId("sheet", HTMLDialogElement);
  #isSecret = false;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    const dismiss = (/** @type {Event} */ event) => {
      event.preventDefault(); // the server closes it
      connection.request("key", "escape");
    };
    this.#dialog.addEventListener("cancel", dismiss);
    this.#dialog.addEventListener("click", (event) => {
      if (event.target === this.#dialog && !this.#isSecret) dismiss(event); // on the backdrop
    });
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /** @param {SheetPart | null} sheet */
  show(sheet) {
    const text = byId("sheet-text");
    this.#isSecret = sheet?.secret ?? false;
    text.replaceChildren(make("div", "blocks", ...(sheet?.blocks ?? []).map((block) => this.#block(block))));
    if (sheet?.picture) text.append(make("div", "picture", pictured(sheet.picture)));
    if (!sheet) this.#dialog.close();
    else if (!this.#dialog.open) this.#dialog.showModal();
    text.querySelector("[data-mark]")?.scrollIntoView({ inline: "center" });
    text.scrollTop = 0;
  }

  /** @param {Block} block */
  #block(block) {
    if ("prose" in block) return make("p", "", block.prose);
    if ("verbatim" in block) return this.#isSecret ? copyable("Copy", block.verbatim) : make("pre", "", block.verbatim);
    const rows = block.table.map((row) => make("tr", "", ...row.map((cell) => make("td", "", this.#linked(cell)))));
    return make("table", block.table[0].length === 2 ? "terms" : "", ...rows);
  }

  /** @param {string} text */
  #linked(text) {
    const command = this.links.get(text);
    return command ? button("link", () => this.#connection.request(command, text), text) : text;
  }
}
