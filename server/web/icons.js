// Line icons, each one path on a grid of 24 by 24.

import { makeSvg } from "./dom.js";

const ICON_PATHS = {
  back: "M15 5l-7 7 7 7",
  bolt: "M13 2L4 14h7l-1 8 10-12h-7z",
  book: "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  calendar: "M4 5h16v16H4zM4 10h16M8 3v4M16 3v4",
  chart: "M5 20v-7M12 20V4M19 20V9",
  close: "M6 6l12 12M18 6L6 18",
  dots: "M4 12a1 1 0 102 0 1 1 0 00-2 0M11 12a1 1 0 102 0 1 1 0 00-2 0M18 12a1 1 0 102 0 1 1 0 00-2 0",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  help: "M12 2a10 10 0 100 20 10 10 0 000-20M9 9a3 3 0 114 3q-1 .5-1 2M12 17.5v.1",
  next: "M9 5l7 7-7 7",
  pause: "M8 5v14M16 5v14",
  people: "M9 4a4 4 0 100 8 4 4 0 000-8M2 21a7 6 0 0114 0M17 5a4 4 0 010 7M19 16q3 1 3 5",
  percent: "M19 5L5 19M7 5a2 2 0 100 4 2 2 0 000-4M17 15a2 2 0 100 4 2 2 0 000-4",
  person: "M12 3a4 4 0 100 8 4 4 0 000-8M4 21a8 7 0 0116 0",
  play: "M7 4l13 8-13 8z",
  retry: "M20 4v5h-5M19.5 9A8 8 0 1020 14",
  search: "M10 3a7 7 0 100 14 7 7 0 000-14M15 15l6 6",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 100 6 3 3 0 000-6M8 14a3 3 0 100 6 3 3 0 000-6",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  trophy: "M7 4h10v6a5 5 0 01-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
  undo: "M8 4L3 9l5 5M3 9h11a5 5 0 010 11h-3",
};

/** Put an icon at the start of each element of index.html that names one. */
export function addIcons() {
  for (const element of document.querySelectorAll("[data-icon]")) {
    element.prepend(icon(/** @type {keyof typeof ICON_PATHS} */ (element.getAttribute("data-icon"))));
  }
}

/** @param {keyof typeof ICON_PATHS} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return makeSvg("svg", attributes, makeSvg("path", { d: ICON_PATHS[name] }));
}
