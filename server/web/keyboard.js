// Playing by keys. A key goes to the server unless the browser needs it, for a box, a button or a scrolling text.

import { byId, isTyping } from "./dom.js";
import { hasTouchScreen } from "./zoom.js";

/** @import { Frame } from "./parts.js" */

/** @type {Record<string, string>} the server's names for keys that are no character */
const KEY_NAMES = {
  Enter: "enter", Escape: "escape", Home: "home", End: "end", PageUp: "pageup", PageDown: "pagedown",
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right",
};
const SCROLLING_KEYS = /^(Arrow|Page|Home|End)/;
const CURSOR_KEYS = /^(Arrow|Page|Home|End|Tab|[hjkl]$)/; // Only these act again while they are held down.

export class Keyboard {
  #grid = byId("board");
  #hasEscaped = false; // After Esc, Tab goes from button to button until the board is played again.
  #press;

  /** @param {(key: string) => void} press */
  constructor(press) {
    this.#press = press;
    this.#showCursor(!hasTouchScreen.matches);
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("pointerdown", () => this.#showCursor(false));
    // A button that kept the focus after a click would take the next Space away from the board.
    addEventListener("mousedown", (event) => {
      const isOnButton = event.target instanceof Element && event.target.closest("#screen button, header button");
      if (isOnButton) event.preventDefault();
    });
  }

  /** @param {Frame} frame */
  show(frame) {
    if (!frame.shape && frame.mood !== "playing") return;
    this.#hasEscaped = false;
    // The button that began or resumed the game must not keep the focus, or Space would press it again.
    queueMicrotask(() => {
      if (!document.activeElement?.matches("input, select")) this.#grid.focus({ preventScroll: true });
    });
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const hasModifier = event.metaKey || event.ctrlKey !== event.altKey; // Ctrl with Alt is AltGr.
    if (event.defaultPrevented || hasModifier || isTyping(event)) return;
    if (!byId("lines").hidden || document.querySelector("dialog[open]:not(#sheet), main[inert]")) return;
    this.#showCursor(true);
    const key = plainKey(event); // Filling a box from the browser's suggestions sends an event with no key.
    if (event.repeat && !CURSOR_KEYS.test(key)) {
      event.preventDefault();
      return;
    }
    const name = key === "Tab" ? (event.shiftKey ? "backtab" : "tab") : (KEY_NAMES[key] ?? key);
    if ((name === key && key.length > 1) || this.#isForBrowser(event)) return;
    event.preventDefault();
    if (key === "Escape" && !isSheetOpen()) this.#hasEscaped = true;
    if (isPlaying() && !isSheetOpen() && (CURSOR_KEYS.test(key) || /^([f ]|Enter)$/.test(key))) {
      this.#hasEscaped = false;
      this.#grid.focus({ preventScroll: true });
    }
    this.#press(name);
  }

  /** @param {KeyboardEvent} event */
  #isForBrowser({ key, target }) {
    if (!(target instanceof Element)) return false;
    if (key === "Enter" || key === " ") return target.matches("button, a, summary");
    if (key === "Tab") {
      const isOnBoard = target === this.#grid || target === document.body;
      const hasNumbers = this.#grid.querySelector('i:not([data-sign="."], [data-sign="F"])'); // Tab looks for them.
      return !(isOnBoard && hasNumbers && isPlaying()) || this.#hasEscaped || isSheetOpen();
    }
    const isOnLongText = target.matches("#news, #chat") && target.scrollHeight > target.clientHeight;
    return SCROLLING_KEYS.test(key) && (isOnLongText || isSheetOpen() || byId("screen").hidden);
  }

  /** @param {boolean} isShown the cursor is drawn only for someone who is using the keys */
  #showCursor(isShown) {
    byId("screen").classList.toggle("keyed", isShown);
  }
}

/**
 * Return a key as it would be with Caps Lock off, and for a letter of another alphabet, on a Latin keyboard.
 * @param {KeyboardEvent} event
 */
function plainKey({ key, code }) {
  if (key.length > 1) return key;
  const isOtherAlphabet = /^(?!\p{Script=Latin})[\p{L}\p{M}]/u.test(key);
  return (isOtherAlphabet && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

function isSheetOpen() {
  return byId("sheet", HTMLDialogElement).open;
}

function isPlaying() {
  return document.body.dataset.mood === "playing";
}
