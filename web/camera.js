// Which part of the drawing the screen shows.

/** @typedef {[x: number, y: number, radius: number]} Circle */

const MARGIN = 46;
const MOST_SCALE = 6;

export class Camera {
  /** The point of the drawing in the middle of the screen, and the pixels to one of its units. */
  x = 0;
  y = 0;
  scale = 1;
  width = 0;
  height = 0;
  /** The scale at which all of the drawing fits. */
  home = 1;

  /** @param {number} x */
  left(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  /** @param {number} y */
  top(y) {
    return (y - this.y) * this.scale + this.height / 2;
  }

  /**
   * Circles grow more slowly than distances, so that a crowd opens up.
   * @param {Circle} circle
   * @returns {Circle}
   */
  circle([x, y, radius]) {
    return [this.left(x), this.top(y), Math.max(1, radius * Math.min(1.25 * this.scale, 0.5 * this.scale ** 0.6))];
  }

  /** @param {Circle} circle On the screen. */
  sees([x, y, radius]) {
    return x > -radius && y > -radius && x < this.width + radius && y < this.height + radius;
  }

  /** @param {number} right @param {number} down In pixels. */
  pan(right, down) {
    this.x -= right / this.scale;
    this.y -= down / this.scale;
  }

  /**
   * Zooms so that one point of the screen stays.
   * @param {number} factor
   */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    this.pan(this.width / 2 - left, this.height / 2 - top);
    this.scale = Math.min(MOST_SCALE, Math.max(this.home / 2, this.scale * factor));
    this.pan(left - this.width / 2, top - this.height / 2);
  }

  /**
   * Shows these circles, but for a share of outliers on each side.
   * @param {Circle[]} circles
   */
  fit(circles, outliers = 0) {
    if (circles.length === 0) return;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const places = Float64Array.from(circles, (circle) => circle[axis]).sort();
      const spared = Math.floor(outliers * places.length);
      return [places[spared], places[places.length - 1 - spared]];
    });
    [this.x, this.y] = [(left + right) / 2, (top + bottom) / 2];
    const fitting = Math.min((this.width - 3 * MARGIN) / (right - left), (this.height - 2 * MARGIN) / (bottom - top));
    this.scale = Math.max(1e-4, Math.min(1.6, fitting));
  }

  copy() {
    return Object.assign(new Camera(), this);
  }
}
