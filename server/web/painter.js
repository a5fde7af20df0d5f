// Paints a board's cells on one canvas, which lies under their elements. No state is told by colour alone.
//
// The elements take the pointer and speak to screen readers, but have nothing to show. Styling and laying out
// 480 of them would cost a slow phone several frames, where copying a ready-made picture for each does not.

import { make } from "./dom.js";

/** @import { Shape } from "./parts.js" */
/** @typedef {{sign: string, mark: string | number, chance: string | number, isDown: boolean}} Look */

const PALETTES = {
  light: {
    tile: "#86a5f0", down: "#c0d0f6", floor: "#edf0f8",
    numbers: ["#1f5fe0", "#127335", "#c91d2e", "#6534c4", "#a14a08", "#09707c", "#b01e8c", "#4b556e"],
  },
  dark: {
    tile: "#6a86d4", down: "#45568a", floor: "#262f4e",
    numbers: ["#82b1ff", "#5fd68b", "#ff808a", "#c3a3ff", "#ffb35c", "#55d6e0", "#ff8fdc", "#c5cce0"],
  },
};
const DARK_INK = "#1c2438";
/** @type {Record<string, string>} */
const SIGN_FILLS = { F: "#ffdf94", R: "#ffdf94", x: "#ffdf94", "*": "#c3cadd", "!": "#ff4757" };
/** @type {Record<string, [fill: string, symbol?: string]>} the cells of a proof, and five shades of odds */
const MARK_LOOKS = {
  safe: ["#55dba0", "✓"], guess: ["#ffe270", "?"],
  0: ["#55dba0", "✓"], 1: ["#c4e8a0"], 2: ["#ffe270"], 3: ["#ffb070"], 4: ["#ff9aa2", "!"],
};
const UNITS = 24; // A cell is drawn on a grid of this many units each way.
const WHOLE_CELL = "M0 0h24v24H0z";
const MOST_PIXELS = 12_000_000; // Safari refuses a much larger canvas.

/** @type {Map<string, CanvasPattern>} a picture of each look that has been needed, by size and theme too */
const cellPatterns = new Map();
const MOST_PATTERNS = 400;

export class Painter {
  canvas = make("canvas", "");
  #context = contextOf(this.canvas);
  #pixels = 0; // This is the side of a cell. It is 0 until the board has been laid out.
  #theme = "";
  /** @type {CanvasPattern[]} what each cell is painted with */
  #patterns = [];
  #shape;
  #lookOf;

