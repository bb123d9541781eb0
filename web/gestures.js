// Turns the mouse, fingers and keys into moves of a camera.

/** @import { Camera } from "./camera.js" */

/** A press that travels fewer pixels is a click. */
const SLIP = 5;

/** @type {Record<string, [right: number, down: number, zoom: number]>} */
const KEYS = {
  ArrowLeft: [60, 0, 1],
  ArrowRight: [-60, 0, 1],
  ArrowUp: [0, 60, 1],
  ArrowDown: [0, -60, 1],
  "+": [0, 0, 1.4],
  "=": [0, 0, 1.4],
  "-": [0, 0, 1 / 1.4],
};

/**
 * @param {HTMLElement} surface
 * @param {Camera} camera
 * @param {{moved: () => void, clicked: (x: number, y: number) => void, hovered: (x: number, y: number) => void}} on
 */
export function listen(surface, camera, on) {
  /** @type {Map<number, [number, number]>} */
  const pressed = new Map();
  let travelled = 0;
  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    travelled = pressed.size > 0 ? Infinity : 0;
    pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
  });
  surface.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const last = pressed.get(pointerId);
    if (!last) return on.hovered(x, y);
    const other = [...pressed.values()].find((place) => place !== last);
    if (other) {
      const [before, after] = [last, [x, y]].map((place) => Math.hypot(place[0] - other[0], place[1] - other[1]) + 1);
      camera.zoom(after / before, ...other);
    } else {
      camera.pan(x - last[0], y - last[1]);
    }
    travelled += Math.hypot(x - last[0], y - last[1]);
    pressed.set(pointerId, [x, y]);
    on.moved();
  });
  surface.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && travelled < SLIP) on.clicked(event.offsetX, event.offsetY);
  });
  surface.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  surface.addEventListener("pointerleave", () => on.hovered(NaN, NaN));
  const wheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small turns with the control key.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 5 : 1);
    camera.zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 400), event.offsetX, event.offsetY);
    on.moved();
  };
  surface.addEventListener("wheel", wheel, { passive: false });
  surface.addEventListener("keydown", (event) => {
    const move = KEYS[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    camera.pan(move[0], move[1]);
    camera.zoom(move[2]);
    on.moved();
  });
}
