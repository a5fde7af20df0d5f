// The home screen. Its layout is in index.html, and each of its buttons ends as a command.

import { button, byId, link, make } from "./dom.js";
import { commandForm, formRow, makeForm, oneBoxForm, textBox } from "./forms.js";
import { changeSettings, settings } from "./settings.js";

/** @import { Connection } from "./connection.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { About, Frame, HomePart } from "./parts.js" */

const ROOMS_EVERY_MS = 10_000;
const MOST_ROOM_CHECKS = 30; // A tab that is left open must still go idle.
const ROOMS_ON_HOME = 3;
/** @type {Record<string, string>} */
const ROOM_KINDS = { quick: "Quick race", race: "Race", coop: "Co-op" };

export class Home {
  /** @type {HomePart | null} */
  #part = null;
  #roomTimer = 0;
  #connection;
  #dialog;

  /**
   * @param {Connection} connection
   * @param {Dialog} dialog
   */
  constructor(connection, dialog) {
    this.#connection = connection;
    this.#dialog = dialog;
    const level = byId("race-level", HTMLSelectElement);
    level.addEventListener("change", () => changeSettings({ level: level.value }));
    /** @type {Record<string, () => void>} */
    const actions = {
      quick: () => this.#run(`quick ${level.value}`),
      ghost: () => this.#run("ghost"),
      daily: () => this.#run("daily"),
      days: () => this.#askForDay(),
      boards: () => this.#askForBoard(),
      race: () => dialog.open("Open a race", [this.#form("race")]),
      coop: () => dialog.open("Clear a board together", [this.#form("coop")]),
    };
    for (const [name, act] of Object.entries(actions)) byId(`home-${name}`).addEventListener("click", act);
    const code = textBox("Room code", { placeholder: "Room code", autocapitalize: "characters" });
    const join = oneBoxForm(code, "Join", (text) => this.#run(`join ${text}`));
    join.append(button("", () => join.reportValidity() && this.#run(`watch ${code.value}`), "Watch"));
    byId("home-join").append(join);
  }

  /** @param {Frame} frame */
  show({ home, about }) {
    if (about) showWhoIsAbout(about);
    if (home === undefined) return;
    this.#part = home ?? this.#part;
    clearTimeout(this.#roomTimer);
    if (!home) return;
    this.#showLevels(home.levels);
    byId("today").textContent = new Date().toLocaleDateString("en", { day: "numeric", month: "long", timeZone: "UTC" });
    this.#checkRooms(MOST_ROOM_CHECKS);
  }

  openLessons() {
    const lessons = (this.#part?.lessons ?? []).map((title, at) => make("li", "", link("", `/learn/${at + 1}`, title)));
    const introduction = make("p", "", "Each takes about a minute. A wrong move is explained, and costs nothing.");
    this.#dialog.open("Lessons", [introduction, make("ol", "lessons", ...lessons)], "/lessons");
  }

  /** @param {string} line */
  async #run(line) {
    if (await this.#connection.run(line, { anyGame: true })) this.#dialog.close();
  }

  /** @param {HomePart["levels"]} levels */
  #showLevels(levels) {
    const buttons = levels.map(([name, width, height, mines]) => {
      const picture = make("i", "grid");
      picture.style.setProperty("--columns", String(width));
      picture.style.setProperty("--rows", String(height));
      const size = make("small", "", make("span", "", `${width}×${height}, `), `${mines} mines`);
      return button("", () => this.#run(`play ${name}`), picture, make("b", "", name), size);
    });
    byId("levels").replaceChildren(...buttons);
    const options = levels.map(([name]) => new Option(name, name, false, name === settings.level));
    byId("race-level").replaceChildren(...options);
  }

  /** @param {number} times */
  #checkRooms(times) {
    if (!document.hidden && !byId("home").hidden) this.#connection.request("rooms");
    if (times > 1) this.#roomTimer = setTimeout(() => this.#checkRooms(times - 1), ROOMS_EVERY_MS);
  }

  /** @param {string} name */
  #form(name) {
    return this.#part ? commandForm(this.#part.forms[name], this.#connection, () => this.#dialog.close()) : new Text();
  }

  #askForBoard() {
    const code = textBox("A board's code or a game's id", { placeholder: "A board's code or a game's id" });
    this.#dialog.open("More boards", [
      make("h3", "", "Your own size"),
      this.#form("custom"),
      make("h3", "", "Numbered, or with guesses"),
      this.#form("preset"),
      make("h3", "", "From a friend"),
      oneBoxForm(code, "Play", (text) => this.#run(`play ${text.replace(/^\s*play /, "")}`)),
    ]);
  }

  #askForDay() {
    const yesterday = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
    const day = textBox("Day", { type: "date", value: yesterday, max: yesterday, required: true });
    const times = button("", () => this.#run(`scores daily ${day.value}`), "Its best times");
    const buttons = make("div", "buttons", times, make("button", "primary", "Play"));
    const play = () => this.#run(`daily ${day.value}`);
    this.#dialog.open("An earlier daily", [makeForm("fields", play, formRow("Day", "for practice", day), buttons)]);
  }
}

/** @param {About} about */
function showWhoIsAbout({ online, rooms }) {
  byId("online").textContent = online > 1 ? `${online} online` : "Only you online";
  const rows = rooms.slice(0, ROOMS_ON_HOME).map(({ code, kind, level, state, players }) => {
    const note = make("small", "", `${players} ${players === 1 ? "player" : "players"}, ${state}`);
    const words = make("span", "", `${ROOM_KINDS[kind] ?? kind}, ${level}`, note);
    return make("li", "", words, link("link", `/j/${code}`, "Join"), link("link", `/w/${code}`, "Watch"));
  });
  if (rooms.length > ROOMS_ON_HOME) rows.push(make("li", "", link("", "/rooms", `All ${rooms.length} rooms`)));
  if (!rooms.length) rows.push(make("li", "", make("small", "", "No public room is open. A quick race starts one.")));
  const list = byId("public-rooms"), fresh = make("ul", "", ...rows);
  // An unchanged list keeps its focus.
  if (!list.firstChild?.isEqualNode(fresh)) list.replaceChildren(fresh);
}
