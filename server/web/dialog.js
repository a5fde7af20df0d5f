// The dialog that the page opens by itself, for forms, settings and the like. The server's are in sheet.js.

import { byId } from "./dom.js";

export class Dialog {
  address = ""; // This is set while a dialog that has an address is open.
  onChange = () => {};
  #element = byId("dialog", HTMLDialogElement);

  constructor() {
    byId("dialog-close").addEventListener("click", () => this.close());
    onBackdropClick(this.#element, () => this.close());
    this.#element.addEventListener("close", () => this.#element.open || this.close());
  }

  /**
   * @param {string} title
   * @param {Node[]} contents
   */
  open(title, contents, address = "") {
    this.address = address;
    byId("dialog-title").textContent = title;
    byId("dialog-body").replaceChildren(...contents);
    byId("dialog-error").replaceChildren();
    if (!this.#element.open) this.#element.showModal();
    this.onChange();
  }

  close() {
    this.address = "";
    this.#element.close();
    byId("dialog-body").replaceChildren(); // It may hold a secret key.
    this.onChange();
  }
}

/**
 * Call `act` after a click that both began and ended outside a dialog, unlike a drag that selects its text.
 * @param {HTMLDialogElement} dialog
 * @param {() => void} act
 */
export function onBackdropClick(dialog, act) {
  let beganOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => (beganOutside = target === dialog));
  dialog.addEventListener("click", ({ target }) => {
    if (beganOutside && target === dialog) act();
  });
}
