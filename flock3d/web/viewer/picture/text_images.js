// Labels, legends and scale bars, as in `graphics/overlays/text_images.py`. Lengths are in ems.

import { colorAt } from "flock3d/picture/color_scales.js";
import { dot } from "flock3d/picture/vectors.js";

/** @import {ColorScale} from "flock3d/picture/color_scales.js" */
/** @import {Color} from "flock3d/picture/content.js" */

/** @typedef {{box: string, ink: string}} Theme CSS colours */

/**
 * @typedef {object} TextImage
 * @property {string} key equal for equal images
 * @property {number} width
 * @property {number} height
 * @property {(pen: CanvasRenderingContext2D) => void} paint in a space of UNITS to the em
 */

export const UNITS = 100; // to an em; a browser may refuse a font of one pixel
const FONT = `${UNITS}px system-ui, sans-serif`;
const DARK = { box: "rgb(22 26 33 / 82%)", ink: "white" };
const LIGHT = { box: "rgb(255 255 255 / 88%)", ink: "#121729" };
const LUMINANCE_WEIGHTS = [0.21, 0.72, 0.07];
const BAR_WIDTH = 12;
const BAR_STRIPES = 48;
const LINE_HEIGHT = 1.4;
const PADDING = 0.6;

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/**
 * Black or white text, whichever is clearer, on a box of the colour.
 * @type {(text: string, color: Color) => TextImage}
 */
export function labelImage(text, color) {
  const isLight =
    dot(
      color.map((channel) => channel ** 2),
      LUMINANCE_WEIGHTS,
    ) > 0.25;
  const theme = { box: css(color), ink: isLight ? "black" : "white" };
  return boxed([text, color], widthOf(text) + 0.8, LINE_HEIGHT, theme, (pen) => write(pen, text, 0.4, LINE_HEIGHT / 2));
}

/**
 * A colour bar, or a list of classes.
 * @type {(scale: ColorScale, isLight: boolean) => TextImage}
 */
export function legendImage(scale, isLight) {
  const { title, labels, colors, isCategorical } = scale;
  const listWidth = Math.max(...labels.map(widthOf)) + LINE_HEIGHT;
  const width = Math.max(widthOf(title), isCategorical ? listWidth : BAR_WIDTH);
  const height = LINE_HEIGHT * (1 + (isCategorical ? labels.length : 2)) + PADDING;
  /** @param {number} line */
  const middleOf = (line) => PADDING / 2 + LINE_HEIGHT * (line + 0.5);
  return boxed([title, labels, colors], width + 2 * PADDING, height, isLight ? LIGHT : DARK, (pen) => {
    write(pen, title, PADDING, middleOf(0));
    for (const [index, label] of labels.entries()) {
      if (isCategorical) write(pen, label, PADDING + LINE_HEIGHT, middleOf(index + 1));
      else write(pen, label, PADDING + ((width - widthOf(label)) * index) / (labels.length - 1), middleOf(2));
    }
    const count = isCategorical ? colors.length : BAR_STRIPES;
    for (let index = 0; index < count; index++) {
      pen.fillStyle = css(colorAt(scale, index / (count - 1)));
      if (isCategorical) fill(pen, PADDING, middleOf(index + 1) - 0.5, 1, 1);
      else fill(pen, PADDING + (width * index) / count, middleOf(1) - 0.5, width * (1 - index / count), 1);
    }
  });
}

/**
 * The length above the bar, and below it the depth at which it is true.
 * @type {(width: number, length: string, depth: string) => TextImage}
 */
export function scaleBarImage(width, length, depth) {
  const boxWidth = Math.max(width, widthOf(length), widthOf(depth)) + 2 * PADDING;
  return boxed([width, length, depth], boxWidth, 3.8, LIGHT, (pen) => {
    write(pen, length, PADDING, 0.9);
    fill(pen, PADDING, 1.7, width, 0.4);
    write(pen, depth, PADDING, 2.9);
  });
}

/** @type {(key: unknown[], width: number, height: number, theme: Theme, paint: TextImage["paint"]) => TextImage} */
function boxed(key, width, height, theme, paint) {
  return {
    key: JSON.stringify([key, theme]),
    width,
    height,
    paint(pen) {
      pen.fillStyle = theme.box;
      pen.roundRect(0, 0, UNITS * width, UNITS * height, UNITS / 2);
      pen.fill();
      pen.fillStyle = theme.ink;
      pen.font = FONT;
      pen.textBaseline = "middle";
      paint(pen);
    },
  };
}

/** @param {string} text */
function widthOf(text) {
  ruler ??= /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = FONT;
  return ruler.measureText(text).width / UNITS;
}

/** @type {(pen: CanvasRenderingContext2D, text: string, left: number, middle: number) => void} */
const write = (pen, text, left, middle) => pen.fillText(text, UNITS * left, UNITS * middle);

/** @type {(pen: CanvasRenderingContext2D, left: number, top: number, width: number, height: number) => void} */
const fill = (pen, left, top, width, height) => pen.fillRect(UNITS * left, UNITS * top, UNITS * width, UNITS * height);

/** @param {Color} color */
const css = (color) => `rgb(${color.slice(0, 3).map((channel) => Math.round(255 * channel))})`;
