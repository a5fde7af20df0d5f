// Forms. Each ends as a command line, and keeps its text if the server refuses that.

import { button, copyButton, make } from "./dom.js";
import { matchSelect } from "./leagues.js";

/** @import { Connection } from "./connection.js" */
/** @import { FormField, FormPart } from "./parts.js" */

/**
 * Call `submit` when a form is sent, but not again until the server has answered, however slow the link is.
 * @param {HTMLElement} form
 * @param {() => Promise<unknown> | void} submit
 */
export function onSubmit(form, submit) {
  let isWaiting = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    await submit();
    isWaiting = false;
  });
}

/**
 * @param {string} className
 * @param {() => Promise<unknown> | void} submit
 * @param {...Node} children
 */
export function makeForm(className, submit, ...children) {
  const form = make("form", className, ...children);
  onSubmit(form, submit);
  return form;
}

/**
 * @param {string} label
 * @param {Record<string, string | boolean>} [properties]
 * @returns {HTMLInputElement}
 */
export function textBox(label, properties) {
  const defaults = { ariaLabel: label, autocomplete: "off", autocapitalize: "none", spellcheck: false };
  return Object.assign(make("input", ""), defaults, properties);
}

/**
 * A box with a button beside it.
 * @param {HTMLInputElement} box
 * @param {string} label
 * @param {(text: string) => Promise<unknown> | void} submit
 */
export function oneBoxForm(box, label, submit) {
  box.required = true;
  return makeForm("offer", () => submit(box.value), box, make("button", "", label));
}

/**
 * A labelled row of a form.
 * @param {string} label
 * @param {string} note
 * @param {HTMLElement} control
 */
export function formRow(label, note, control) {
  return make("label", "row", make("span", "", label, make("small", "", note)), control);
}

/**
 * @param {FormPart} form
 * @param {Connection} connection
 * @param {() => void} [done] is called once the server has taken the command
 */
export function commandForm({ label, command, fields }, connection, done) {
  const inputs = fields.map((field) =>
    Object.assign(fieldInput(field, connection), { name: field.keyword, ariaLabel: field.label }),
  );
  const wordsOf = (/** @type {boolean} */ followUps) =>
    fields
      .map((field, at) => ((field.kind === "follow_up") === followUps ? fieldWords(field, inputs[at]) : ""))
      .filter(Boolean);
  const submit = async () => {
    if (!(await connection.request("offer", [command, ...wordsOf(false)].join(" ")))) return;
    for (const line of wordsOf(true)) connection.run(line, { anyGame: true });
    done?.();
  };
  const rows = fields.map((field, at) => formRow(field.label, field.note, inputs[at]));
  return makeForm("fields", submit, ...rows, make("button", "primary", label));
}

/**
 * @param {FormField} field
 * @param {Connection} connection
 * @returns {HTMLInputElement | HTMLSelectElement}
 */
function fieldInput(field, connection) {
  if (field.kind === "match") return matchSelect(connection);
  if (field.kind === "choice") {
    const options = field.choices.map((choice) => new Option(choice));
    if (!field.default) options.unshift(new Option("as it is", ""));
    return Object.assign(make("select", "", ...options), { value: field.default });
  }
  if (field.kind === "switch" || field.kind === "follow_up") {
    return textBox(field.label, { type: "checkbox", checked: Boolean(field.default) });
  }
  const input = textBox(field.label, { type: "number", value: field.default, placeholder: "optional" });
  if (field.range) [input.min, input.max] = field.range.map(String);
  return input;
}

/**
 * @param {FormField} field
 * @param {HTMLInputElement | HTMLSelectElement} input
 */
function fieldWords({ kind, keyword }, input) {
  if (input.type === "checkbox") return "checked" in input && input.checked ? keyword : "";
  const value = input.value.trim();
  return value && keyword && kind !== "choice" ? `${keyword} ${value}` : value;
}

/**
 * A secret key, in a form that a password manager recognises as a new login.
 * @param {string} name
 * @param {string} key
 * @param {boolean} isShown
 */
export function keyForm(name, key, isShown) {
  const user = textBox("Name", { value: name, autocomplete: "username", name: "username", hidden: true });
  const type = isShown ? "text" : "password";
  const box = textBox("Your key", { value: key, autocomplete: "new-password", name: "password", type });
  box.addEventListener("input", () => (box.value = key)); // Password managers pass over a read-only box.
  const show = button("", () => (box.type = box.type === "text" ? "password" : "text"), "Show or hide");
  const save = () => {
    // Chromium has a call for this. Other browsers offer to save a password whose form is sent and then removed.
    box.type = "password";
    const Credential = Reflect.get(window, "PasswordCredential");
    if (Credential) navigator.credentials.store(new Credential({ id: name, password: key })).catch(() => {});
    form.replaceWith(keyForm(name, key, false));
  };
  const buttons = make("div", "buttons", copyButton("Copy", key), show, make("button", "", "Save as a password"));
  const form = makeForm("key", save, user, box, buttons);
  return form;
}
