// Small charts over the years.

import { formatted, shape } from "./dom.js";

const [WIDTH, HEIGHT, LEFT] = [350, 96, 44];

/**
 * @param {string} name
 * @param {[first: number, last: number]} years
 * @param {[label: string, top: number][]} levels
 * @param {Element[]} marks
 */
function framed(name, [first, last], levels, marks) {
  const rules = levels.flatMap(([label, y]) => [
    shape("path", { d: `M${LEFT} ${y}H${WIDTH}`, stroke: "#dfe3e8" }),
    shape("text", { x: LEFT - 6, y: y + 4, "text-anchor": "end" }, label),
  ]);
  const ends = [
    first < last && shape("text", { x: LEFT, y: HEIGHT + 15 }, String(first)),
    shape("text", { x: WIDTH, y: HEIGHT + 15, "text-anchor": "end" }, String(last)),
  ];
  const viewBox = `0 -8 ${WIDTH + 4} ${HEIGHT + 28}`;
  return shape("svg", { class: "chart", viewBox, role: "img", "aria-label": name }, ...rules, ...ends, ...marks);
}

/**
 * A line of places, the first at the top, on a logarithmic scale.
 * @param {number[]} years
 * @param {number[]} ranks 0 is no place.
 */
export function rankChart(years, ranks) {
  const [first, last] = [years[0], years[years.length - 1]];
  const powers = Math.max(1, Math.ceil(Math.log10(Math.max(...ranks))));
  const x = (/** @type {number} */ year) => WIDTH - ((WIDTH - LEFT) * (last - year)) / Math.max(1, last - first);
  const y = (/** @type {number} */ rank) => (HEIGHT * Math.log10(rank)) / powers;
  const steps = ranks.map((rank, at) => (rank ? `${ranks[at - 1] ? "L" : "M"}${x(years[at])} ${y(rank)}` : ""));
  const line = shape("path", { d: steps.join(""), fill: "none", stroke: "#27496d", "stroke-width": 2 });
  const points = ranks.flatMap((rank, at) => {
    const title = shape("title", {}, `${years[at]}: number ${formatted(rank)}`);
    return rank ? [shape("circle", { cx: x(years[at]), cy: y(rank), r: 3.2, fill: "#27496d" }, title)] : [];
  });
  const places = Array.from({ length: powers + 1 }, (_, power) => 10 ** power);
  return framed(
    "Place by authority",
    [first, last],
    places.map((rank) => [formatted(rank), y(rank)]),
    [line, ...points],
  );
}

/**
 * Bars that count the `years` in each period.
 * @param {string} name
 * @param {number[]} years
 * @param {[first: number, last: number]} span
 */
export function yearChart(name, years, [first, last]) {
  const step = [1, 2, 5, 10, 20, 50].find((own) => (last - first) / own < 48) ?? 100;
  const period = (/** @type {number} */ year) => Math.floor(year / step) - Math.floor(first / step);
  const counts = Array.from({ length: period(last) + 1 }, () => 0);
  for (const year of years) if (year >= first && year <= last) counts[period(year)]++;
  const [most, width] = [Math.max(1, ...counts), (WIDTH - LEFT) / counts.length];
  const bars = counts.map((count, at) => {
    const [start, height] = [(Math.floor(first / step) + at) * step, (HEIGHT * count) / most];
    const title = shape("title", {}, `${start}${step > 1 ? `–${start + step - 1}` : ""}: ${formatted(count)}`);
    return shape(
      "rect",
      { x: LEFT + at * width, y: HEIGHT - height, width: 0.86 * width, height, fill: "#7f9fc0" },
      title,
    );
  });
  return framed(
    name,
    [first, last],
    [
      ["0", HEIGHT],
      [formatted(most), 0],
    ],
    bars,
  );
}
