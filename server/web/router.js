// Keeps the address bar and the history in step with the screen, so that Back and Forward work.
//
// The history mirrors what is on show, in at most three layers: home, a game on top of it, and a sheet or a dialog on
// top of that. A list is one more, beneath the review, replay or match that one of its rows led to.
//
// The server names the game's address and the sheet's. It may refuse an address or ask first, so after Back
// the history is only put right once the server has answered.

import { isProjector } from "./memory.js";

/** @import { Connection } from "./connection.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Frame } from "./parts.js" */

export class Router {
  /** @type {Record<string, () => void>} opens each of the dialogs that need no server, by address */
  dialogs = {};
  #scene = "";
  #sheet = "";
  /** @type {{address: string, target: string} | null} the list whose row led to what is on show */
  #list = null;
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
      if (link.matches("#sheet.tabbed td a")) this.#list = { address: this.#sheet, target: link.pathname };
      this.go(link.pathname);
    });
  }

  /** @param {string} address */
  async go(address) {
    this.#waits++;
    this.#dialog.close();
    if (address === this.#list?.address && this.#scene === this.#list.target) this.#connection.request("go", "/");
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
    const isDismissed = sheet === null && !hasMoved && !this.#waits;
    if (isDismissed && this.#sheet === this.#list?.target) this.go(this.#list.address);
    if (sheet !== undefined) {
      this.#sheet = sheet?.address ?? "";
      this.#isAsking = Boolean(sheet?.question);
    }
    this.#updateHistory();
  }

  #updateHistory() {
    if (this.#waits || this.#isGoingBack || this.#isAsking || !this.#scene || isProjector) return;
    const layers = [...new Set(["/", this.#scene, this.#dialog.address || this.#sheet || "/"])];
    if (this.#list && !layers.includes(this.#list.target)) this.#list = null;
    if (this.#list) layers.splice(layers.indexOf(this.#list.target), 0, this.#list.address);
    /** @type {{depth: number, beneath?: string[]}} */
    const { depth, beneath = [] } = history.state ?? { depth: 0 };
    // Only the present entry can be rewritten, so go back to the first that is wrong or is the top layer.
    const wanted = layers.findIndex((layer, at) => at === layers.length - 1 || layer !== beneath[at]);
    if (wanted < depth) {
      this.#isGoingBack = true;
      history.go(wanted - depth);
      return;
    }
    const stateAt = (/** @type {number} */ at) => ({ depth: at, beneath: layers.slice(0, at) });
    history.replaceState(stateAt(depth), "", layers[depth]);
    for (let next = depth + 1; next < layers.length; next++) history.pushState(stateAt(next), "", layers[next]);
  }
}
