// The banner that says what is wrong with the connection.

import { byId } from "./dom.js";

/**
 * Show or clear the banner. Moves are kept while the page redials, so only a way back disables the screen.
 * @param {string} text empty while all is well
 * @param {string} [wayBack] the label of a button that dials again
 */
export function showStatus(text, wayBack) {
  byId("status").hidden = !text;
  byId("status-text").textContent = text;
  Object.assign(byId("redial"), { hidden: !wayBack, textContent: wayBack });
  for (const id of ["home", "screen", "tools", "go-home"]) byId(id).inert = Boolean(wayBack);
  if (wayBack) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
