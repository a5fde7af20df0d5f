// The card that ends a solo game, and sharing.
//
// A restart makes the server forget a loss's summary, so the tab keeps the card too.

import { button, byId, copyable, link, make } from "./dom.js";
import { oneBoxForm, textBox } from "./forms.js";
import { icon } from "./icons.js";
import { Kept } from "./memory.js";
import { partElement } from "./message.js";

/** @import { Connection } from "./connection.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Frame, Result, Share, Summary } from "./parts.js" */
/** @typedef {Result & Summary & {share: Share | null}} Card */

const keptCard = new Kept("sessionStorage", "result");
const DOUBLE_CLICK_MS = 400;

export class ResultCard {
  /** @type {Card | null} */
  #card = JSON.parse(keptCard.value || "null");
  /** @type {Share | null} of the game, replay or round on show */
  #share = null;
  #isGuest = true;
  #shownAt = 0;
  #element = byId("result");
  #connection;
  #dialog;

  /**
   * @param {Connection} connection
   * @param {Dialog} dialog
   */
  constructor(connection, dialog) {
    this.#connection = connection;
    this.#dialog = dialog;
    byId("share").addEventListener("click", () => this.#openSharing(this.#share));
    // The card may appear under a pointer that is still clicking cells.
    this.#element.addEventListener("click", (event) => {
      if (event.detail > 1 && event.timeStamp - this.#shownAt < DOUBLE_CLICK_MS) event.stopPropagation();
    }, { capture: true });
  }

  /** @param {Frame} frame */
  show({ result, summary, share, player }) {
    if ([result, summary, share, player].every((field) => field === undefined)) return;
    if (share !== undefined) this.#share = share;
    if (player !== undefined) this.#isGuest = !player;
    if (result) this.#card = { ...(this.#card?.time === result.time && this.#card), ...result, share: this.#share };
    else if (result === null) this.#card = null;
    if (this.#card) Object.assign(this.#card, summary, this.#share && { share: this.#share });
    keptCard.value = this.#card ? JSON.stringify(this.#card) : "";
    byId("share").hidden = !this.#share || Boolean(this.#card);
    if (this.#element.hidden) this.#shownAt = performance.now();
    this.#element.hidden = !this.#card;
    if (!this.#card) return this.#element.replaceChildren();
    this.#draw(this.#card);
  }

  /** @param {Card} card */
  #draw({ won, time, buttons, standing = [], figures = [], isBest, scores, share }) {
    const headline = make("h2", "", won ? "You won!" : "Game over", " ", make("b", "", time));
    const remark = make("div", "standing", ...standing.map((part) => partElement(part, this.#connection)));
    if (isBest) remark.prepend(make("mark", "", icon("trophy"), "Personal best"));
    if (scores) remark.append(link("", scores, "Scores"));
    const steps = buttons
      .map(({ label, key, command }) => {
        const isNext = key === "n";
        const step = button(isNext ? "primary" : "", () => this.#connection.request("offer", command), label);
        if (isNext) step.append(" game");
        step.title = `Key: ${key}`;
        return step;
      })
      .sort((a, b) => b.className.length - a.className.length);
    const top = make("div", "top", headline);
    if (share) top.append(button("quiet", () => this.#openSharing(share), icon("share"), " Share"));
    this.#element.dataset.won = String(won);
    this.#element.replaceChildren(top, remark, make("div", "next", ...steps));
    if (won && this.#isGuest) {
      const claim = (/** @type {string} */ name) => this.#connection.run(`name ${name}`, { anyGame: true });
      const refusal = Object.assign(make("div", "error"), { role: "alert" });
      remark.after(oneBoxForm(textBox("Your name", { placeholder: "Your name" }), "Take a name", claim), refusal);
    }
    this.#element.append(...figures.map((part) => partElement(part, this.#connection)));
  }

  /** @param {Share | null} share */
  #openSharing(share) {
    const contents = [];
    if (share?.link) {
      const download = Object.assign(link("", `${share.link}.evf`, "Download it as an EVF file"), { download: "" });
      contents.push(make("h3", "", "Let a friend watch this game"), copyable("Copy link", share.link), download);
    }
    if (share?.code) {
      const note = make("small", "", "They paste it into More boards on the home screen, or at a terminal.");
      contents.push(make("h3", "", "Let a friend try this board"), copyable("Copy code", `play ${share.code}`), note);
    }
    this.#dialog.open("Share", contents);
  }
}
