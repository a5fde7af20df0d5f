// The dialog of a scene's further commands, such as a host's tools.

import { button, make } from "./dom.js";
import { commandForm } from "./forms.js";

/** @import { Connection } from "./connection.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Entry } from "./parts.js" */
/** @import { Prompt } from "./prompt.js" */

/**
 * @param {Entry[]} entries
 * @param {Dialog} dialog
 * @param {Prompt} prompt
 * @param {Connection} connection
 */
export function openMore(entries, dialog, prompt, connection) {
  const buttons = entries.map(({ label, note, command, stem, question, form }) => {
    const choose = () => {
      if (form) return dialog.open(label, [commandForm(form, connection, () => dialog.close())]);
      dialog.close();
      if (stem) prompt.ask(stem, question ?? "");
      else connection.request("offer", command);
    };
    return button("", choose, label, make("small", "", form ? "" : note));
  });
  dialog.open("More", [make("div", "entries", ...buttons)]);
}
