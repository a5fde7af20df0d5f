// The projector: the button that opens its window, and what that window does differently.

import { button, byId } from "./dom.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame, RoomPart } from "./parts.js" */

const UNLOCKED_MS = 15_000; // A locked room waits this long for the projector to enter.
const LARGEST_LETTERS = { table: 3.6, people: 2.2 }; // These are in hundredths of the window's height.

/** Opens the projector's window. It is a newcomer to the room, so a locked room is unlocked until it has entered. */
export class ProjectorOpener {
  /** @type {RoomPart | null} */
  #room = null;
  #lockTimer = 0;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** Return a new button that opens the projector. */
  button() {
    return button("project", () => this.#open(), "Projector");
  }

  /** @param {Frame} frame */
  show({ room }) {
    if (room === undefined) return;
    const before = this.#room;
    this.#room = room;
    byId("screen").classList.toggle("locked-out", Boolean(room?.locked && room.host !== room.name));
    if (this.#lockTimer && room?.code !== before?.code) this.#stopWaiting();
    if (this.#lockTimer && room && before && room.watching > before.watching) this.#lockAgain();
  }

  #open() {
    if (this.#room?.locked && !this.#lockTimer) {
      this.#connection.run("unlock", { anyGame: true });
      this.#lockTimer = setTimeout(() => this.#lockAgain(), UNLOCKED_MS);
    }
    // With noopener, the new window gets no copy of this tab's ticket.
    open(`/w/${this.#room?.code}?projector`, "_blank", "noopener,popup,width=1280,height=720");
  }

  #lockAgain() {
    this.#stopWaiting();
    this.#connection.run("lock", { anyGame: true });
  }

  #stopWaiting() {
    clearTimeout(this.#lockTimer);
    this.#lockTimer = 0;
  }
}

/** Make the standings' letters as large as will let everyone be seen, since nobody scrolls a projector. */
export function fitStandings() {
  const place = byId("table").firstChild ? "table" : "people";
  const { style } = byId(place), space = byId(place === "table" ? "stage" : "people");
  for (let size = LARGEST_LETTERS[place]; size >= 1; size -= 0.2) {
    style.fontSize = `${size}dvh`;
    if (space.scrollHeight <= space.clientHeight) return;
  }
}
