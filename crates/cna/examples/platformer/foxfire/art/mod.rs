//! All the art, painted when the game starts.

mod backdrop;
mod creatures;
mod paint;
mod props;
mod terrain;

use std::time::Duration;

use cna::{Animation, Rectangle, Result, SpriteFrame, Texture2D, Vector2};

use super::level::Level;
pub(super) use backdrop::Layer;
use creatures::FoxFrames;
use paint::Canvas;

pub(super) struct Art {
    pub(super) backdrop: [Layer; 4],
    pub(super) foreground: Layer,
    /// All that never moves, with its place in the level, back to front.
    pub(super) scenery: Vec<(SpriteFrame, Vector2)>,
    pub(super) fox: FoxFrames,
    pub(super) beetle: Animation,
    pub(super) ember: Animation,
    /// Dark, then lit.
    pub(super) lantern: Vec<SpriteFrame>,
    /// Empty, then full.
    pub(super) heart: Vec<SpriteFrame>,
    /// One for each hue.
    pub(super) sparks: Vec<SpriteFrame>,
    pub(super) halos: Vec<SpriteFrame>,
    pub(super) lamplight: SpriteFrame,
    pub(super) logo: SpriteFrame,
}

impl Art {
    pub(super) fn paint(level: &Level) -> Result<Self> {
        let atlas = &mut Atlas::new()?;
        let hues = [0xffa838, 0x38e8d0, 0xff4890];
        Ok(Self {
            backdrop: [
                backdrop::sky()?,
                backdrop::mountains()?,
                backdrop::hills()?,
                backdrop::forest()?,
            ],
            foreground: backdrop::undergrowth()?,
            scenery: terrain::scenery(level, atlas)?,
            logo: atlas.add(props::logo()?)?,
            lamplight: atlas.add(props::halo(130, hues[0])?)?,
            lantern: atlas.add_all([false, true].map(props::lantern))?,
            halos: atlas.add_all(hues.map(|hue| props::halo(52, hue)))?,
            fox: FoxFrames::paint(atlas)?,
            beetle: atlas.add_loop(6, 66, creatures::beetle)?,
            ember: atlas.add_loop(8, 83, props::ember)?,
            heart: atlas.add_all([false, true].map(props::heart))?,
            sparks: atlas.add_all(hues.map(props::spark))?,
        })
    }
}

/// Packs sprites into textures, in rows.
struct Atlas {
    page: Texture2D,
    /// The row so far.
    row: Rectangle,
}

impl Atlas {
    const SIDE: i32 = 1024;

    fn new() -> Result<Self> {
        let page = Texture2D::new(Self::SIDE as u32, Self::SIDE as u32)?;
        Ok(Self {
            page,
            row: Rectangle::EMPTY,
        })
    }

    fn add(&mut self, canvas: Canvas) -> Result<SpriteFrame> {
        let Rectangle { width, height, .. } = canvas.area;
        if self.row.width + width > Self::SIDE {
            self.row = Rectangle::new(0, self.row.bottom(), 0, 0);
        }
        if self.row.y + height > Self::SIDE {
            *self = Self::new()?;
        }
        let source = Rectangle::new(self.row.width, self.row.y, width, height);
        self.row.width += width;
        self.row.height = self.row.height.max(height);
        self.page.set_data(Some(source), canvas.pixmap.pixels())?;
        Ok(SpriteFrame {
            pivot: -canvas.area.position(),
            ..SpriteFrame::new(&self.page, source)
        })
    }

    fn add_all(
        &mut self,
        all: impl IntoIterator<Item = Result<Canvas>>,
    ) -> Result<Vec<SpriteFrame>> {
        all.into_iter().map(|canvas| self.add(canvas?)).collect()
    }

    /// Paints the frames of a loop, whose phase goes from 0 to 1.
    fn add_loop(
        &mut self,
        count: u8,
        milliseconds_each: u64,
        paint: impl Fn(f32) -> Result<Canvas>,
    ) -> Result<Animation> {
        let frames =
            self.add_all((0..count).map(|frame| paint(f32::from(frame) / f32::from(count))))?;
        Animation::new(
            frames
                .into_iter()
                .map(|frame| (frame, Duration::from_millis(milliseconds_each))),
        )
    }
}
