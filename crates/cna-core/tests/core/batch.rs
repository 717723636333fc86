//! What reaches a renderer, in what order, and what becomes of its errors.

use cna_core::render::{Batch, Capabilities, Renderer, Target};
use cna_core::{
    BatchOptions, Color, DrawParams, Error, GraphicsDevice, Pixmap, Rectangle, RenderTarget2D,
    Result, SpriteBatch, SpriteSortMode, Texture2D,
};

/// Notes each quad's tint, which the tests use as its number.
#[derive(Default)]
struct Recorder {
    numbers: Vec<u32>,
    fails: bool,
    pixels: Pixmap,
}

impl Renderer for Recorder {
    fn capabilities(&self) -> Capabilities {
        Capabilities::new("recorder")
    }

    fn resize(&mut self, _: u32, _: u32) -> Result<()> {
        Ok(())
    }

    fn clear(&mut self, _: Color) -> Result<()> {
        Ok(())
    }

    fn draw(&mut self, _: Target<'_>, batch: &Batch<'_>) -> Result<usize> {
        if std::mem::take(&mut self.fails) {
            let (renderer, message) = ("recorder", "lost".into());
            return Err(Error::Renderer { renderer, message });
        }
        self.numbers
            .extend(batch.quads.iter().map(|quad| quad.tint.packed()));
        Ok(0)
    }

    fn read(&mut self) -> Result<&Pixmap> {
        Ok(&self.pixels)
    }

    fn present(&mut self) -> Result<()> {
        Ok(())
    }
}

fn device() -> GraphicsDevice {
    GraphicsDevice::new(Recorder::default(), 8, 8).unwrap()
}

fn drawn(device: &GraphicsDevice) -> Vec<u32> {
    device
        .with_renderer(|recorder: &mut Recorder| std::mem::take(&mut recorder.numbers))
        .unwrap()
}

fn numbered(number: u32) -> DrawParams {
    DrawParams::default().color(Color::from_packed(number))
}

fn begin(device: &GraphicsDevice, sort: SpriteSortMode) -> SpriteBatch {
    SpriteBatch::begin_with(device, BatchOptions::new().sort(sort)).unwrap()
}

#[test]
fn every_mode_sorts_as_a_stable_sort_does() {
    let device = device();
    let textures: Vec<_> = (0..11).map(|_| Texture2D::new(1, 1).unwrap()).collect();
    // Few distinct values, so that ties abound, with both signs and every byte varying.
    let depth = |number: u32| ((number * 7919 % 61) as f32 - 30.0).powi(7) * 0.37;
    let texture = |number: u32| (number * number + 3 * number / 2) as usize % textures.len();
    for (sort, count) in SpriteSortMode::ALL
        .into_iter()
        .flat_map(|s| [0, 1, 127, 128, 5000].map(|n| (s, n)))
    {
        let mut batch = begin(&device, sort);
        for number in 0..count {
            batch.draw(
                &textures[texture(number)],
                numbered(number).depth(depth(number)),
            );
        }
        batch.end().unwrap();
        let mut expected: Vec<u32> = (0..count).collect();
        match sort {
            SpriteSortMode::Deferred | SpriteSortMode::Immediate => {}
            SpriteSortMode::Texture => {
                expected.sort_by_cached_key(|&a| (0..).find(|&first| texture(first) == texture(a)));
            }
            SpriteSortMode::BackToFront => expected.sort_by(|&a, &b| depth(b).total_cmp(&depth(a))),
            SpriteSortMode::FrontToBack => expected.sort_by(|&a, &b| depth(a).total_cmp(&depth(b))),
        }
        assert_eq!(drawn(&device), expected, "{sort:?}, {count} sprites");
    }
}

#[test]
fn only_immediate_draws_before_the_end() {
    let (device, texture) = (device(), Texture2D::new(1, 1).unwrap());
    for sort in SpriteSortMode::ALL {
        let mut batch = begin(&device, sort);
        batch.draw(&texture, numbered(1));
        let early = drawn(&device).len();
        drop(batch);
        let expected = if sort == SpriteSortMode::Immediate {
            (1, 0)
        } else {
            (0, 1)
        };
        assert_eq!((early, drawn(&device).len()), expected, "{sort:?}");
    }
}

#[test]
fn a_renderers_error_comes_out_once_and_the_next_batch_draws() {
    let (device, texture) = (device(), Texture2D::new(1, 1).unwrap());
    let draw_one = |sort, fails| {
        device.with_renderer(|recorder: &mut Recorder| recorder.fails = fails);
        let mut batch = begin(&device, sort);
        batch.draw(&texture, numbered(7));
        batch
    };
    for sort in [SpriteSortMode::Deferred, SpriteSortMode::Immediate] {
        assert!(matches!(
            draw_one(sort, true).end(),
            Err(Error::Renderer { .. })
        ));
        device.present().unwrap();
        drop(draw_one(sort, true));
        assert!(matches!(device.present(), Err(Error::Renderer { .. })));
        draw_one(sort, false).end().unwrap();
        device.present().unwrap();
        assert_eq!(drawn(&device), [7]);
    }
}

#[test]
fn with_render_target_puts_everything_back() {
    let (device, target) = (device(), RenderTarget2D::new(3, 2).unwrap());
    let area = Rectangle::new(1, 1, 2, 2);
    device.set_viewport(area);
    device.set_scissor_rectangle(area);
    device.with_render_target(Some(&target), || {
        assert_eq!(
            (device.viewport(), device.scissor_rectangle()),
            (target.bounds(), target.bounds())
        );
        assert!(matches!(device.present(), Err(Error::PresentWithTarget)));
        device.set_scissor_test(true);
    });
    assert_eq!(
        (device.viewport(), device.scissor_rectangle()),
        (area, area)
    );
    assert!(device.render_target().is_none() && !device.scissor_test());
}
