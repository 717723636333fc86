// pixi.js, used as its manual advises: a retained scene, in which only what moved is set.

import {
  CanvasSource,
  Container,
  Matrix,
  Particle,
  ParticleContainer,
  Rectangle,
  Sprite,
  Texture,
  autoDetectRenderer,
} from "pixi.js";

import { matrixOf } from "./stage.js";

/** @import { Draw, Layer, Stage } from "./stage.js" */

/**
 * @param {Stage} stage
 * @param {"canvas" | "webgl" | "particles"} kind
 * @returns {Promise<Draw>}
 */
export async function pixi(stage, kind) {
  const preference = kind === "canvas" ? "canvas" : "webgl";
  const [width, height] = stage.size;
  const renderer = await autoDetectRenderer({ preference, width, height, background: stage.clear });
  if (renderer.name !== preference) throw new Error(`pixi.js has no ${preference} here`);
  stage.host.append(renderer.canvas);

  const root = new Container();
  const layers = stage.layers.map((layer) => {
    const blendMode = layer.additive ? "add" : "normal";
    const group = root.addChild(new Container({ isRenderGroup: true }));
    const textures = framesOf(stage, layer);
    const make = kind === "particles" ? addParticle : addSprite;
    const items = layer.sprites.map((sprite) => make(group, sprite, textures(sprite), stage.churns));
    // A render group does not hand its blend down.
    for (const child of group.children) child.blendMode = blendMode;
    return { group, items, sprites: layer.sprites };
  });

  let isFirst = true;
  return (states) => {
    layers.forEach(({ group, items, sprites }, index) => {
      const state = states[index];
      group.setFromMatrix(new Matrix(...matrixOf(state)));
      for (let i = 0; i < items.length; i++) {
        const [item, { at }] = [items[i], sprites[i]];
        item.x = state[at];
        item.y = state[at + 1];
        if (isFirst || stage.churns) item.tint = state[at + 2];
      }
    });
    isFirst = false;
    renderer.render(root);
  };
}

/**
 * Sprites with the same source share a `Texture`, and with it pixi's cache of tints.
 * @param {Stage} stage
 * @param {Layer} layer
 * @returns {(sprite: Layer["sprites"][0]) => Texture}
 */
function framesOf(stage, layer) {
  const scaleMode = layer.smooth ? "linear" : "nearest";
  const addressMode = layer.wraps ? "repeat" : "clamp-to-edge";
  const sources = stage.textures.map(
    (resource) => new CanvasSource({ resource, scaleMode, addressMode }),
  );
  /** @type {Record<string, Texture>} */
  const frames = {};
  return ({ texture, source }) =>
    (frames[`${texture} ${source}`] ??= new Texture({
      source: sources[texture],
      frame: new Rectangle(...source),
    }));
}

/**
 * @param {Container} group
 * @param {Layer["sprites"][0]} sprite
 * @param {Texture} texture
 */
function addSprite(group, { origin, scale, rotation }, texture) {
  const anchor = { x: origin[0] / texture.width, y: origin[1] / texture.height };
  const size = { x: scale[0], y: scale[1] };
  return group.addChild(new Sprite({ texture, anchor, scale: size, rotation }));
}

/**
 * A particle container has one image, so each change of image starts another.
 * @param {Container} group
 * @param {Layer["sprites"][0]} sprite
 * @param {Texture} texture
 * @param {boolean} churns
 */
function addParticle(group, { origin, scale, rotation }, texture, churns) {
  const last = group.children.at(-1);
  const dynamicProperties = { position: true, color: churns };
  const container =
    last instanceof ParticleContainer && last.texture.source === texture.source
      ? last
      : group.addChild(new ParticleContainer({ texture, dynamicProperties }));
  const [anchorX, anchorY] = [origin[0] / texture.width, origin[1] / texture.height];
  const [scaleX, scaleY] = scale;
  const particle = new Particle({ texture, anchorX, anchorY, scaleX, scaleY, rotation });
  container.addParticle(particle);
  return particle;
}
