// Keeps the address bar and the history in step with the screen, so that Back and Forward work.
//
// The history mirrors what is on show, in at most three layers: home, a game on top of it, and a sheet or a dialog on
// top of that. The server names the game's address and the sheet's. It may refuse an address or ask first, so after
// Back the history is only put right once the server has answered.

import { isProjector } from "./memory.js";

/** @import { Connection } from "./connection.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Frame } from "./parts.js" */

export class Router {
  /** @type {Record<string, () => void>} opens each of the dialogs that need no server, by address */
  dialogs = {};
  #scene = "";
  #sheet = "";
  #isAsking = false;
  #waits = 0; // This many addresses have been sent, and not answered.
  #isGoingBack = false; // The router itself has asked for the next popstate.
  #connection;
  #dialog;

  /**
   * @param {Connection} connection
   * @param {Dialog} dialog
   */
  constructor(connection, dialog) {
    this.#connection = connection;
    this.#dialog = dialog;
    dialog.onChange = () => this.#updateHistory();
    addEventListener("popstate", () => {
      if (!this.#isGoingBack) return this.go(location.pathname);
      this.#isGoingBack = false;
      this.#updateHistory();
    });
    addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a[href^='/']:not([download], [target])");
      if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.go(link.pathname);
    });
  }

  /** @param {string} address */
  async go(address) {
    this.#waits++;
    this.#dialog.close();
    const isLocal = address in this.dialogs;
    if (isLocal) this.dialogs[address]();
    if (!isLocal || this.#sheet) await this.#connection.request("go", isLocal ? this.#scene : address);
    this.#waits--;
    this.#updateHistory();
  }

  /** @param {Frame} frame */
  show({ address, sheet }) {
    if (address === undefined && sheet === undefined) return;
    const hasMoved = this.#scene && address && address !== this.#scene;
    this.#scene = address ?? this.#scene;
    if (hasMoved) this.#dialog.close();
    if (sheet !== undefined) {
      this.#sheet = sheet?.address ?? "";
      this.#isAsking = Boolean(sheet?.question);
    }
    this.#updateHistory();
  }

  #updateHistory() {
    if (this.#waits || this.#isGoingBack || this.#isAsking || !this.#scene || isProjector) return;
    const layers = [...new Set(["/", this.#scene, this.#dialog.address || this.#sheet || "/"])];
    const depth = history.state?.depth ?? 0;
    if (depth >= layers.length) {
      this.#isGoingBack = true;
      history.go(layers.length - 1 - depth);
      return;
    }
    history.replaceState({ depth }, "", layers[depth]);
    for (let next = depth + 1; next < layers.length; next++) history.pushState({ depth: next }, "", layers[next]);
  }
}
