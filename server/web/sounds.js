// The game's few sounds, which are synthesised, and the title that calls a player back to a hidden tab.

import { settings } from "./settings.js";

/** Each sound is a run of notes: their pitches in hertz, the seconds that each lasts, and a volume. */
const SOUNDS = {
  open: { pitches: [520], seconds: 0.04, volume: 0.05 },
  flag: { pitches: [700, 940], seconds: 0.035, volume: 0.05 },
  won: { pitches: [523, 659, 784, 1047], seconds: 0.11, volume: 0.12 },
  lost: { pitches: [165, 110, 73], seconds: 0.12, volume: 0.3 },
  count: { pitches: [440], seconds: 0.14, volume: 0.14 },
  go: { pitches: [880], seconds: 0.3, volume: 0.14 },
  chat: { pitches: [988, 1319], seconds: 0.06, volume: 0.05 },
};

/** @type {AudioContext | undefined} */
let audio;
let titleCall = "";

/** Listen for the gestures that let a page make sounds, and for the return to a tab that has called. */
export function prepareSounds() {
  for (const type of ["pointerup", "keyup"]) {
    addEventListener(type, () => {
      if (!settings.sound || !navigator.userActivation?.isActive) return;
      audio ??= new AudioContext();
      if (audio.state !== "running") audio.resume().catch(() => {}); // Without a speaker, the game is silent.
    });
  }
  document.addEventListener("visibilitychange", () => setTitleCall(""));
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!settings.sound || audio?.state !== "running") return;
  const { pitches, seconds, volume } = SOUNDS[name];
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * seconds, end = start + 2 * seconds;
    const note = new OscillatorNode(audio, { type: "triangle", frequency }), fade = new GainNode(audio);
    fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}

/**
 * Put a few words before the title of a hidden tab, until the player looks at it.
 * @param {string} words
 */
export function callHiddenTab(words) {
  if (document.hidden) setTitleCall(`● ${words} · `);
}

/** Put the call back in the title, after a frame has renamed the page. */
export function repeatTitleCall() {
  if (titleCall) setTitleCall(titleCall);
}

/** @param {string} call */
function setTitleCall(call) {
  document.title = call + document.title.replace(titleCall, "");
  titleCall = call;
}
