// The other people: standings, chat, the invitation, and what a room says while it has no board.

import { byId, copyable, keepingEnd, make } from "./dom.js";

/** @import { Connection } from "./connection.js" */
/** @import { Contestant, Frame, Invitation, Notice, Said } from "./parts.js" */

export class Room {
  /** @param {Connection} connection */
  constructor(connection) {
    const talk = byId("talk"), words = byId("words", HTMLInputElement);
    talk.dataset.stem = "say ";
    talk.addEventListener("submit", (event) => {
      event.preventDefault();
      if (words.value.trim() && !connection.run(talk.dataset.stem + words.value)) return;
      words.value = "";
      words.blur(); // the keys go back to the board
    });
    words.addEventListener("keydown", ({ key }) => key === "Escape" && words.blur());
  }

  /** @param {Frame} frame */
  show({ standings, own, chat, invitation, notice }) {
    if (standings !== undefined) showStandings(standings);
    if (own !== undefined) byId("standings").dataset.own = String(own);
    if (standings || own !== undefined) markOwn();
    if (chat) showChat(chat);
    if (invitation !== undefined) showInvitation(invitation);
    if (notice !== undefined) showNotice(notice);
  }
}

/**
 * Rows are kept and refilled, so that their bars can glide.
 * @param {Contestant[] | null} standings
 */
function showStandings(standings) {
  const list = byId("standings");
  byId("room").hidden = !standings;
  while (list.childElementCount > (standings?.length ?? 0)) list.lastChild?.remove();
  standings?.forEach((each, index) => {
    const row = list.querySelectorAll("li")[index] ?? list.appendChild(standingRow());
    const texts = [each.place, each.name, each.remark, each.score];
    texts.forEach((text, column) => (row.children[column].textContent = text));
    row.dataset.seat = String(each.seat);
    row.style.setProperty("--share", String(each.share));
  });
}

function standingRow() {
  return make("li", "", make("span", "place"), make("bdi", "name"), make("span", "remark"), make("span", "score"));
}

function markOwn() {
  const list = byId("standings");
  [...list.children].forEach((row, index) => row.classList.toggle("own", String(index) === list.dataset.own));
}

/** @param {Said[]} chat */
function showChat(chat) {
  const log = byId("chat");
  const lines = chat.map(([who, words]) => make("p", "", make("bdi", "name", who), " ", make("bdi", "", words)));
  keepingEnd(log, () => log.replaceChildren(...lines));
}

/** @param {Invitation | null} invitation */
function showInvitation(invitation) {
  const link = invitation?.link ?? "";
  byId("code").textContent = invitation?.code ?? "";
  for (const place of ["link", "invitation"]) byId(place).replaceChildren(copyable("Copy link", link));
}

/** @param {Notice | null} notice */
function showNotice(notice) {
  byId("notice").hidden = !notice || notice.countdown > 0;
  byId("countdown").replaceChildren(...(notice?.countdown ? [make("div", "", String(notice.countdown))] : []));
  byId("terminal").textContent = notice?.invitation ?? "";
  byId("next").textContent = notice?.next_step ?? "";
}
