// The projector: the button that opens its window, and what that window does differently.
//
// The window is a new guest, whom a locked room refuses. So it tells the browser's other tabs its ticket, and the one
// that hosts the room has the server let that guest in. The lock stays on, and no secret of the host's leaves its tab.

import { button, byId } from "./dom.js";
import { isProjector, ticket } from "./memory.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame, RoomPart } from "./parts.js" */

const LARGEST_LETTERS = { table: 3.6, people: 2.2 }; // These are in hundredths of the window's height.

export class Projector {
  /** @type {RoomPart | null} */
  #room = null;
  #channel = new BroadcastChannel("minesweeper.projector");

  /** @param {Connection} connection */
  constructor(connection) {
    this.#channel.addEventListener("message", ({ data }) => {
      if (data.address === `/w/${this.#room?.code}`) connection.request("projector", data.ticket);
    });
  }

  /** Return a new button that opens the projector. With noopener, its window gets no copy of this tab's ticket. */
  button() {
    const features = "noopener,popup,width=1280,height=720";
    return button("project", () => open(`/w/${this.#room?.code}?projector`, "_blank", features), "Projector");
  }

  /** @param {Frame} frame */
  show({ room, address }) {
    if (isProjector && address === "/") this.#channel.postMessage({ address: location.pathname, ticket: ticket.value });
    if (room === undefined) return;
    this.#room = room;
    byId("screen").classList.toggle("locked-out", Boolean(room?.locked && room.host !== room.name));
  }
}

/** Make the standings' letters as large as will let everyone be seen, since nobody scrolls a projector. */
export function fitStandings() {
  const place = byId("table").firstChild ? "table" : "people";
  const { style } = byId(place), space = byId(place === "table" ? "stage" : "people");
  for (let size = LARGEST_LETTERS[place]; size >= 1; size -= 0.1) {
    style.fontSize = `${size}dvh`;
    if (space.scrollHeight <= space.clientHeight) return;
  }
}
