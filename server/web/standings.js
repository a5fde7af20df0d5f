// Who is in the room and how they are doing, and the dialog that a click on one of them opens.

import { button, byId, make } from "./dom.js";
import { isProjector } from "./memory.js";

/** @import { Connection } from "./connection.js" */
/** @import { Contestant, Frame, RoomPart } from "./parts.js" */

const FEW_PLAYERS = 10; // A table of more than this has several columns.
const COLUMNS = ["place", "name", "tags", "change", "remark", "score", "points"];
const ORDINAL_SUFFIXES = new Map([["one", "st"], ["two", "nd"], ["few", "rd"]]);
const ordinalRules = new Intl.PluralRules("en", { type: "ordinal" });

export class StandingsList {
  #list = byId("standings");
  #dialog = byId("person", HTMLDialogElement);
  /** @type {Map<string, HTMLElement>} by name; rows are kept, so that their bars can glide */
  #rows = new Map();
  /** @type {Contestant[]} */
  #contestants = [];
  /** @type {RoomPart | null} */
  #room = null;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.#dialog.addEventListener("click", () => this.#dialog.close());
  }

  /** @param {Frame} frame */
  show({ standings, room }) {
    if (standings === undefined && room === undefined) return;
    if (standings !== undefined) this.#contestants = standings?.rows ?? [];
    if (room !== undefined) {
      if (room?.phase === "countdown" && room.phase !== this.#room?.phase) this.#dialog.close();
      this.#room = room;
      this.#showWatchers(room);
    }
    this.#showRows();
    this.#showOwnPlace();
  }

  #showRows() {
    const rows = new Map(this.#contestants.map((each) => [each[3], this.#fill(each)]));
    for (const [name, row] of this.#rows) if (!rows.has(name)) row.remove();
    this.#rows = rows;
    [...rows.values()].forEach((row, index) => {
      if (this.#list.children[index] !== row) this.#list.insertBefore(row, this.#list.children[index]);
    });
    this.#list.classList.toggle("many", rows.size > FEW_PLAYERS);
  }

  /** @param {Contestant} contestant */
  #fill([seat, share, place, name, remark, score, points, notes, change]) {
    const row = this.#rows.get(name) ?? this.#newRow(name);
    const tags = [...this.#rolesOf(name), ...notes].join(" · ");
    [place, name, tags, change, remark, score, points].forEach((text, column) => {
      const cell = row.children[0].children[column];
      if (cell.textContent !== text) cell.textContent = text;
    });
    row.classList.toggle("own", name === this.#room?.name);
    row.classList.toggle("fell", change.startsWith("▼"));
    row.dataset.color = String(this.#room?.colors[seat]);
    row.style.setProperty("--share", String(share));
    return row;
  }

  /** @param {string} name */
  #newRow(name) {
    return make("li", "", this.#personButton(name, COLUMNS.map((column) => make("bdi", column))));
  }

  /** Show a racer's place as a number. Until they have one, it is where they would come if the round ended now. */
  #showOwnPlace() {
    const room = this.#room, rank = byId("rank");
    const own = this.#contestants.find(([, , , name]) => name === room?.name);
    rank.hidden = !own || !room?.is_race;
    if (!own) return;
    const ahead = this.#contestants.filter(([, share, place]) => place || share > own[1]).length;
    const suffix = ORDINAL_SUFFIXES.get(ordinalRules.select(ahead + 1)) ?? "th";
    rank.replaceChildren(own[2] || `${ahead + 1}${suffix}`, make("small", "", ` of ${this.#contestants.length}`));
  }

  /** @param {RoomPart | null} room */
  #showWatchers(room) {
    const names = (room?.watchers ?? []).map((name) => {
      const roles = this.#rolesOf(name).map((role) => ` (${role})`).join("");
      return this.#personButton(name, [make("bdi", "", name), roles]);
    });
    byId("watchers").replaceChildren(...(names.length ? [`${room?.watching} watching:`, ...names] : []));
  }

  /** @param {string} name */
  #rolesOf(name) {
    const room = this.#room;
    const roles = { you: name === room?.name, host: name === room?.host, muted: room?.muted.includes(name) };
    return Object.entries(roles).filter(([, applies]) => applies).map(([role]) => role);
  }

  /**
   * @param {string} name
   * @param {(Node | string)[]} children
   */
  #personButton(name, children) {
    if (isProjector) return make("span", "person", ...children);
    return button("person", () => this.#offerTools(name), ...children);
  }

  /**
   * Open the dialog of what can be done about a person. The server has the last word on each.
   * @param {string} name
   */
  #offerTools(name) {
    const room = this.#room;
    if (!room) return;
    const contestant = this.#contestants.find((each) => each[3] === name);
    const isOther = name !== room.name, isPerson = isOther && !name.endsWith("]"); // A computer's name has a tag.
    const isHost = room.host === room.name, isMuted = room.muted.includes(name);
    /** @type {[command: string, label: string, applies: unknown][]} */
    const tools = [
      ["look", "See their board", isOther && contestant && room.shows_boards],
      ["ignore", "Ignore, or stop ignoring", isPerson],
      ["mute", "Mute", isHost && isPerson && !isMuted],
      ["unmute", "Unmute", isHost && isMuted],
      ["host", "Make host", isHost && isPerson],
      ["kick", "Remove from the room", isHost && isOther],
    ];
    const buttons = tools.filter(([, , applies]) => applies).map(([command, label]) => {
      return button(command === "kick" ? "danger" : "", () => this.#connection.run(`${command} ${name}`), label);
    });
    const about = [...this.#rolesOf(name), ...(contestant ? contestant[7] : ["watching"]), contestant?.[6]];
    const close = Object.assign(make("button", "quiet", "Close"), { autofocus: true });
    const heading = make("h2", "", make("bdi", "", name));
    this.#dialog.replaceChildren(heading, make("small", "", about.filter(Boolean).join(" · ")), ...buttons, close);
    this.#dialog.showModal();
  }
}
