// "Save picture": what is in view, painted anew with every edge, above its key.

import { make } from "./dom.js";
import { keyText, statusText } from "./key.js";
import { FAMILY } from "./labels.js";
/** @import { Graph } from "./graph.js" */
/** @import { Pen } from "./paint.js" */
/** @import { Stage } from "./stage.js" */
/** @typedef {{text: string, colour?: string, dashes?: number[]}} KeyItem A word, a dot's name, or a line's. */

/** The pixels on the longer side of the drawing: enough to print it across a page. */
const PICTURE_PIXELS = 3000;
const [KEY_MARGIN, KEY_LINE, KEY_SAMPLE] = [14, 19, 26];
const KEY_FONT = `12px ${FAMILY}`;

/** @param {Stage} stage */
export function savePicture(stage) {
  const { width, height } = stage.camera;
  const canvas = make("canvas");
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const key = wrapped(pen, keyParagraphs(stage.graph), width);
  const scale = PICTURE_PIXELS / Math.max(width, height);
  const keyHeight = (key.at(-1)?.y ?? 0) + KEY_LINE;
  [canvas.width, canvas.height] = [Math.round(width * scale), Math.round((height + keyHeight) * scale)];
  pen.scale(scale, scale);
  stage.paintInFull(pen);
  pen.translate(0, height);
  pen.fillStyle = "#f5f6f8";
  pen.fillRect(0, 0, width + 1, keyHeight + 1);
  for (const item of key) paintKeyItem(pen, item);
  canvas.toBlob(
    (picture) => picture && make("a", { href: URL.createObjectURL(picture), download: "network.png" }).click(),
  );
}

/** @param {Graph} graph @returns {KeyItem[][]} */
function keyParagraphs(graph) {
  const { layers, colours } = graph.network;
  const words = (/** @type {string} */ text) => text.split(" ").map((word) => ({ text: word }));
  const isDrawn = (/** @type {number} */ group) => graph.groupCounts[group] > 0 && (graph.group ?? group) === group;
  return [
    words(`${document.querySelector("h1")?.textContent}: ${statusText(graph)}`),
    words(keyText(graph)),
    layers.filter((layer) => layer.shown).map(({ name, colour, dashes }) => ({ text: name, colour, dashes })),
    colours.flatMap((colour, group) => (isDrawn(group) ? [{ text: graph.groupName(group), colour }] : [])),
  ];
}

/**
 * Gives each item its place, in lines no longer than `width`.
 * @param {Pen} pen @param {KeyItem[][]} paragraphs @param {number} width
 */
function wrapped(pen, paragraphs, width) {
  pen.font = KEY_FONT;
  let y = 0;
  return paragraphs.flatMap((items) => {
    let x = Infinity;
    return items.map((item) => {
      const length = pen.measureText(`${item.text} `).width + (item.colour ? KEY_SAMPLE + 10 : 0);
      if (x + length > width - KEY_MARGIN) [x, y] = [KEY_MARGIN, y + KEY_LINE];
      x += length;
      return { ...item, x: x - length, y };
    });
  });
}

/** @param {Pen} pen @param {KeyItem & {x: number, y: number}} item */
function paintKeyItem(pen, { text, colour, dashes, x, y }) {
  Object.assign(pen, { font: KEY_FONT, textAlign: "left", textBaseline: "middle", fillStyle: "#1d2530" });
  pen.fillText(text, x + (colour ? KEY_SAMPLE : 0), y);
  if (!colour) return;
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: 2.5 });
  pen.beginPath();
  if (dashes) {
    pen.setLineDash(dashes);
    pen.moveTo(x, y);
    pen.lineTo(x + KEY_SAMPLE - 5, y);
    pen.stroke();
  } else {
    pen.arc(x + KEY_SAMPLE - 10, y, 5, 0, 2 * Math.PI);
    pen.fill();
  }
}
