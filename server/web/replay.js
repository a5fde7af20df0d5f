// A replay's controls: play and pause, single steps, a slider with the mistakes marked, and the speed.

import { button, byId, isTyping, make } from "./dom.js";
import { textBox } from "./forms.js";
import { icon } from "./icons.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame } from "./parts.js" */

const REPLAY_SPEEDS = ["0.25", "0.5", "1", "2", "4", "8"];

export class ReplayControls {
  #isPlaying = false;
  #isSeeking = false;
  #step = 0; // This is the step that the server last showed.
  #stage = "";
  #play = button("primary", () => this.#setPlaying(!this.#isPlaying));
  #slider = textBox("Move", { type: "range" });
  #marks = make("div", "marks");
  #speed = make("select", "", ...REPLAY_SPEEDS.map((speed) => new Option(`${speed}×`, speed, false, speed === "1")));
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    const step = (/** @type {"back" | "next"} */ command) =>
      button("", () => connection.run(command), icon(command), make("span", "spoken", command));
    this.#speed.ariaLabel = "Speed";
    this.#speed.addEventListener("change", () => this.#setPlaying(true));
    this.#slider.addEventListener("input", () => this.#seek());
    const track = make("div", "track", this.#marks, this.#slider);
    byId("steps").replaceChildren(track, make("div", "buttons", step("back"), this.#play, step("next"), this.#speed));
    // Space plays at the chosen speed, which the server does not know.
    document.addEventListener("keydown", (event) => {
      const isForOther = isTyping(event) || event.target instanceof HTMLButtonElement;
      if (event.key !== " " || !this.#stage || isForOther || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) this.#play.click();
    });
  }

  /** @param {Frame} frame */
  show({ replay, mistakes, address }) {
    if (replay !== undefined) byId("steps").hidden = !replay;
    if (replay === null) this.#stage = "";
    if (address?.startsWith("/r/") && address !== this.#stage) {
      this.#stage = address;
      this.#marks.replaceChildren();
      this.#connection.request("mistakes");
    }
    if (replay) {
      this.#step = replay.step;
      this.#slider.max = String(replay.steps);
      if (!this.#isSeeking) this.#slider.value = String(replay.step);
      if (replay.playing !== this.#isPlaying || !this.#play.firstChild) {
        const name = replay.playing ? "pause" : "play";
        this.#play.replaceChildren(icon(name), make("span", "spoken", name));
      }
      this.#isPlaying = replay.playing;
    }
    if (mistakes) this.#marks.replaceChildren(...mistakes.map((move) => this.#mark(move)));
  }

  /** @param {boolean} on */
  #setPlaying(on) {
    this.#connection.run(on ? `next auto ${this.#speed.value}` : "next 0");
  }

  /** Only one step is asked for at a time, so that a drag cannot queue up behind a slow link. */
  async #seek() {
    if (this.#isSeeking) return;
    this.#isSeeking = true;
    const wanted = this.#slider.value;
    await this.#connection.request("seek", wanted);
    this.#isSeeking = false;
    if (this.#slider.value !== wanted) this.#seek();
    else this.#slider.value = String(this.#step);
  }

  /** @param {number} move */
  #mark(move) {
    const explain = () => {
      this.#connection.request("seek", move - 1);
      this.#connection.run("next mistake");
    };
    const mark = button("", explain);
    mark.title = mark.ariaLabel = `Mistake at move ${move}`;
    mark.style.left = `${(100 * (move - 1)) / Number(this.#slider.max)}%`;
    return mark;
  }
}
