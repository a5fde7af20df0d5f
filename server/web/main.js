// The page lays out the parts that the server sends, and sends back keys, picks and commands. It holds no rules.

import { Account } from "./account.js";
import { Connection } from "./connection.js";
import { Dialog } from "./dialog.js";
import { byId, isTyping, movable } from "./dom.js";
import { GameScreen } from "./game.js";
import { Home } from "./home.js";
import { addIcons } from "./icons.js";
import { showMatches } from "./leagues.js";
import { isProjector, prefersLines } from "./memory.js";
import { showMessage } from "./message.js";
import { openMore } from "./more.js";
import { Prompt } from "./prompt.js";
import { ReplayControls } from "./replay.js";
import { ResultCard } from "./result.js";
import { Router } from "./router.js";
import { offerSeatBack } from "./seat.js";
import { openSettings } from "./settings-dialog.js";
import { followTheme } from "./settings.js";
import { Sheet } from "./sheet.js";
import { showStatus } from "./status.js";
import { Transcript } from "./transcript.js";

/** @import { Frame } from "./parts.js" */

/** @type {Record<string, string>} */
const WAYS_BACK = { replaced: "Play here", quit: "Play again" };
const HOME_MESSAGE_MS = 5000, HOME_WARNING_MS = 20_000;

// An address has one form, without a slash at its end, before anything compares it.
history.replaceState(history.state, "", location.pathname.replace(/(?<=.)\/$/, "") + location.search);

const connection = new Connection({
  opened,
  frame: showFrame,
  text: (text) => transcript.print(text),
  quiet: (isQuiet) => showStatus(isQuiet ? "The connection has gone quiet. Your moves are kept…" : ""),
  interrupted,
  resumed: () => showStatus(""),
  ended,
});
const dialog = new Dialog();
const router = new Router(connection, dialog);
const account = new Account(connection, dialog);
const prompt = new Prompt(connection, (line) => account.guardKey(line));
const game = new GameScreen(connection, prompt);
const home = new Home(connection, dialog);
const result = new ResultCard(connection, dialog);
const replay = new ReplayControls(connection);
const sheet = new Sheet(connection);
const transcript = new Transcript(connection, (line) => account.guardKey(line));
const moveMessageTo = movable(byId("message"));

/** @type {NonNullable<Frame["message"]>} */
let message = [[], ""];
let messageTimer = 0;
let firstAddress = location.pathname; // This is empty once it has been followed.

router.dialogs = {
  "/account": () => account.open(),
  "/help": () => dialog.open("How to play", [byId("help", HTMLTemplateElement).content.cloneNode(true)], "/help"),
  "/lessons": () => home.openLessons(),
  "/settings": () =>
    openSettings(dialog, {
      "Text mode": () => connection.request("lines"),
      "Command box": () => prompt.ask("", "Command"),
    }),
};

function opened() {
  const { screen } = document.body.dataset;
  const inLines = screen ? screen === "lines" : firstAddress === "/" && Boolean(prefersLines.value);
  connection.introduce(inLines ? "lines" : "screen");
  if (inLines) showScreen("lines");
  if (firstAddress in router.dialogs) return; // A dialog needs the first frame, which names the player.
  if (firstAddress && firstAddress !== "/") router.go(firstAddress);
  firstAddress = "";
}

/** @param {Frame} frame */
function showFrame(frame) {
  if (frame.lines) {
    transcript.clear();
    showScreen("lines");
    return;
  }
  if (frame.address) showScreen(frame.address === "/" ? "home" : "game");
  if (frame.title !== undefined) byId("title").textContent = document.title = frame.title;
  if (frame.badge !== undefined) byId("badge").textContent = frame.badge;
  if (frame.player !== undefined) account.show(frame.player);
  if (frame.mood !== undefined) document.body.dataset.mood = frame.mood;
  if (frame.caption) showMessage(byId("caption"), frame.caption, connection);
  if (frame.sheet !== undefined) sheet.show(frame.sheet);
  message = frame.message ?? message;
  if (frame.message || frame.refused) showLatestMessage(Boolean(frame.refused));
  for (const part of [home, result, replay, game, router]) part.show(frame);
  if (frame.caption || frame.message || frame.refused) scrollNews(Boolean(frame.caption));
  showMatches(frame);
  if (frame.more) openMore(frame.more, dialog, prompt, connection);
  if (frame.open || firstAddress) router.go(frame.open ?? firstAddress);
  firstAddress = "";
}

/**
 * A refusal goes into the dialog on top, or under the result card's box if the player is typing there.
 * On the home screen, a message soon goes away.
 * @param {boolean} isRefusal
 */
function showLatestMessage(isRefusal) {
  const [parts, tone] = message, element = byId("message");
  const places = document.querySelectorAll("#result form:focus-within + .error, dialog[open] > .error");
  const error = isRefusal && [...places].at(-1);
  if (error instanceof HTMLElement) showMessage(error, parts, connection);
  showMessage(element, error ? [] : parts, connection);
  element.className = tone;
  clearTimeout(messageTimer);
  if (isProjector || byId("home").hidden || element.querySelector("input")) return;
  messageTimer = setTimeout(() => element.replaceChildren(), tone === "warning" ? HOME_WARNING_MS : HOME_MESSAGE_MS);
}

/**
 * Bring the newest words into sight, since a small phone cannot show both a lesson and the answer to a move.
 * @param {boolean} hasNewCaption
 */
function scrollNews(hasNewCaption) {
  const isAnswer = !hasNewCaption && byId("message").firstChild && byId("result").hidden;
  const news = byId("news");
  if (isAnswer) news.scrollTop += byId("message").getBoundingClientRect().top - news.getBoundingClientRect().top;
  else news.scrollTop = 0;
}

/** @param {"home" | "game" | "lines"} name */
function showScreen(name) {
  const inLines = name === "lines";
  document.body.dataset.screen = name;
  prefersLines.value = inLines ? "yes" : "";
  byId("home").hidden = name !== "home";
  byId("screen").hidden = name !== "game";
  byId("lines").hidden = !inLines;
  byId("tools").hidden = byId("go-home").hidden = inLines;
  moveMessageTo(name === "home" ? byId("home-news") : null);
  if (!inLines) return;
  byId("title").textContent = document.title = "Minesweeper";
  byId("badge").textContent = "";
  showStatus("");
  sheet.show(null);
  router.show({ address: "/", sheet: null });
  transcript.focus();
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

addEventListener("paste", (event) => {
  if (isProjector || isTyping(event)) return;
  if (!byId("lines").hidden || document.querySelector("dialog[open]:not(#sheet)")) return;
  event.preventDefault();
  prompt.ask("", "Run this command?", event.clipboardData?.getData("text").trim());
});
byId("redial").addEventListener("click", () => {
  showStatus("Connecting…");
  connection.dial();
});
followTheme();
addIcons();
offerSeatBack(dialog).then(() => connection.dial());
