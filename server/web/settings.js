// The player's settings, which this browser remembers.

/**
 * @typedef {object} Settings
 * @property {boolean} sound
 * @property {number} holdMs how long a finger rests on a cell to flag it
 * @property {boolean} flagMode a tap flags, and a hold opens
 * @property {string} theme "auto", "light" or "dark"
 * @property {string} level the one last chosen on the home screen
 */

const SETTINGS_KEY = "minesweeper.settings";
const settingsChanges = new EventTarget();

/** @type {Readonly<Settings>} */
export const settings = { sound: true, holdMs: 350, flagMode: false, theme: "auto", level: "", ...savedSettings() };

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(SETTINGS_KEY, JSON.stringify({ ...savedSettings(), ...changes }));
  } catch {
    // Where storage is forbidden, settings last until the page is closed.
  }
  settingsChanges.dispatchEvent(new Event("change"));
}

/**
 * Call `apply` now, and after every change to the settings.
 * @param {() => void} apply
 */
export function watchSettings(apply) {
  settingsChanges.addEventListener("change", apply);
  apply();
}

/** Keep the page in the chosen theme, or else in the device's. */
export function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const automatic = dark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = settings.theme === "auto" ? automatic : settings.theme;
  };
  dark.addEventListener("change", apply);
  watchSettings(apply);
}

/** @returns {Partial<Settings>} */
function savedSettings() {
  try {
    return JSON.parse(localStorage.getItem(SETTINGS_KEY) ?? "{}");
  } catch {
    return {};
  }
}
