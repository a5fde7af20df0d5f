// The account dialog: taking a name, logging in, renaming, the key, logging out and erasing.

import { button, byId, link, make } from "./dom.js";
import { keyForm, oneBoxForm, textBox } from "./forms.js";
import * as memory from "./memory.js";

/** @import { Connection } from "./connection.js" */
/** @import { Dialog } from "./dialog.js" */

export class Account {
  #name = "";
  #connection;
  #dialog;

  /**
   * @param {Connection} connection
   * @param {Dialog} dialog
   */
  constructor(connection, dialog) {
    this.#connection = connection;
    this.#dialog = dialog;
  }

  /** @param {string} name empty for a guest */
  show(name) {
    this.#name = byId("player").textContent = name;
    if (this.#dialog.address === "/account") this.open();
  }

  open() {
    const record = make("div", "buttons", link("button", "/stats", "Stats"), link("button", "/history", "Games"));
    record.append(link("button", "/matches", "Matches"));
    const contents = this.#name ? this.#forPlayer() : this.#forGuest();
    this.#dialog.open(this.#name || "You are a guest", [record, ...contents], "/account");
  }

  /**
   * Ask first if a line would replace the browser's key with another player's, and return whether it would.
   * @param {string} line
   */
  guardKey(line) {
    const [, command, argument] = /^[\s/:]*(name|login)\s+(\S.*)/i.exec(line) ?? [];
    if (!command || !memory.key.value) return false;
    const choices = make("div", "buttons", button("", () => this.#run(line), "Switch player"));
    if (command.toLowerCase() === "name") {
      choices.append(button("primary", () => this.#run(`rename ${argument}`), "Rename, and keep my games"));
    }
    const warning = "If you switch player, this browser forgets your present key. Keep a copy first.";
    this.#dialog.open("You have a name already", [make("p", "", warning), this.#key(), choices]);
    return true;
  }

  /** @param {string} line */
  async #run(line) {
    const isGuestsLogin = !this.#name && line.startsWith("login "); // The server asks before that ends their game.
    const answer = isGuestsLogin
      ? this.#connection.request("offer", line)
      : this.#connection.run(line, { anyGame: true });
    if (await answer) this.#dialog.close();
  }

  #key() {
    return keyForm(this.#name, memory.key.value, false);
  }

  /**
   * @param {string} command
   * @param {string} label
   * @param {HTMLInputElement} box
   */
  #form(command, label, box) {
    box.placeholder = box.ariaLabel ?? "";
    return oneBoxForm(box, label, (text) => this.#run(`${command} ${text}`));
  }

  #forGuest() {
    return [
      ...section("Take a name", "It keeps your games, and puts your wins in the scores. No email is needed."),
      this.#form("name", "Take a name", textBox("Your name")),
      ...section("Have a name already?", "Its key brings it to this browser."),
      this.#form("login", "Log in", textBox("Your key", { type: "password", autocomplete: "current-password" })),
    ];
  }

  #forPlayer() {
    const logOut = () => {
      const warning = make("p", "", "You will need your key to come back. Keep a copy first.");
      this.#dialog.open("Log out?", [warning, this.#key(), button("primary", () => this.#run("logout"), "Log out")]);
    };
    const erase = () => {
      const warning = make("p", "", `This erases ${this.#name} and all its games for good. Give the name to confirm.`);
      this.#dialog.open("Erase your name?", [warning, this.#form("forget", "Erase", textBox("Your name"))]);
    };
    return [
      ...section("Your key", "It logs you in on another device. Keep it secret, and keep a copy."),
      this.#key(),
      ...section("Change your name", "Your key, games and scores stay yours."),
      this.#form("rename", "Rename", textBox("New name")),
      make("div", "buttons", button("", logOut, "Log out"), button("quiet danger", erase, "Erase my name")),
    ];
  }
}

/**
 * @param {string} title
 * @param {string} note
 */
function section(title, note) {
  return [make("h3", "", title, make("small", "", note))];
}
