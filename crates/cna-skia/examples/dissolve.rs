//! Burns a sprite away with an SkSL effect, and saves five steps of it as `dissolve.png`.

use cna_skia::*;

const DISSOLVE: &str = "
uniform shader noise;
uniform half progress;
uniform half4 ember;

half4 effect(half4 texel, half4 tint, float2 uv, float2 pixel) {
    half grain = 0.75 * noise.eval(uv * 0.5).r + 0.25 * noise.eval(uv * 2).g;
    half left = grain - progress;
    half4 color = mix(ember * texel.a, texel * tint, smoothstep(0.02, 0.1, left));
    return color * smoothstep(0, 0.02, left);
}";

const SIDE: u32 = 128;

fn main() -> Result<()> {
    let device = GraphicsDevice::new(SkiaRenderer::new(), 5 * SIDE, SIDE)?;
    let planet = planet()?;
    let mut dissolve = Effect::new(DISSOLVE);
    dissolve
        .set_texture("noise", &noise()?, SamplerState::LINEAR_WRAP)
        .set("ember", Color::ORANGE);

    device.clear(Color::rgb(16, 16, 32))?;
    for (step, progress) in [0.0, 0.3, 0.42, 0.54, 0.66].into_iter().enumerate() {
        dissolve.set("progress", progress);
        let mut batch = SpriteBatch::begin_with(&device, BatchOptions::new().effect(&dissolve))?;
        batch.draw(&planet, vec2(step as f32 * SIDE as f32, 0.0));
        batch.end()?;
    }
    device.read_back_buffer()?.save_png("dissolve.png")
}

fn planet() -> Result<Texture2D> {
    let radius = SIDE as f32 / 2.0;
    let texels = (0..SIDE * SIDE).map(|index| {
        let offset = vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5 - radius;
        let shade = (offset + radius * 0.4).length() / (radius * 1.4);
        Color::SKY_BLUE.lerp(Color::NAVY, shade) * (radius - 6.0 - offset.length()).clamp(0.0, 1.0)
    });
    Texture2D::from_colors(SIDE, SIDE, texels.collect::<Vec<_>>())
}

fn noise() -> Result<Texture2D> {
    let mut state = 1_u32;
    let texels = [(); 256].map(|()| {
        state = state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        Color::from_packed(state >> 16)
    });
    Texture2D::from_colors(16, 16, texels)
}
