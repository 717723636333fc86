// A scene as the peers see it.

/**
 * @typedef {object} Sprite
 * @property {number} at Where its x, y and tint are in its layer's state.
 * @property {number} texture
 * @property {[number, number, number, number]} source
 * @property {[number, number]} origin
 * @property {[number, number]} scale
 * @property {number} rotation
 * @property {number} depth
 *
 * @typedef {object} Layer
 * @property {boolean} additive
 * @property {boolean} smooth
 * @property {boolean} wraps
 * @property {Sprite[]} sprites In paint order.
 *
 * @typedef {object} Stage
 * @property {HTMLElement} host
 * @property {[number, number]} size
 * @property {number} clear
 * @property {boolean} churns Whether tints change.
 * @property {HTMLCanvasElement[]} textures
 * @property {Layer[]} layers
 *
 * @typedef {(states: Float32Array[]) => void} Draw Shows a frame, given each layer's state.
 */

export const WHITE = 0xffffff;

/**
 * @param {import("./app.js").Scene} scene
 * @param {HTMLElement} host
 * @returns {Stage}
 */
export function stageOf(scene, host) {
  /** @type {Omit<Stage, "textures"> & { textures: number[] }} */
  const described = JSON.parse(scene.describe());
  for (const layer of described.layers) layer.sprites.sort((a, b) => b.depth - a.depth);
  const textures = described.textures.map((width, index) => {
    const image = new ImageData(new Uint8ClampedArray(scene.texels(index)), width);
    const context = newContext(image.width, image.height);
    context.putImageData(image, 0, 0);
    return context.canvas;
  });
  return { ...described, host, textures };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function newContext(width, height, settings) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("the browser gave no 2D canvas context");
  return context;
}

/** @param {Float32Array} state */
export function matrixOf(state) {
  return /** @type {[number, number, number, number, number, number]} */ ([...state.slice(-6)]);
}

/** @param {number} rgb */
export function cssColor(rgb) {
  return `rgb(${rgb >> 16} ${(rgb >> 8) & 255} ${rgb & 255})`;
}
