// Offers a guest their seat back when they reopen a room's link after closing its tab.
//
// A guest's ticket belongs to one tab, so that two open tabs can be two guests. The browser also keeps a copy of the
// latest ticket that had a seat, and a new tab offers it only if no open tab answers to it.

import { button, make } from "./dom.js";
import * as memory from "./memory.js";

/** @import { Dialog } from "./dialog.js" */

const keptSeat = new memory.Kept("localStorage", "seat");
const seatChannel = new BroadcastChannel("minesweeper.seat");
const OTHER_TAB_MS = 150;
const TICKET_LIFE_MS = 10 * 60_000;

seatChannel.addEventListener("message", ({ data }) => {
  if (data.wanted && data.wanted === memory.ticket.value) seatChannel.postMessage({ inUse: data.wanted });
});
// A phone may discard a hidden tab without any further event.
addEventListener("pagehide", rememberSeat);
document.addEventListener("visibilitychange", rememberSeat);

function rememberSeat() {
  const ticket = memory.ticket.value, address = location.pathname;
  if (ticket && address.startsWith("/j/")) keptSeat.value = JSON.stringify({ ticket, address, at: Date.now() });
}

/**
 * Resolve once the tab knows whether it is a new guest, or one who had a seat at this address.
 * @param {Dialog} dialog
 */
export async function offerSeatBack(dialog) {
  const { ticket, address, at } = JSON.parse(keptSeat.value || "{}");
  const isNewGuest = !memory.ticket.value && !memory.key.value;
  if (!isNewGuest || address?.toUpperCase() !== location.pathname.toUpperCase()) return;
  if (Date.now() - at > TICKET_LIFE_MS || (await isInUse(ticket))) return;
  await new Promise((chosen) => {
    const takeBack = () => {
      memory.ticket.value = ticket;
      dialog.close();
    };
    const joinAnew = button("", () => dialog.close(), "Join as someone new");
    const words = make("p", "", "You had a seat in this room, and it is waiting with your points.");
    dialog.open("Your seat", [words, make("div", "buttons", joinAnew, button("primary", takeBack, "Take it back"))]);
    document.addEventListener("close", chosen, { capture: true, once: true });
  });
}

/** @param {string} ticket */
function isInUse(ticket) {
  return new Promise((resolve) => {
    seatChannel.addEventListener("message", ({ data }) => data.inUse === ticket && resolve(true));
    seatChannel.postMessage({ wanted: ticket });
    setTimeout(resolve, OTHER_TAB_MS, false);
  });
}
