// The obvious way to write each browser renderer, as a yardstick.

import { WHITE, cssColor, matrixOf, newContext } from "./stage.js";

/** @import { Draw, Stage } from "./stage.js" */

const CACHED_URLS = 256;

const scratch = newContext(1, 1, { willReadFrequently: true });

/**
 * Multiplies a rectangle of a texture, pixel by pixel, into the scratch canvas.
 * @param {HTMLCanvasElement} texture
 * @param {[number, number, number, number]} source
 * @param {number} tint
 */
function tinted(texture, [x, y, width, height], tint) {
  if (scratch.canvas.width !== width || scratch.canvas.height !== height) {
    Object.assign(scratch.canvas, { width, height });
  }
  scratch.clearRect(0, 0, width, height);
  scratch.drawImage(texture, -x, -y);
  const image = scratch.getImageData(0, 0, width, height);
  const [red, green, blue] = [16, 8, 0].map((shift) => ((tint >> shift) & 255) / 255);
  for (let i = 0, bytes = image.data; i < bytes.length; i += 4) {
    bytes[i] *= red;
    bytes[i + 1] *= green;
    bytes[i + 2] *= blue;
  }
  scratch.putImageData(image, 0, 0);
  return scratch.canvas;
}

/**
 * Saves, transforms and restores round each sprite, and tints it anew each time.
 * @param {Stage} stage
 * @returns {Draw}
 */
export function baselineCanvas({ host, size, clear, textures, layers }) {
  const context = newContext(...size);
  host.append(context.canvas);
  return (states) => {
    context.resetTransform();
    context.globalCompositeOperation = "source-over";
    context.fillStyle = cssColor(clear);
    context.fillRect(0, 0, ...size);
    layers.forEach((layer, index) => {
      const state = states[index];
      context.setTransform(...matrixOf(state));
      context.globalCompositeOperation = layer.additive ? "lighter" : "source-over";
      context.imageSmoothingEnabled = layer.smooth;
      for (const { at, texture, source, origin, scale, rotation } of layer.sprites) {
        const [x, y, width, height] = source;
        context.save();
        context.translate(state[at], state[at + 1]);
        context.rotate(rotation);
        context.scale(scale[0], scale[1]);
        if (layer.wraps) {
          context.fillStyle = context.createPattern(textures[texture], "repeat") ?? "";
          context.fillRect(-origin[0], -origin[1], width, height);
        } else if (state[at + 2] === WHITE) {
          const image = textures[texture];
          context.drawImage(image, x, y, width, height, -origin[0], -origin[1], width, height);
        } else {
          const image = tinted(textures[texture], source, state[at + 2]);
          context.drawImage(image, -origin[0], -origin[1]);
        }
        context.restore();
      }
    });
  };
}

/**
 * A `will-change` element for each sprite, which names a PNG of its whole tinted texture inline.
 * @param {Stage} stage
 * @returns {Draw}
 */
export function baselineDom({ host, clear, textures, layers }) {
  /** @type {Map<number, string>} Least recently used first. */
  const urls = new Map();
  /** @type {(index: number, tint: number) => string} */
  const urlOf = (index, tint) => {
    const [key, texture] = [index * 2 ** 24 + tint, textures[index]];
    const url =
      urls.get(key) ??
      `url(${tinted(texture, [0, 0, texture.width, texture.height], tint).toDataURL()})`;
    urls.delete(key);
    urls.set(key, url);
    if (urls.size > CACHED_URLS) urls.delete(urls.keys().next().value ?? key);
    return url;
  };

  host.style.cssText = `position: relative; overflow: hidden; background: ${cssColor(clear)}`;
  const slots = layers.map((layer) =>
    layer.sprites.map(({ source: [x, y, width, height] }) => {
      const { style } = host.appendChild(document.createElement("div"));
      style.cssText = `position: absolute; width: ${width}px; height: ${height}px;
        transform-origin: 0 0; will-change: transform; background-position: ${-x}px ${-y}px`;
      if (layer.additive) style.mixBlendMode = "plus-lighter";
      if (!layer.smooth) style.imageRendering = "pixelated";
      return { style, url: "" };
    }),
  );
  return (states) => {
    layers.forEach((layer, index) => {
      const state = states[index];
      const camera = `matrix(${matrixOf(state)})`;
      layer.sprites.forEach(({ at, texture, origin, scale, rotation }, place) => {
        const slot = slots[index][place];
        const url = urlOf(texture, state[at + 2]);
        if (slot.url !== url) slot.style.backgroundImage = slot.url = url;
        slot.style.transform = `${camera} translate(${state[at]}px, ${state[at + 1]}px)
          rotate(${rotation}rad) scale(${scale}) translate(${-origin[0]}px, ${-origin[1]}px)`;
      });
    });
  };
}
