// What the server shows over everything else: a list, a review, a new key or a question.

import { pictured } from "./board.js";
import { onBackdropClick } from "./dialog.js";
import { button, byId, link, make } from "./dom.js";
import { partElement } from "./message.js";

/** @import { Connection } from "./connection.js" */
/** @import { SheetPart } from "./parts.js" */

export class Sheet {
  #dialog = byId("sheet", HTMLDialogElement);
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    const dismiss = () => connection.press("escape");
    this.#dialog.addEventListener("cancel", (event) => {
      event.preventDefault(); // The server closes the sheet.
      dismiss();
    });
    byId("sheet-close").addEventListener("click", dismiss);
    onBackdropClick(this.#dialog, () => this.#dialog.matches(".secret") || dismiss());
  }

  /** @param {SheetPart | null} sheet */
  show(sheet) {
    const text = byId("sheet-text");
    const { title = "", parts = [], tabs = [], address = "", secret = false, question = false } = sheet ?? {};
    for (const [name, isOn] of Object.entries({ secret, question, tabbed: tabs.length > 0 })) {
      this.#dialog.classList.toggle(name, isOn);
    }
    Object.assign(byId("sheet-title"), { textContent: title, ariaHidden: String(!title) });
    byId("sheet-error").replaceChildren();
    byId("tabs").replaceChildren(...tabs.map(([label, path]) => tab(label, path, address)));
    byId("answers").replaceChildren(...this.#answers(question, secret));
    text.replaceChildren(make("div", "blocks", ...parts.map((part) => partElement(part, this.#connection))));
    if (sheet?.picture) text.append(Object.assign(make("div", "picture", pictured(sheet.picture)), { tabIndex: 0 }));
    if (!sheet) return this.#dialog.close();
    this.#dialog.setAttribute("aria-labelledby", title ? "sheet-title" : "sheet-text");
    if (!this.#dialog.open) this.#dialog.showModal();
    text.focus();
    text.querySelector("[data-mark]")?.scrollIntoView({ inline: "center" });
    text.scrollTop = 0;
  }

  /**
   * @param {boolean} isQuestion
   * @param {boolean} isSecret
   */
  #answers(isQuestion, isSecret) {
    const answer = (/** @type {string} */ look, /** @type {string} */ key, /** @type {string} */ label) =>
      button(look, () => this.#connection.press(key), label);
    if (isQuestion) return [answer("", "escape", "no"), answer("primary", "enter", "yes")];
    return isSecret ? [answer("primary", "escape", "done")] : [];
  }
}

/**
 * @param {string} label
 * @param {string} path
 * @param {string} address of the sheet on show
 */
function tab(label, path, address) {
  return Object.assign(link("", path, label), { ariaCurrent: address.startsWith(path) ? "page" : null });
}
