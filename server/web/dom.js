// Making elements. Text only ever enters the page as text nodes, so no player's words can be markup.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} act
 * @param {...(Node | string)} children
 */
export function button(className, act, ...children) {
  const element = make("button", className, ...children);
  element.type = "button"; // Inside a form, it would otherwise send the form.
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {string} className
 * @param {string} href
 * @param {...(Node | string)} children
 */
export function link(className, href, ...children) {
  return Object.assign(make("a", className, ...children), { href });
}

/**
 * A text with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const field = Object.assign(make("input", ""), { value: text, readOnly: true, ariaLabel: label });
  return make("div", "copyable", field, copyButton(label, text));
}

/**
 * @param {string} label
 * @param {string} text
 */
export function copyButton(label, text) {
  const copy = button("", () => {
    // Over plain HTTP there is no navigator.clipboard, and this works everywhere.
    const source = Object.assign(make("textarea", "spoken"), { value: text, readOnly: true });
    copy.after(source);
    source.select();
    const isCopied = document.execCommand("copy");
    source.remove();
    if (!isCopied) return;
    copy.textContent = "Copied";
    setTimeout(() => (copy.textContent = label), 1500);
  }, label);
  return copy;
}

/**
 * Return a function that moves an element into another parent, or with null back to where it is now.
 * @param {HTMLElement} element
 */
export function movable(element) {
  const place = new Comment();
  element.before(place);
  return (/** @type {HTMLElement | null} */ parent) => {
    if (element.parentNode === (parent ?? place.parentNode)) return;
    if (parent) parent.append(element);
    else place.after(element);
  };
}

/**
 * Add to a scrolling log, and follow its end unless the reader has scrolled back.
 * @param {HTMLElement} log
 * @param {() => void} change
 */
export function keepScrolledToEnd(log, change) {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  change();
  if (atEnd) log.scrollTop = log.scrollHeight;
}

/**
 * Return whether a key or a paste was meant for a box that the player is typing in.
 * @param {Event} event
 */
export function isTyping({ target }) {
  const isBox = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && !target.readOnly);
  return isBox && target.offsetParent !== null; // A box that was just hidden keeps the focus for a moment.
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
