// The dialog that asks for the rest of a command, such as a room's code.

import { byId } from "./dom.js";

/** @import { Connection } from "./connection.js" */

export class Prompt {
  #dialog = byId("prompt", HTMLDialogElement);
  #answer = byId("answer", HTMLInputElement);
  #stem = "";

  /**
   * @param {Connection} connection
   * @param {(line: string) => boolean} intercept returns true if it has taken charge of a line
   */
  constructor(connection, intercept) {
    byId("cancel").addEventListener("click", () => this.#dialog.close());
    byId("asking").addEventListener("submit", async (event) => {
      event.preventDefault();
      const line = this.#stem + this.#answer.value;
      // An answer that is refused stays in its box. The command box closes at once, so that keys can follow it.
      if (!this.#stem) this.#dialog.close();
      const isDone = intercept(line) || (await connection.run(line, { anyGame: true }));
      if (isDone && this.#stem && line.startsWith(this.#stem)) this.#dialog.close();
    });
    this.#dialog.addEventListener("close", () => {
      if (!this.#dialog.open) this.#answer.value = ""; // The box may hold a secret key.
    });
  }

  /**
   * Ask for the text that follows `stem`. The server is not asked first, since a phone shows its keyboard only in
   * direct answer to a tap.
   * @param {string} stem
   * @param {string} question
   */
  ask(stem, question, text = "") {
    this.#stem = stem;
    byId("question").textContent = question;
    this.#answer.value = text;
    byId("prompt-error").replaceChildren();
    this.#dialog.showModal();
  }
}
