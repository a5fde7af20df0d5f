// The page lays out the parts that the server sends, and sends back keys and picks. It holds no rules.

import { Connection } from "./connection.js";
import { byId, copyable, isTyping, make } from "./dom.js";
import { GameScreen } from "./game.js";
import { prefersLines } from "./memory.js";
import { Menu } from "./menu.js";
import { showMessage } from "./message.js";
import { Prompt } from "./prompt.js";
import { followTheme } from "./settings.js";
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
const prompt = new Prompt(connection);
const game = new GameScreen(connection, prompt);
const menu = new Menu(connection, prompt);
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
  if (frame.record !== undefined) showRecord(frame.record);
  if (frame.code !== undefined) showCode(frame.code);
  if (frame.menu !== undefined) menu.show(frame.menu);
  if (frame.sheet !== undefined) sheet.show(frame.sheet);
  byId("screen").classList.toggle("lobby", !byId("menu").hidden && byId("room").hidden);
  game.show(frame);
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

addEventListener("paste", (event) => {
  if (isTyping(event) || !byId("lines").hidden || document.querySelector("dialog[open]:not(#sheet)")) return;
  event.preventDefault();
  prompt.ask("", "Run this command?", event.clipboardData?.getData("text").trim());
});
byId("redial").addEventListener("click", () => {
  showStatus("Connecting…");
  connection.dial();
});
followTheme();
connection.dial();
