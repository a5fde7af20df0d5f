// Shows the parts of a message as elements. Offers and forms end as command lines, so this holds no rules.

import { button, copyable, make } from "./dom.js";

/** @import { Connection } from "./connection.js" */
/** @import { ChartPart, FormField, FormPart, Offer, Part, Span, TablePart, Value } from "./parts.js" */

const SVG = "http://www.w3.org/2000/svg";

/**
 * Replace an element's contents with a message. An unchanged message is left alone, with whatever was typed in it.
 * @param {HTMLElement} element
 * @param {Part[]} parts
 * @param {Connection} connection
 */
export function showMessage(element, parts, connection) {
  const signature = JSON.stringify(parts);
  if (shown.get(element) === signature) return;
  shown.set(element, signature);
  element.replaceChildren(...parts.map((part) => partElement(part, connection)));
}

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/**
 * @param {Part} part
 * @param {Connection} connection
 * @returns {HTMLElement}
 */
export function partElement(part, connection) {
  switch (part.kind) {
    case "paragraph":
      return make("p", "", ...part.spans.map((span) => spanNode(span, connection)));
    case "heading":
      return make("h2", "", part.text);
    case "steps":
      return make("ul", "steps", ...part.steps.map((step) => make("li", "", partElement(step, connection))));
    case "copyable":
      return copyable("Copy", part.text);
    case "figures":
      return make("dl", "figures", ...part.figures.map(figure));
    case "table":
      return table(part, connection);
    case "chart":
      return chart(part);
    case "form":
      return form(part, connection);
  }
}

/**
 * @param {Span} span
 * @param {Connection} connection
 */
function spanNode(span, connection) {
  if (typeof span === "string") return span;
  if ("command" in span) return offer(span, connection);
  if ("kind" in span) return span.offer ? offer(span.offer, connection) : copyable("Copy", span.text);
  return matchMedia("(pointer: coarse)").matches ? span.touch : span.mouse;
}

/**
 * @param {Offer} offer
 * @param {Connection} connection
 */
function offer({ label, command, argument, why, key }, connection) {
  if (!argument) {
    const run = () => (key ? connection.request("key", key) : connection.run(command));
    return Object.assign(button("offer", run, label), { title: why });
  }
  const box = textBox(label);
  box.placeholder = argument.toLowerCase();
  box.required = true;
  return commandForm("offer", label, () => `${command} ${box.value}`, connection, box);
}

/** @param {[label: string, value: string]} figure */
function figure([label, value]) {
  return make("div", "", make("dt", "", label), make("dd", "", value));
}

/** @param {string} label */
function textBox(label) {
  const settings = { ariaLabel: label, autocomplete: "off", autocapitalize: "none", spellcheck: false };
  return Object.assign(make("input", ""), settings);
}

/**
 * @param {string} className
 * @param {string} label of the button that sends it
 * @param {() => string} command
 * @param {Connection} connection
 * @param {...Node} children
 */
function commandForm(className, label, command, connection, ...children) {
  const element = make("form", className, ...children, make("button", "", label));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    connection.run(command());
  });
  return element;
}

/**
 * @param {FormPart} form
 * @param {Connection} connection
 */
function form({ label, command, fields }, connection) {
  const inputs = fields.map(fieldInput);
  const rows = fields.map((field, at) => make("label", "", field.label, inputs[at], make("small", "", field.note)));
  const line = () => [command, ...fields.map((field, at) => fieldWords(field, inputs[at]))].filter(Boolean).join(" ");
  return commandForm("fields", label, line, connection, ...rows);
}

/** @param {FormField} field */
function fieldInput(field) {
  if (field.kind === "choice") {
    const choices = field.default ? field.choices : ["", ...field.choices];
    return Object.assign(make("select", "", ...choices.map((choice) => new Option(choice))), { value: field.default });
  }
  const input = textBox(field.label);
  if (field.kind === "switch") return Object.assign(input, { type: "checkbox", checked: Boolean(field.default) });
  if (field.kind === "number") input.type = "number";
  if (field.range) [input.min, input.max] = field.range.map(String);
  input.value = field.default;
  return input;
}

/**
 * @param {FormField} field
 * @param {HTMLInputElement | HTMLSelectElement} input
 */
function fieldWords({ kind, keyword }, input) {
  if (kind === "switch") return "checked" in input && input.checked ? keyword : "";
  const value = input.value.trim();
  return value && keyword && kind !== "choice" ? `${keyword} ${value}` : value;
}

/**
 * @param {TablePart} table
 * @param {Connection} connection
 */
function table({ headings, rows, own }, connection) {
  const cells = rows.map((row) => row.map((value) => tableCell(value, connection)));
  const body = cells.map((row, at) => make("tr", at === own ? "own" : "", ...row));
  const head = headings.length ? [make("tr", "", ...headings.map((heading) => make("th", "", heading)))] : [];
  return make("table", !head.length && rows[0]?.length === 2 ? "terms" : "", ...head, ...body);
}

/**
 * @param {Value} cell
 * @param {Connection} connection
 */
function tableCell(cell, connection) {
  if (cell === null || typeof cell !== "object") return make("td", "", String(cell ?? "–"));
  if (cell.type === "seconds") return make("td", "", `${Number(cell.value).toFixed(2)} s`);
  if (cell.type === "timestamp") {
    const date = new Date(Number(cell.value) * 1000);
    return make("td", "", date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" }));
  }
  const text = String(cell.value);
  if (cell.type === "name") return make("td", "", make("bdi", "", text));
  return make("td", "", button("link", () => connection.request(cell.type === "room" ? "join" : "replay", text), text));
}

/** @param {ChartPart} chart */
function chart({ label, values, low, high, summary }) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${values.length} 1`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.ariaHidden = "true";
  values.forEach((value, at) => {
    const height = high > low ? Math.min(Math.max((value - low) / (high - low), 0.03), 1) : 0.03;
    const bar = svg.appendChild(document.createElementNS(SVG, "rect"));
    const sizes = { x: at + 0.1, y: 1 - height, width: 0.8, height };
    for (const [name, size] of Object.entries(sizes)) bar.setAttribute(name, String(size));
  });
  return make("figure", "chart", svg, make("figcaption", "", `${label}: ${summary}`));
}
