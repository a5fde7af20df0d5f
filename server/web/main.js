// The page lays out the parts that the server sends, and sends back keys and picks. It holds no rules.

import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { byId, copyable, make } from "./dom.js";
import { Field } from "./field.js";
import { prefersLines } from "./memory.js";
import { Menu } from "./menu.js";
import { showMessage } from "./message.js";
import { Room } from "./room.js";
import { Sheet } from "./sheet.js";
import { Transcript } from "./transcript.js";

/** @import { Frame } from "./parts.js" */

/** @type {Record<string, string>} */
const LINKS = { j: "join", w: "watch", r: "replay" };
/** @type {Record<string, string>} */
const WAYS_BACK = { replaced: "Play here", quit: "Play again" };

const connection = new Connection({
  opened,
  frame: showFrame,
  text: (text) => transcript.print(text),
  interrupted,
  ended,
});
const controls = new Controls(connection);
const field = new Field(connection);
const menu = new Menu(connection, controls);
const room = new Room(connection);
const sheet = new Sheet(connection);
const transcript = new Transcript(connection);

function opened() {
  const [, kind, code] = location.pathname.split("/");
  const inLines = !code && byId("screen").hidden && prefersLines.value;
  connection.introduce(inLines ? "lines" : "screen");
  if (inLines) showLines(true);
  if (code) connection.request(LINKS[kind], code.slice(0, 40));
}

/** @param {Frame} frame */
function showFrame(frame) {
  if (frame.lines) {
    transcript.clear();
    showLines(true);
    return;
  }
  if (frame.title !== undefined) {
    showLines(false);
    byId("title").textContent = document.title = frame.title;
  }
  if (frame.followed) history.replaceState(null, "", "/"); // A reload must not follow the link again.
  if (frame.badge !== undefined) byId("badge").textContent = frame.badge;
  if (frame.player !== undefined) byId("player").textContent = frame.player;
  if (frame.mood !== undefined) document.body.dataset.mood = frame.mood;
  if (frame.message) {
    showMessage(byId("message"), frame.message[0], connection);
    byId("message").className = frame.message[1];
  }
  if (frame.caption) showMessage(byId("caption"), frame.caption, connection);
  if (frame.notice !== undefined) showMessage(byId("next"), frame.notice?.next_step ?? [], connection);
  if (frame.record !== undefined) showRecord(frame.record);
  if (frame.code !== undefined) showCode(frame.code);
  if (frame.actions) controls.show(frame.actions);
  if (frame.menu !== undefined) menu.show(frame.menu);
  if (frame.sheet !== undefined) sheet.show(frame.sheet);
  room.show(frame);
  byId("screen").classList.toggle("lobby", !byId("menu").hidden && byId("room").hidden);
  field.show(frame);
  if (frame.shape !== undefined || frame.menu === null) scrollTo(0, 0); // On a phone, the tap may have been far down.
}

/** @param {boolean} on */
function showLines(on) {
  prefersLines.value = on ? "yes" : "";
  byId("lines").hidden = !on;
  byId("screen").hidden = byId("tools").hidden = on;
  showStatus("");
  if (!on) return;
  byId("title").textContent = document.title = "Minesweeper";
  byId("player").textContent = byId("badge").textContent = "";
  sheet.show(null);
  transcript.focus();
}

/** @param {string | null} link to the record of a finished game */
function showRecord(link) {
  const download = Object.assign(make("a", "", "EVF file"), { href: `${link}.evf`, download: "" });
  byId("record").replaceChildren(...(link ? [copyable("Copy link", link), download] : []));
}

/** @param {string | null} code of a finished game's board */
function showCode(code) {
  byId("layout").replaceChildren(...(code ? [copyable("Copy board code", `play ${code}`)] : []));
}

/** @param {boolean} restart */
function interrupted(restart) {
  showStatus(restart ? "The server is restarting. Your game will come back…" : "Connection lost. Reconnecting…");
}

/**
 * @param {string} cause
 * @param {string} lastWords
 */
function ended(cause, lastWords) {
  const text = cause === "replaced" ? "You are playing in another tab, or on another device." : lastWords;
  showStatus(text || "The connection has ended.", WAYS_BACK[cause] ?? "Connect again");
}

/**
 * @param {string} text empty while all is well
 * @param {string} [wayBack] the label of a button that dials again
 */
function showStatus(text, wayBack) {
  byId("status").hidden = !text;
  byId("status-text").textContent = text;
  Object.assign(byId("redial"), { hidden: !wayBack, textContent: wayBack });
  byId("screen").inert = byId("tools").inert = Boolean(text);
  if (text) sheet.show(null);
}

/** @param {Event} event */
function isForTheGame({ target }) {
  const isBox = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && !target.readOnly);
  const isTyping = isBox && target.offsetParent; // A box that was just hidden keeps the focus for a moment.
  return !(isTyping || byId("screen").hidden || byId("screen").inert || byId("prompt", HTMLDialogElement).open);
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const hasModifier = event.metaKey || event.ctrlKey !== event.altKey; // Ctrl with Alt is AltGr.
  const isOnButton = target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement;
  if (!isForTheGame(event) || hasModifier || (isOnButton && (key === "Enter" || key === " "))) return;
  if (sheet.isOpen && /^(Arrow|Page|Home|End|Tab)/.test(key)) return; // These keys scroll the sheet.
  if ((!sheet.isOpen && menu.press(key)) || controls.press(event, field.hasCursor && !isOnButton)) {
    event.preventDefault();
    if (!sheet.isOpen && /^(Arrow|Page|Home|End|Escape|[hjklf ]$)/.test(key)) field.showCursor(key !== "Escape");
  }
});
addEventListener("paste", (event) => {
  if (!isForTheGame(event)) return;
  event.preventDefault();
  controls.ask("", "Run this command?", event.clipboardData?.getData("text").trim());
});
// A button that kept the focus after a click would take the next Space away from the board.
addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest("#screen button, #tools button")) event.preventDefault();
});
byId("redial").addEventListener("click", () => {
  showStatus("Connecting…");
  connection.dial();
});
connection.dial();
