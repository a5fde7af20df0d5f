// What a room shows around its boards: the invitation, the countdown, the podium and the next step.

import { byId, copyable, make } from "./dom.js";
import { Gallery } from "./gallery.js";
import { isProjector } from "./memory.js";
import { showMessage } from "./message.js";
import { Projector, fitStandings } from "./projector.js";
import { callHiddenTab, playSound } from "./sounds.js";
import { StandingsList } from "./standings.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame, Invitation, Notice, RoomPart, Total } from "./parts.js" */

const ROUND_PHASES = ["countdown", "playing"];
const LINES_ON_A_STEP = 3; // The podium has space for this many names above each place.

export class Room {
  #gallery = new Gallery();
  /** @type {RoomPart | null} */
  #room = null;
  /** @type {Notice | null} */
  #notice = null;
  #standings;
  #projector;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.#standings = new StandingsList(connection);
    this.#projector = new Projector(connection);
    if (isProjector) addEventListener("resize", () => requestAnimationFrame(fitStandings));
  }

  /** @param {Frame} frame */
  show(frame) {
    const { room, invitation, notice, timer, standings, gallery } = frame;
    if (room !== undefined) this.#showRoom(room);
    if (invitation !== undefined) showInvitation(invitation, this.#projector);
    if (notice !== undefined) this.#showNotice(notice);
    if (timer !== undefined) byId("timer").textContent = timer;
    this.#standings.show(frame);
    this.#projector.show(frame);
    if (standings || gallery || room) this.#gallery.show(frame);
    if (room !== undefined || notice !== undefined || gallery) this.#arrange();
    if (isProjector && (standings || notice || room)) fitStandings();
  }

  /** @param {RoomPart | null} room */
  #showRoom(room) {
    if (room?.phase === "playing" && this.#room?.phase === "countdown") {
      playSound("go");
      callHiddenTab("The race is on");
    }
    const hasBegun = room?.seated && this.#room && room.phase !== this.#room.phase && ROUND_PHASES.includes(room.phase);
    if (hasBegun) this.#uncoverBoard();
    this.#room = room;
    byId("room").hidden = byId("drawer").hidden = !room;
    byId("screen").dataset.phase = room?.phase ?? "";
    showMessage(byId("next"), room?.next_step ?? [], this.#connection);
  }

  /** Close the dialogs that would hide the start of a round. The account can show a new key again. */
  #uncoverBoard() {
    byId("dialog", HTMLDialogElement).close();
    if (byId("sheet").matches("[open].secret")) this.#connection.press("escape");
  }

  /** @param {Notice | null} notice */
  #showNotice(notice) {
    const count = notice?.countdown ?? 0;
    if (count !== (this.#notice?.countdown ?? 0)) {
      byId("countdown").replaceChildren(...(count ? [make("div", "", String(count))] : []));
      if (count) playSound("count");
      if (count) callHiddenTab("The race is starting");
    }
    this.#notice = notice;
    byId("notice").hidden = !notice || count > 0;
    byId("joining").hidden = !notice?.invites;
    const connect = notice?.connect;
    byId("terminal").replaceChildren(...(connect ? ["From a terminal: ", make("code", "", connect)] : []));
    byId("options").textContent = notice?.summary ?? "";
    byId("podium").replaceChildren(...podiumSteps(notice?.podium ?? []));
  }

  /** Give the stage to the standings while it has no board to show, and keep the next step in sight. */
  #arrange() {
    const hasNotice = !byId("notice").hidden;
    const hasTable = hasNotice && byId("gallery").hidden;
    const view = this.#notice?.countdown ? "countdown" : hasTable ? "table" : hasNotice ? "gallery" : "board";
    byId("screen").dataset.view = view;
    moveInto(byId(hasTable ? "table" : "people"), byId("standings"));
    moveInto(byId(hasNotice ? "notice" : "news"), byId("next"));
  }
}

/**
 * @param {HTMLElement} parent
 * @param {HTMLElement} child
 */
function moveInto(parent, child) {
  if (child.parentElement !== parent) parent.append(child);
}

/**
 * @param {Invitation | null} invitation
 * @param {Projector} projector
 */
function showInvitation(invitation, projector) {
  const { code, link } = invitation ?? { code: "", link: "" };
  byId("code").textContent = code;
  if (isProjector) {
    byId("link").textContent = link.replace(/^http:\/\//, "");
    return;
  }
  for (const place of ["link", "invitation"]) {
    byId(place).replaceChildren(copyable("Copy invite", link), projector.button());
  }
}

/**
 * Return a step for each of the first three places. Players who tie share one.
 * @param {Total[]} totals
 */
function podiumSteps(totals) {
  return [1, 2, 3].flatMap((place) => {
    const tied = totals.filter((total) => total[0] === place);
    if (!tied.length) return [];
    const names = tied.map(([, name]) => name), [, , points] = tied[0];
    if (names.length > LINES_ON_A_STEP) {
      const others = names.splice(LINES_ON_A_STEP - 1);
      names.push(`and ${others.length} more`);
    }
    const block = make("div", "", make("b", "", String(place)), `${points} pt`);
    return make("li", `place-${place}`, ...names.map((name) => make("bdi", "", name)), block);
  });
}
