// The game screen: the player's board, the room around it, and the controls of both.

import { Chat } from "./chat.js";
import { Controls } from "./controls.js";
import { Field } from "./field.js";
import { Keyboard } from "./keyboard.js";
import { isProjector } from "./memory.js";
import { NameBox } from "./naming.js";
import { Room } from "./room.js";
import { prepareSounds, repeatTitleCall } from "./sounds.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame } from "./parts.js" */
/** @import { Prompt } from "./prompt.js" */

export class GameScreen {
  /** @type {{show: (frame: Frame) => void}[]} */
  #parts;

  /**
   * @param {Connection} connection
   * @param {Prompt} prompt
   */
  constructor(connection, prompt) {
    const chat = new Chat(connection);
    const controls = new Controls(connection, prompt, chat);
    this.#parts = [new Room(connection), chat, controls, new Field(connection)];
    if (isProjector) document.body.classList.add("projector");
    else this.#parts.push(new NameBox(connection), new Keyboard((key) => controls.press(key)));
    prepareSounds();
    followVisualViewport();
  }

  /** @param {Frame} frame */
  show(frame) {
    for (const part of this.#parts) part.show(frame);
    repeatTitleCall();
  }
}

/** Tell the style sheets how much of the window a phone's keyboard leaves, which iOS tells only a script. */
function followVisualViewport() {
  const viewport = visualViewport, { style } = document.documentElement;
  if (!viewport) return;
  const measure = () => {
    const isMagnified = viewport.scale > 1.01;
    style.setProperty("--visible-height", isMagnified ? "100dvh" : `${viewport.height}px`);
    style.setProperty("--visible-top", `${isMagnified ? 0 : viewport.offsetTop}px`);
  };
  viewport.addEventListener("resize", measure);
  viewport.addEventListener("scroll", measure);
  measure();
}
