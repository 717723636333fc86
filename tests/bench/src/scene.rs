//! Filters, masks, caches and plain nodes, on the software renderer.

use anyhow::Result;
use cna_core::{
    Color, DrawParams, GraphicsDevice, Pixmap, Rectangle, SpriteBatch, Texture2D, Vector2, vec2,
};
use cna_raster::filter::{Blur, BlurQuality};
use cna_raster::{Rasterizer, SimdLevel};
use cna_scene::{
    BlurFilter, ColorFilter, Compositor, Container, Filter, Node, SceneResult, Sprite,
};
use cna_software::SoftwareRenderer;
use cna_tests::workloads::{Animation, Settings, Workload};

use crate::bench::{Bench, timed};
use crate::table::Table;

const SCREEN: Vector2 = vec2(1280.0, 720.0);
const NODES: &str = "nodes";
const PLAIN: &str = "SpriteBatch";

type SetUp<'a> = &'a dyn Fn(&Node) -> SceneResult;

pub(crate) fn run(bench: &mut Bench) -> Result<()> {
    let settings = Settings {
        seed: bench.seed,
        ..Settings::default()
    };
    let discs = Animation::new(Workload::Plain, settings);
    let device = new_device()?;
    discs.draw(&device)?;
    let picture = device.read_back_buffer()?;
    blurs(bench, &picture)?;
    nodes(bench, &discs)?;
    effects(bench, &picture)
}

fn new_device() -> Result<GraphicsDevice> {
    let renderer = SoftwareRenderer::with_rasterizer(Rasterizer::new().with_threads(1));
    Ok(GraphicsDevice::new(
        renderer,
        SCREEN.x as u32,
        SCREEN.y as u32,
    )?)
}

/// Clears, draws, and waits for the last pixel.
fn frame(device: &GraphicsDevice, draw: impl FnOnce() -> Result<()>) -> Result<()> {
    device.clear(Color::BLACK)?;
    draw()?;
    device.present()?;
    Ok(device.with_back_buffer(|_| ())?)
}

fn blurs(bench: &mut Bench, picture: &Pixmap) -> Result<()> {
    let mut table = Table::new(
        "blur",
        "A 1280x720 picture into a blurred copy, on one thread, with a sigma of half the radius.",
    );
    let avx2 = SimdLevel::available()
        .into_iter()
        .find(|level| level.name() == "avx2");
    let (target, mut copy) = (Texture2D::from(picture.clone()), picture.clone());
    for radius in [2.0, 4.0, 8.0, 32.0, 200.0] {
        let row = format!("radius {radius}");
        for (column, quality) in [("cna", BlurQuality::High), ("cna low", BlurQuality::Low)] {
            bench.time(&mut table, &row, column, || {
                target.set_data(None, picture.pixels())?;
                Ok(BlurFilter::new(radius)
                    .with_quality(quality)
                    .apply_to(&target)?)
            })?;
        }
        if let Some(level) = avx2 {
            let blur = Blur {
                sigma: [radius / 2.0; 2],
                ..Blur::default()
            };
            bench.time(&mut table, &row, "cna AVX2", || {
                copy.pixels_mut().copy_from_slice(picture.pixels());
                blur.apply(level, (&mut copy).into(), picture.bounds());
                Ok(())
            })?;
        }
        #[cfg(feature = "skia")]
        skia::time_blur(bench, &mut table, &row, picture, radius)?;
        let (ours, theirs) = (table.get(&row, "cna"), table.get(&row, "Skia"));
        table.set_ratio(&row, "cna : Skia", theirs, ours);
    }
    bench.report(table);
    Ok(())
}

