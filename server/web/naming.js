// The box that asks a guest who plays or hosts for a name, in a waiting room or on following an invitation.

import { byId } from "./dom.js";
import { onSubmit } from "./forms.js";
import { ticket } from "./memory.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame, RoomPart } from "./parts.js" */

export class NameBox {
  #isInvited = location.pathname.startsWith("/j/") && !ticket.value; // A tab that has a ticket was only reloaded.
  #isSkipped = false;
  #isGuest = true;
  /** @type {RoomPart | null} */
  #room = null;

  /** @param {Connection} connection */
  constructor(connection) {
    onSubmit(byId("naming"), () => connection.run(`name ${byId("nickname", HTMLInputElement).value}`));
    byId("skip").addEventListener("click", () => {
      this.#isSkipped = true;
      this.show({});
    });
  }

  /** @param {Frame} frame */
  show({ player, room = this.#room }) {
    if (player !== undefined) this.#isGuest = !player;
    if (room?.phase === "countdown" || (this.#room && !room)) this.#isInvited = false;
    this.#room = room;
    const isDue = room && (room.seated || room.host === room.name) && (this.#isInvited || room.phase === "waiting");
    byId("naming").toggleAttribute("hidden", !isDue || !this.#isGuest || this.#isSkipped);
  }
}
