// A room's chat. On a phone it shares a drawer with the standings, whose button counts the unread messages.

import { byId, isTyping, keepScrolledToEnd, make } from "./dom.js";
import { callHiddenTab, playSound } from "./sounds.js";
import { hasTouchScreen } from "./zoom.js";

/** @import { Connection } from "./connection.js" */
/** @import { ChatUpdate, Frame, RoomPart } from "./parts.js" */

const TYPING_PAUSE_MS = 1000; // Letters that follow each other more closely than this are one message.

export class Chat {
  #log = byId("chat");
  #box = byId("words", HTMLInputElement);
  #drawerButton = byId("drawer");
  /** @type {RoomPart | null} */
  #room = null;
  #unread = 0;
  #interruptedAt = -Infinity;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    byId("talk").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    this.#box.addEventListener("keydown", ({ key }) => key === "Escape" && this.#close());
    this.#drawerButton.addEventListener("click", () => this.#setOpen(this.#drawerButton.ariaExpanded !== "true"));
    addEventListener("keydown", (event) => this.#catchLateLetter(event), { capture: true });
    new ResizeObserver(() => this.#showEnd()).observe(this.#log);
  }

  /** @param {Frame} frame */
  show({ room, chat }) {
    const isArriving = room !== undefined && room?.code !== this.#room?.code;
    if (room !== undefined) this.#showRoom(room);
    if (isArriving) {
      this.#setOpen(false);
      this.#setUnread(0);
      this.#box.value = byId("refusal").textContent = ""; // Words for one room must not be sent to the next.
    }
    if (chat) this.#showLines(chat, { isNews: !isArriving });
  }

  /** Show the chat, and put the caret in its box. */
  focus() {
    this.#setOpen(true);
    this.#box.focus();
  }

  /** @param {RoomPart | null} room */
  #showRoom(room) {
    const before = this.#room?.phase;
    this.#room = room;
    if (!room) return;
    const isOff = !room.chat && room.host !== room.name;
    const hindrance = isOff ? "Chat is off" : room.muted.includes(room.name) && "You are muted";
    this.#box.placeholder = hindrance || "Say something";
    if (room.phase === before || !room.seated) return;
    if (room.phase === "countdown" && (hasTouchScreen.matches || this.#drawerButton.offsetParent)) {
      // The drawer and a phone's keyboard would hide the start of the race. What was typed stays in the box.
      if (document.activeElement === this.#box) this.#interruptedAt = performance.now();
      this.#close();
    } else if (before === "countdown" && !this.#box.value) {
      this.#close(); // The race has begun, so the keys go back to the board.
    }
  }

  /**
   * @param {ChatUpdate} update
   * @param {{isNews: boolean}} kind
   */
  #showLines([kept, added], { isNews }) {
    const isOnlyAdding = kept > 0 || !this.#log.childElementCount;
    keepScrolledToEnd(this.#log, () => {
      while (this.#log.childElementCount > kept) this.#log.firstChild?.remove();
      for (const [who, words] of added) {
        this.#log.append(make("p", "", make("bdi", "name", who), " ", make("bdi", "", words)));
      }
    });
    const heard = added.filter(([who]) => who !== this.#room?.name).length;
    if (heard < added.length) this.#showEnd();
    if (!heard || !isNews || !isOnlyAdding) return;
    if (!this.#log.clientHeight) this.#setUnread(this.#unread + heard);
    playSound("chat");
    callHiddenTab("New message");
  }

  /** Send the box's words. The box keeps the focus, and gets the words back if they are refused. */
  async #send() {
    const words = this.#box.value.trim();
    if (!words) {
      this.#close();
      return;
    }
    this.#box.value = "";
    const wasSaid = await this.#connection.say(words);
    byId("refusal").textContent = wasSaid ? "" : `Not sent. ${byId("message").textContent}`;
    if (!wasSaid) this.#box.value = `${words} ${this.#box.value}`.trim();
  }

  /**
   * Add a letter to the message that a countdown interrupted, since it was not meant as one of the game's keys.
   * @param {KeyboardEvent} event
   */
  #catchLateLetter(event) {
    if (event.timeStamp - this.#interruptedAt > TYPING_PAUSE_MS || event.key.length > 1 || isTyping(event)) return;
    event.preventDefault();
    this.#box.value += event.key;
    this.#interruptedAt = event.timeStamp;
  }

  #close() {
    this.#box.blur();
    this.#setOpen(false);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#drawerButton.ariaExpanded = String(isOpen);
    byId("room").classList.toggle("open", isOpen);
  }

  #showEnd() {
    this.#log.scrollTop = this.#log.scrollHeight;
    if (this.#log.clientHeight) this.#setUnread(0);
  }

  /** @param {number} count */
  #setUnread(count) {
    this.#unread = count;
    byId("unread").textContent = count ? String(count) : "";
  }
}
