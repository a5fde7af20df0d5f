// Tables and charts.

import { link, make, makeSvg } from "./dom.js";

/** @import { ChartPart, TablePart, Value } from "./parts.js" */

/** @type {Record<string, [label: string, path: string][]>} what can be done with each type of id */
const LINKS_BY_TYPE = {
  record: [["Replay", "/r/"], ["Review", "/review/"]],
  room: [["Join", "/j/"], ["Watch", "/w/"]],
  match: [["Results", "/m/"]],
};

/**
 * A name is drawn second, after the place, and an id becomes links at the end of its row. An empty column is left out.
 * @param {TablePart} table
 */
export function tableElement({ headings, rows, own }) {
  const types = (rows[0] ?? []).map((_, at) => rows.map((row) => typeOfValue(row[at])).find(Boolean) ?? "");
  const order = types.map((type, at) => (type in LINKS_BY_TYPE ? Infinity : type === "name" && at ? 0.5 : at));
  const columns = [...types.keys()].filter((at) => rows.some((row) => row[at] !== null && row[at] !== ""));
  columns.sort((a, b) => order[a] - order[b]);
  const classOf = (/** @type {number} */ at) => (types[at] in LINKS_BY_TYPE ? "links" : types[at]);
  const body = rows.map((row, index) => {
    const cells = columns.map((at) => make("td", classOf(at), ...valueNodes(row[at])));
    return make("tr", index === own ? "own" : "", ...cells);
  });
  const head = columns.map((at) => make(headings[at] ? "th" : "td", classOf(at), make("span", "", headings[at])));
  const table = make("table", !headings.length && types.length === 2 ? "terms" : "", make("tbody", "", ...body));
  if (headings.length) table.prepend(make("thead", "", make("tr", "", ...head)));
  return Object.assign(make("div", "table", table), { tabIndex: 0 }); // The keyboard can scroll a wide one.
}

/** @param {Value} value */
function typeOfValue(value) {
  if (typeof value === "number" || (typeof value === "string" && /^[\d.]+%?$/.test(value))) return "number";
  return value && typeof value === "object" ? value.type : "";
}

/** @param {Value} cell */
function valueNodes(cell) {
  if (cell === null || typeof cell !== "object") return [String(cell ?? "–")];
  const { type, value } = cell;
  if (type === "seconds") return [`${Number(value).toFixed(2)} s`];
  if (type === "timestamp") {
    const date = new Date(Number(value) * 1000);
    const time = make("small", "", ` ${date.toLocaleTimeString([], { timeStyle: "short" })}`);
    return [date.toLocaleDateString([], { month: "short", day: "numeric" }), time];
  }
  if (type in LINKS_BY_TYPE) return LINKS_BY_TYPE[type].map(([label, path]) => link("link", path + value, label));
  return [make("bdi", "", String(value))];
}

/** @param {ChartPart} chart */
export function chartElement({ label, values, low, high, summary }) {
  // The scale need not begin at zero, so this is a line, and not bars. Its units are percent of the drawing.
  const points = values.map((value, at) => ({
    x: `${(100 * at) / Math.max(values.length - 1, 1)}%`,
    y: `${high > low ? 100 * (1 - Math.min((value - low) / (high - low), 1)) : 50}%`,
  }));
  const lines = points.slice(1).map(({ x, y }, at) =>
    makeSvg("line", { x1: points[at].x, y1: points[at].y, x2: x, y2: y }),
  );
  const dots = points.map(({ x, y }, at) =>
    makeSvg("circle", { cx: x, cy: y, r: 4 }, makeSvg("title", {}, rounded(values[at]))),
  );
  const svg = makeSvg("svg", { "aria-hidden": "true" }, ...lines, ...dots);
  const scale = make("div", "scale", make("small", "", rounded(high)), make("small", "", rounded(low)));
  return make("figure", "chart", make("figcaption", "", make("b", "", label), make("small", "", summary)), scale, svg);
}

/** @param {number} value */
function rounded(value) {
  return String(Number(value.toFixed(1)));
}
