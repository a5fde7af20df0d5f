// The list of a player's own matches, in a form that can continue a league.

import { make } from "./dom.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame } from "./parts.js" */

/** @type {Intl.DateTimeFormatOptions} */
const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

/**
 * Return a list with no matches yet, and ask the server for them.
 * @param {Connection} connection
 */
export function matchSelect(connection) {
  const select = make("select", "matches", new Option("No", ""));
  // A league is made of matches, so the new one is as long as the chosen one unless the player has said otherwise.
  select.addEventListener("change", () => {
    const rounds = select.form?.elements.namedItem("rounds");
    if (rounds instanceof HTMLInputElement) rounds.value ||= select.selectedOptions[0].dataset.rounds ?? "";
  });
  connection.request("matches");
  return select;
}

/** @param {Frame} frame */
export function showMatches({ matches }) {
  if (!matches) return;
  const options = matches.map(([id, ended, rounds]) => {
    const option = new Option(`${new Date(ended * 1000).toLocaleString([], WHEN)} (${id})`, id);
    option.dataset.rounds = String(rounds);
    return option;
  });
  const heading = matches.length ? "After your match of" : "You have no finished match yet";
  const group = Object.assign(make("optgroup", "", ...options), { label: heading });
  document.querySelector("select.matches:not(:has(optgroup))")?.append(group);
}