fn nodes(bench: &mut Bench, discs: &Animation) -> Result<()> {
    let mut table = Table::new(
        "nodes",
        "A 1280x720 frame through nodes, with every setter call, and the plain calls that match it.",
    );
    let (device, mut compositor) = with_compositor()?;
    let layer = &discs.layers[0];
    let texture = &discs.textures[layer.sprites[0].texture];
    let sources: Vec<Rectangle> = layer.sprites.iter().map(|sprite| sprite.source).collect();
    let mut places = Places::new(bench.seed, sources.len());

    let sprites = new_sprites(texture, &sources, &places);
    let moving = group(&sprites)?;
    let row = "10,000 moving sprites";
    bench.time_part(&mut table, row, NODES, || {
        places.advance();
        let (elapsed, result) = timed(|| {
            for (sprite, &place) in sprites.iter().zip(&places.0) {
                sprite.set_position(place);
            }
            frame(&device, || Ok(compositor.draw(&moving)?))
        });
        result.map(|()| elapsed)
    })?;
    bench.time_part(&mut table, row, PLAIN, || {
        places.advance();
        let (elapsed, result) = timed(|| {
            frame(&device, || {
                let mut batch = SpriteBatch::begin(&device);
                for (&source, &place) in sources.iter().zip(&places.0) {
                    batch.draw(texture, DrawParams::at(place).source(source));
                }
                Ok(batch.end()?)
            })
        });
        result.map(|()| elapsed)
    })?;

    let cached = group(&new_sprites(texture, &sources[..5000], &places))?;
    cached.set_cache_as_bitmap(true);
    device.clear(Color::TRANSPARENT)?;
    compositor.draw(&cached)?;
    let flattened = Texture2D::from(device.read_back_buffer()?);
    let (row, mut x) = ("5,000 cached, or one sprite", 0.0);
    bench.time(&mut table, row, NODES, || {
        x = (x + 1.0) % 8.0;
        cached.set_position((x, 0.0));
        frame(&device, || Ok(compositor.draw(&cached)?))
    })?;
    bench.time(&mut table, row, PLAIN, || {
        x = (x + 1.0) % 8.0;
        frame(&device, || {
            let mut batch = SpriteBatch::begin(&device);
            batch.draw(&flattened, (x, 0.0));
            Ok(batch.end()?)
        })
    })?;

    let row = "10,000 out of view, or none";
    moving.set_position(-2.0 * SCREEN);
    bench.time(&mut table, row, NODES, || {
        frame(&device, || Ok(compositor.draw(&moving)?))
    })?;
    bench.time(&mut table, row, PLAIN, || frame(&device, || Ok(())))?;

    for row in table.rows() {
        let (nodes, plain) = (table.get(&row, NODES), table.get(&row, PLAIN));
        table.set_ratio(&row, "nodes / SpriteBatch", nodes, plain);
    }
    bench.report(table);
    Ok(())
}

