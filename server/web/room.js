// The other people: standings, chat, the invitation, and what a room says while it has no board.

import { colourOf } from "./board.js";
import { byId, copyable, keepScrolledToEnd, make } from "./dom.js";
import { Gallery } from "./gallery.js";

/** @import { Connection } from "./connection.js" */
/** @import { Contestant, Frame, Invitation, Notice, Said, Total } from "./parts.js" */

export class Room {
  #gallery = new Gallery();

  /** @param {Connection} connection */
  constructor(connection) {
    const talk = byId("talk"), words = byId("words", HTMLInputElement);
    talk.dataset.stem = "say ";
    talk.addEventListener("submit", (event) => {
      event.preventDefault();
      if (words.value.trim() && !connection.run(talk.dataset.stem + words.value)) return;
      words.value = "";
      words.blur(); // The keys go back to the board.
    });
    words.addEventListener("keydown", ({ key }) => key === "Escape" && words.blur());
  }

  /** @param {Frame} frame */
  show({ standings, own, chat, invitation, notice, timer, gallery }) {
    if (standings !== undefined) showStandings(standings?.rows);
    if (standings || gallery) this.#gallery.show(standings, gallery);
    if (timer !== undefined) byId("timer").textContent = timer;
    if (own !== undefined) byId("standings").dataset.own = String(own);
    if (standings || own !== undefined) markOwn();
    if (chat) showChat(chat);
    if (invitation !== undefined) showInvitation(invitation);
    if (notice !== undefined) showNotice(notice);
  }
}

/**
 * Rows are kept and refilled, so that their bars can glide.
 * @param {Contestant[]} [standings]
 */
function showStandings(standings) {
  const list = byId("standings");
  byId("room").hidden = !standings;
  while (list.childElementCount > (standings?.length ?? 0)) list.lastChild?.remove();
  standings?.forEach(([seat, share, ...texts], index) => {
    const row = list.querySelectorAll("li")[index] ?? list.appendChild(standingRow());
    texts.forEach((text, column) => (row.children[column].textContent = text));
    row.dataset.seat = colourOf(seat);
    row.style.setProperty("--share", String(share));
  });
}

function standingRow() {
  return make("li", "", ...["place", "name", "remark", "score", "points"].map((column) => make("bdi", column)));
}

function markOwn() {
  const list = byId("standings");
  [...list.children].forEach((row, index) => row.classList.toggle("own", String(index) === list.dataset.own));
}

/** @param {Said[]} chat */
function showChat(chat) {
  const log = byId("chat");
  const lines = chat.map(([who, words]) => make("p", "", make("bdi", "name", who), " ", make("bdi", "", words)));
  keepScrolledToEnd(log, () => log.replaceChildren(...lines));
}

/** @param {Invitation | null} invitation */
function showInvitation(invitation) {
  const link = invitation?.link ?? "";
  byId("code").textContent = invitation?.code ?? "";
  for (const place of ["link", "invitation"]) byId(place).replaceChildren(copyable("Copy invite", link));
}

/** @param {Notice | null} notice */
function showNotice(notice) {
  byId("notice").hidden = !notice || notice.countdown > 0;
  byId("countdown").replaceChildren(...(notice?.countdown ? [make("div", "", String(notice.countdown))] : []));
  byId("joining").hidden = !notice?.invites;
  // The first way in is the link, which has a box of its own.
  byId("terminal").textContent = notice?.connect ? `Run: ${notice.connect}\nthen type: join ${notice.code}` : "";
  byId("options").textContent = notice?.summary ?? "";
  byId("podium").replaceChildren(...(notice?.podium ?? []).slice(0, 3).map(podiumStep));
}

/** @param {Total} total */
function podiumStep([place, name, points]) {
  const block = make("div", "", make("b", "", String(place)), `${points} pt`);
  return make("li", `place-${place}`, make("bdi", "", name), block);
}