  /**
   * @param {Shape} shape
   * @param {(cell: number) => Look} lookOf
   */
  constructor(shape, lookOf) {
    this.#shape = shape;
    this.#lookOf = lookOf;
    this.canvas.ariaHidden = "true";
    this.canvas.addEventListener("repaint", () => this.#repaint());
    new ResizeObserver(() => this.#repaint()).observe(this.canvas);
  }

  /**
   * Paint some cells. Neighbours in a row that look alike are filled together, since each call to a canvas is slow.
   * @param {number[]} cells in reading order
   */
  paint(cells) {
    const pixels = this.#pixels, { stride } = this.#shape;
    if (!pixels) return;
    const patterns = this.#patterns, changed = [];
    for (const cell of cells) {
      const pattern = this.#patternOf(this.#lookOf(cell));
      if (pattern !== patterns[cell]) changed.push(cell); // Any painting makes the browser copy the whole canvas.
      patterns[cell] = pattern;
    }
    let length = 0;
    for (const [index, cell] of changed.entries()) {
      length++;
      const isFollowed = changed[index + 1] === cell + 1 && (cell + 1) % stride > 0;
      if (isFollowed && patterns[cell + 1] === patterns[cell]) continue;
      const x = ((cell % stride) + 1 - length) * pixels, y = Math.floor(cell / stride) * pixels;
      this.#context.fillStyle = patterns[cell];
      this.#context.fillRect(x, y, length * pixels, pixels);
      length = 0;
    }
  }

  /** @param {Look} look */
  #patternOf(look) {
    const name = `${this.#pixels} ${this.#theme} ${look.sign} ${look.mark} ${look.chance} ${look.isDown}`;
    let pattern = cellPatterns.get(name);
    if (!pattern) {
      if (cellPatterns.size > MOST_PATTERNS) cellPatterns.clear();
      const picture = pictureOf(look, this.#pixels, this.#theme);
      pattern = /** @type {CanvasPattern} */ (this.#context.createPattern(picture, "repeat"));
      cellPatterns.set(name, pattern);
    }
    return pattern;
  }

  /** Paint every cell again if the board's size or the theme has changed. */
  #repaint() {
    const { width, stride, letters } = this.#shape, theme = document.documentElement.dataset.theme ?? "";
    const sharp = Math.round((this.canvas.clientWidth / width) * devicePixelRatio);
    const pixels = Math.min(sharp, Math.floor(Math.sqrt(MOST_PIXELS / (width * letters.length))));
    if (pixels === this.#pixels && theme === this.#theme) return;
    this.#pixels = pixels;
    this.#theme = theme;
    this.#patterns = [];
    Object.assign(this.canvas, { width: pixels * width, height: pixels * letters.length });
    this.paint([...letters].flatMap((_letter, y) => Array.from({ length: width }, (_, x) => y * stride + x)));
  }
}

new MutationObserver(() => {
  for (const canvas of document.querySelectorAll(".board canvas")) canvas.dispatchEvent(new Event("repaint"));
}).observe(document.documentElement, { attributeFilter: ["data-theme"] });

/**
 * @param {Look} look
 * @param {number} pixels
 * @param {string} theme
 */
function pictureOf({ sign, mark, chance, isDown }, pixels, theme) {
  const canvas = Object.assign(make("canvas", ""), { width: pixels, height: pixels }), pen = contextOf(canvas);
  const palette = theme === "dark" ? PALETTES.dark : PALETTES.light;
  const isHidden = sign === ".", isFlagged = "FRx".includes(sign);
  const [markFill, symbol] = (sign !== "!" && MARK_LOOKS[mark]) || [];
  const plainFill = isHidden ? (isDown ? palette.down : palette.tile) : palette.floor;
  pen.scale(pixels / UNITS, pixels / UNITS);
  pen.lineCap = pen.lineJoin = "round";
  fillPath(pen, WHOLE_CELL, getComputedStyle(document.documentElement).getPropertyValue("--card"));

  const gap = (Math.max(1, Math.round(pixels / 40)) * UNITS) / pixels; // Whole pixels keep the edges sharp.
  pen.roundRect(gap, gap, UNITS - 2 * gap, UNITS - 2 * gap, 3.5);
  pen.clip();
  fillPath(pen, WHOLE_CELL, markFill ?? SIGN_FILLS[sign] ?? plainFill);
  if ((isHidden || isFlagged) && !isDown) fillPath(pen, "M0 21.6h24V24H0z", "#0002");
  if (mark === "clue") {
    Object.assign(pen, { strokeStyle: "#f5a70a", lineWidth: 3.6 });
    pen.stroke();
  }

  if (isFlagged) drawFlag(pen);
  if (sign === "x") strokePath(pen, "M5 5l14 14M19 5L5 19");
  if (sign === "*" || sign === "!") drawMine(pen);
  if (/[1-8]/.test(sign)) drawText(pen, sign, "800 14px", palette.numbers[Number(sign) - 1]);
  if (isHidden) drawText(pen, String(chance || (symbol ?? "")), chance ? "500 9.5px" : "800 14px", DARK_INK);
  return canvas;
}

/** @param {CanvasRenderingContext2D} pen */
function drawFlag(pen) {
  fillPath(pen, "M9.5 4.5l9 4.3-9 4.3z", "#f43f4e");
  strokePath(pen, "M9 5.3v12.5M6.8 18h6");
}

/** @param {CanvasRenderingContext2D} pen */
function drawMine(pen) {
  strokePath(pen, "M12 5v14M5 12h14M7.2 7.2l9.6 9.6m0-9.6l-9.6 9.6");
  fillPath(pen, "M7 12a5 5 0 1010 0 5 5 0 00-10 0", DARK_INK);
  fillPath(pen, "M9.2 10.4a1.2 1.2 0 102.4 0 1.2 1.2 0 00-2.4 0", "#fff");
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {string} weightAndSize
 * @param {string} fillStyle
 */
function drawText(pen, text, weightAndSize, fillStyle) {
  Object.assign(pen, { font: `${weightAndSize} system-ui, sans-serif`, textAlign: "center", fillStyle });
  pen.fillText(text, UNITS / 2, (UNITS + pen.measureText("8").actualBoundingBoxAscent) / 2);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} path as SVG writes it
 * @param {string} color
 */
function fillPath(pen, path, color) {
  pen.fillStyle = color;
  pen.fill(new Path2D(path));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} path as SVG writes it
 */
function strokePath(pen, path) {
  Object.assign(pen, { strokeStyle: DARK_INK, lineWidth: 1.6 });
  pen.stroke(new Path2D(path));
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