fn effects(bench: &mut Bench, picture: &Pixmap) -> Result<()> {
    let mut table = Table::new(
        "effects",
        "A frame of one sprite node with one effect, by its size.",
    );
    let (device, mut compositor) = with_compositor()?;
    let picture = Texture2D::from(picture.clone());
    let ramp = Texture2D::from_colors(2, 1, [Color::TRANSPARENT, Color::WHITE])?;
    for (column, size) in [("128x128", vec2(128.0, 128.0)), ("1280x720", SCREEN)] {
        let stencil = Sprite::new(&ramp);
        stencil.set_scale_xy(size / ramp.size());
        let area = Rectangle::new(0, 0, size.x as i32, size.y as i32);
        let set_ups: [(&str, SetUp<'_>); 7] = [
            ("none", &|_| Ok(())),
            ("rectangle mask", &|node| {
                node.set_mask(area.inflate(-1, -1))
            }),
            ("texture mask", &|node| node.set_mask(&ramp)),
            ("node mask", &|node| node.set_mask(&stencil)),
            ("tint filter", &|node| {
                node.add_filter(ColorFilter::Tint(Color::GOLD))
            }),
            ("matrix filter", &|node| {
                node.add_filter(ColorFilter::saturation(0.5))
            }),
            ("blur, radius 8", &|node| {
                node.add_filter(BlurFilter::new(8.0))
            }),
        ];
        for (row, set_up) in set_ups {
            let node = Sprite::new(&picture);
            node.set_source(area);
            set_up(&node)?;
            bench.time(&mut table, row, column, || {
                frame(&device, || Ok(compositor.draw(&node)?))
            })?;
        }
    }
    bench.report(table);
    Ok(())
}

fn with_compositor() -> Result<(GraphicsDevice, Compositor)> {
    let device = new_device()?;
    let compositor = Compositor::new(&device);
    Ok((device, compositor))
}

fn new_sprites(texture: &Texture2D, sources: &[Rectangle], places: &Places) -> Vec<Sprite> {
    let sprites = sources.iter().zip(&places.0).map(|(&source, &place)| {
        let sprite = Sprite::new(texture);
        sprite.set_source(source);
        sprite.set_position(place);
        sprite
    });
    sprites.collect()
}

fn group(sprites: &[Sprite]) -> Result<Container> {
    let container = Container::new();
    for sprite in sprites {
        container.add_child(sprite)?;
    }
    Ok(container)
}

/// Whole-pixel positions at which a 32x32 sprite is all on the screen.
struct Places(Vec<Vector2>);

impl Places {
    const ROOM: Vector2 = vec2(SCREEN.x - 32.0, SCREEN.y - 32.0);

    fn new(seed: u64, count: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let place = |_| (vec2(random.f32(), random.f32()) * Self::ROOM).floor();
        Self((0..count).map(place).collect())
    }

    fn advance(&mut self) {
        for place in &mut self.0 {
            *place = (*place + vec2(3.0, 1.0)) % Self::ROOM;
        }
    }
}

#[cfg(feature = "skia")]
mod skia {
    use anyhow::Context;
    use skia_safe::{
        AlphaType, BlendMode, ColorType, Data, ImageInfo, Paint, image_filters, images, surfaces,
    };

    use super::{Bench, BlurFilter, Filter, Pixmap, Result, Table, Texture2D};

    /// Times a draw through Skia's filter that replaces a surface of the same size.
    pub(super) fn time_blur(
        bench: &mut Bench,
        table: &mut Table,
        row: &str,
        picture: &Pixmap,
        radius: f32,
    ) -> Result<()> {
        if !bench.wants(table, row, "Skia") {
            return Ok(());
        }
        let size = (picture.width() as i32, picture.height() as i32);
        // Skia's own channel order, which it need not convert. A blur treats all channels alike.
        let info = ImageInfo::new(size, ColorType::N32, AlphaType::Premul, None);
        let source =
            images::raster_from_data(&info, Data::new_copy(picture.bytes()), info.min_row_bytes())
                .context("Skia made no image")?;
        let mut theirs = picture.clone();
        let mut surface = surfaces::wrap_pixels(&info, theirs.bytes_mut(), None, None)
            .context("Skia made no surface")?;
        bench.time(table, row, "Skia", || {
            // A new filter has a new id, so Skia's cache of results cannot answer.
            let blur = image_filters::blur((radius / 2.0, radius / 2.0), None, None, None)
                .context("Skia made no filter")?;
            let mut paint = Paint::default();
            paint.set_image_filter(blur).set_blend_mode(BlendMode::Src);
            surface.canvas().draw_image(&source, (0, 0), Some(&paint));
            Ok(())
        })?;
        drop(surface);

        let ours = Texture2D::from(picture.clone());
        BlurFilter::new(radius).apply_to(&ours)?;
        // Three box blurs, which Skia uses for all but small radii, are this far from a Gaussian.
        let ours = ours.to_pixmap();
        if ours
            .bytes()
            .iter()
            .zip(theirs.bytes())
            .any(|(a, b)| a.abs_diff(*b) > 16)
        {
            table.mark(row, "Skia");
        }
        Ok(())
    }
}
