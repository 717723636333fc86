//! Holds the table of `docs/renderers.md` to what each renderer really does.

use anyhow::{Context, Result, bail, ensure};
use cna_core::{
    BatchOptions, Blend, BlendEquation, BlendState, Color, ColorWriteChannels, DrawParams, Effect,
    Error, GraphicsDevice, Matrix, RenderTarget2D, SamplerState, SpriteBatch, SpriteEffects,
    Texture2D, TextureAddressMode, TextureFilter,
};

use crate::{Backend, Case, Expectation, art};

const PAGE: &str = include_str!("../../../docs/renderers.md");
const SIZE: (u32, u32) = (32, 32);

pub(super) fn cases() -> Vec<Case> {
    let expect = |_: &_| Ok(Expectation::from_fn(SIZE, 0, |_, _| Color::BLACK));
    vec![Case::new("docs/support_table", SIZE, check, expect)]
}

fn check(device: &GraphicsDevice) -> Result<()> {
    let mut rows = PAGE
        .lines()
        .skip_while(|line| !line.starts_with("| Draw |"))
        .take_while(|line| line.starts_with('|'))
        .map(|line| line.split('|').map(str::trim).skip(1).collect::<Vec<_>>());
    let name = Backend::of(device)?.name();
    let header = rows.next().context("the page has no table")?;
    let column = (header.iter().position(|cell| *cell == name)).context("there is no column")?;
    let mut wrong = Vec::new();
    for row in rows.skip(1) {
        device.clear(Color::BLACK)?;
        let actual = outcome(device, row[0]).with_context(|| format!("row {:?}", row[0]))?;
        if actual != row[column] {
            wrong.push(format!("{:?} is {actual}, not {}", row[0], row[column]));
        }
    }
    ensure!(wrong.is_empty(), "docs/renderers.md: {}", wrong.join("; "));
    Ok(device.clear(Color::BLACK)?)
}

fn outcome(device: &GraphicsDevice, row: &str) -> Result<&'static str> {
    device.reset_stats();
    match probe(device, row)? {
        Err(Error::Unsupported { .. }) => return Ok("no"),
        result => result?,
    }
    let stats = device.stats();
    match (stats.native, stats.assisted) {
        (1.., 0) => Ok("native"),
        (0, 1..) => Ok("assisted"),
        _ => bail!("it is partly native, or nothing was drawn: {stats:?}"),
    }
}

/// Draws what a row of the table describes. The outer error is for a row that is not known here.
fn probe(device: &GraphicsDevice, row: &str) -> Result<cna_core::Result<()>> {
    let texture = Texture2D::from(art::gradient(8, 8));
    let (plain, here) = (BatchOptions::new, DrawParams::at((8.0, 8.0)));
    let draw = |options, params: DrawParams| {
        let mut batch = SpriteBatch::begin_with(device, options)?;
        batch.draw(&texture, params);
        batch.end()
    };
    let blended = |blend| draw(plain().blend(blend), here);
    let turned = || plain().transform(Matrix::rotation(0.3));
    Ok(match row {
        "AlphaBlend" => blended(BlendState::ALPHA_BLEND),
        "Opaque" => blended(BlendState::OPAQUE),
        "Tint and fade" => draw(plain(), here.color(Color::GOLD * 0.5)),
        "Rotation, scale, flips and batch matrix" => {
            let flipped = here.effects(SpriteEffects::FLIP_VERTICALLY);
            draw(turned(), flipped.rotation(0.2).scale_xy((1.5, 0.7)))
        }
        "Point and Linear" => draw(plain(), here.scale(1.5))
            .and_then(|()| draw(plain().sampler(SamplerState::POINT_CLAMP), here.scale(1.5))),
        "Wrap and Mirror" => [TextureAddressMode::Wrap, TextureAddressMode::Mirror]
            .into_iter()
            .try_for_each(|mode| {
                let sampler = SamplerState::new(TextureFilter::Point, mode);
                draw(plain().sampler(sampler), here.source([-4, -4, 20, 20]))
            }),
        "Viewport and scissor" => {
            device.set_viewport([2, 2, 12, 20]);
            device.set_scissor_rectangle([0, 0, 20, 12]);
            device.set_scissor_test(true);
            let result = draw(plain(), here);
            device.set_scissor_test(false);
            device.set_viewport(device.back_buffer_bounds());
            result
        }
        "NonPremultiplied" => blended(BlendState::NON_PREMULTIPLIED),
        "Additive" => blended(BlendState::ADDITIVE),
        "Any other blend" => {
            let equation = BlendEquation::add(Blend::BlendFactor, Blend::SourceColor);
            blended(BlendState::new(equation))
        }
        "Write mask" => blended(BlendState::ALPHA_BLEND.with_write(ColorWriteChannels::RED)),
        "Colour above alpha under AlphaBlend" => {
            draw(plain(), here.color(Color::new(255, 9, 9, 0)))
        }
        "`push_clip` under a rotated matrix" => {
            SpriteBatch::begin_with(device, turned()).and_then(|mut batch| {
                batch.push_clip([9.0, 9.0, 5.0, 5.0]);
                batch.draw(&texture, here);
                batch.end()
            })
        }
        "Into a render target" => {
            let target = RenderTarget2D::new(16, 16)?;
            device.with_render_target(Some(&target), || draw(plain(), here))
        }
        "`Effect`" => {
            let source = "half4 effect(half4 c, half4 t, float2 u, float2 p) { return c; }";
            draw(plain().effect(&Effect::new(source)), here)
        }
        _ => bail!("no draw stands for it"),
    })
}
