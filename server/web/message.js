// Shows the parts of a message as elements. Offers and forms end as command lines, so this holds no rules.

import { button, byId, copyable, link, make } from "./dom.js";
import { commandForm, keyForm, oneBoxForm, textBox } from "./forms.js";
import { chartElement, tableElement } from "./tables.js";

/** @import { Connection } from "./connection.js" */
/** @import { Copyable, Offer, Paragraph, Part, Span } from "./parts.js" */

const NEXT_STEP_KEY = "n";

/**
 * Replace an element's contents with a message. An unchanged message is left alone, with whatever was typed in it.
 * @param {HTMLElement} element
 * @param {Part[]} parts
 * @param {Connection} connection
 */
export function showMessage(element, parts, connection) {
  const signature = JSON.stringify(parts);
  if (shown.get(element) === signature && element.firstChild) return;
  shown.set(element, signature);
  if (element.querySelector(".cell-name")) outlineCell("");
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
      return paragraph(part, connection);
    case "heading":
      return make("h2", "", part.text.replace(/[.:]$/, ""));
    case "steps":
      return make("ul", "steps", ...part.steps.map((step) => make("li", "", paragraph(step, connection))));
    case "copyable":
      return copyableElement(part);
    case "figures":
      return make("dl", "figures", ...part.figures.map(figure));
    case "table":
      return tableElement(part);
    case "chart":
      return chartElement(part);
    case "form":
      return commandForm(part, connection);
  }
}

/**
 * @param {Paragraph} part
 * @param {Connection} connection
 */
function paragraph({ spans, cells }, connection) {
  const nodes = spans.map((span) => spanNode(span, connection));
  const marked = nodes.flatMap((node) => (typeof node === "string" ? withCellNames(node, cells) : [node]));
  const firstOffer = marked.findIndex((node) => node instanceof HTMLButtonElement);
  if (typeof spans[0] === "string" && firstOffer > 0) marked.splice(firstOffer, 0, make("br", ""));
  return make("p", "", ...marked);
}

/**
 * Mark each cell that a text names. Pointing at the name outlines the cell on the board.
 * @param {string} text
 * @param {string[]} cells
 * @returns {(Node | string)[]}
 */
function withCellNames(text, cells) {
  if (!cells.length) return [text];
  return text.split(/\b([a-z]\d+)\b/).map((piece) => {
    if (!cells.includes(piece)) return piece;
    const name = make("span", "cell-name", piece);
    name.addEventListener("pointerenter", () => outlineCell(piece));
    name.addEventListener("mouseleave", () => outlineCell(""));
    return name;
  });
}

/** @param {string} name */
function outlineCell(name) {
  for (const cell of document.querySelectorAll(".named")) cell.classList.remove("named");
  for (const cell of document.querySelectorAll(`.board [data-name="${name}"]`)) cell.classList.add("named");
}

/**
 * @param {Span} span
 * @param {Connection} connection
 */
function spanNode(span, connection) {
  if (typeof span === "string") return span;
  if ("command" in span) return offer(span, connection);
  if ("kind" in span) return span.offer ? offer(span.offer, connection) : copyableElement(span);
  return matchMedia("(pointer: coarse)").matches ? span.touch : span.mouse;
}

/** @param {Copyable} part */
function copyableElement({ text, secret }) {
  if (secret) return keyForm(byId("player").textContent || "guest", text, true);
  if (!/^https?:\S+\.csv$/.test(text)) return copyable("Copy", text);
  return Object.assign(link("button offer", new URL(text).pathname, "Download as CSV"), { download: "" });
}

/**
 * The server asks first if an offer's command would end a game.
 * @param {Offer} offer
 * @param {Connection} connection
 */
function offer({ label, command, argument, key }, connection) {
  const accept = (/** @type {string} */ line) => connection.request("offer", line);
  if (!argument) return button(key === NEXT_STEP_KEY ? "offer primary" : "offer", () => accept(command), label);
  const box = textBox(label, { placeholder: argument[0] + argument.slice(1).toLowerCase() });
  return oneBoxForm(box, label, (text) => accept(`${command} ${text}`));
}

/** @param {[label: string, value: string]} figure */
function figure([label, value]) {
  return make("div", "", make("dt", "", label), make("dd", "", value));
}
