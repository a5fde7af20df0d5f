// The settings dialog. The settings themselves are in settings.js.

import { button, make } from "./dom.js";
import { formRow, textBox } from "./forms.js";
import { changeSettings, settings } from "./settings.js";

/** @import { Dialog } from "./dialog.js" */

const THEME_CHOICES = { auto: "Automatic", light: "Light", dark: "Dark" };
const HOLD_CHOICES = { 200: "Very short", 275: "Short", 350: "Normal", 500: "Long", 750: "Very long" };

/**
 * @param {Dialog} dialog
 * @param {Record<string, () => void>} extras buttons for the ways to play that few people need, by label
 */
export function openSettings(dialog, extras) {
  const theme = settingSelect(THEME_CHOICES, settings.theme, (value) => changeSettings({ theme: value }));
  const hold = settingSelect(HOLD_CHOICES, String(settings.holdMs), (ms) => changeSettings({ holdMs: Number(ms) }));
  const buttons = Object.entries(extras).map(([label, act]) => button("", () => (dialog.close(), act()), label));
  dialog.open("Settings", [
    formRow("Theme", "", theme),
    formRow("Sound", "", settingSwitch("Sound", "sound")),
    formRow("Flag mode", "a tap flags, and a hold opens", settingSwitch("Flag mode", "flagMode")),
    formRow("Hold time", "how long a finger rests on a cell", hold),
    make("h3", "", "Other ways to play", make("small", "", "Text mode suits a screen reader.")),
    make("div", "buttons", ...buttons),
  ], "/settings");
}

/**
 * @param {string} label
 * @param {"sound" | "flagMode"} name
 */
function settingSwitch(label, name) {
  const box = textBox(label, { type: "checkbox", checked: settings[name] });
  box.addEventListener("change", () => changeSettings({ [name]: box.checked }));
  return box;
}

/**
 * @param {Record<string, string>} labels by value
 * @param {string} chosen
 * @param {(value: string) => void} change
 */
function settingSelect(labels, chosen, change) {
  const options = Object.entries(labels).map(([value, label]) => new Option(label, value, false, value === chosen));
  const select = make("select", "", ...options);
  select.addEventListener("change", () => change(select.value));
  return select;
}
