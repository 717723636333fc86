//! What the cases share. A screenshot is slow, so a case lays its variants out as cells of a grid.

use cna_core::{Color, Pixmap};

use crate::{Case, Options, Script, Sprite, TextureRef, art};

pub(super) const BACKDROP: Color = Color::rgb(40, 70, 110);
/// A premultiplied tint in which no two channels agree.
pub(super) const VEIL: Color = Color::new(150, 100, 60, 180);
pub(super) const FILTERS: [(&str, Options); 2] =
    [("point", Options::POINT), ("linear", Options::LINEAR)];

/// Square cells, row by row.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) cell: u32,
    pub(super) columns: u32,
}

impl Grid {
    /// A script with room for `count` cells, cleared to the backdrop.
    pub(super) fn script(self, count: usize) -> Script {
        let rows = (count as u32).div_ceil(self.columns);
        Script::cleared(self.columns * self.cell, rows * self.cell, BACKDROP)
    }

    /// Moves a sprite from the first cell to another.
    pub(super) fn place(self, index: usize, sprite: Sprite) -> Sprite {
        let (column, row) = (index as u32 % self.columns, index as u32 / self.columns);
        sprite.moved((column * self.cell) as f32, (row * self.cell) as f32)
    }

    /// One batch with a sprite in each cell.
    pub(super) fn gallery(self, options: Options, texture: Pixmap, sprites: &[Sprite]) -> Script {
        let mut script = self.script(sprites.len());
        let texture = script.texture(texture);
        let placed = sprites.iter().enumerate().map(|(i, s)| self.place(i, *s));
        script.batch(options, texture, placed);
        script
    }
}

/// A case under each filter, as `<name>_point` and `<name>_linear`.
pub(super) fn both_filters(name: &str, script: impl Fn(Options) -> Script) -> [Case; 2] {
    FILTERS.map(|(filter, options)| script(options).into_case(format!("{name}_{filter}")))
}

/// A 96x64 script on the backdrop, with an opaque 16x12 texture.
pub(super) fn small_script() -> (Script, TextureRef) {
    let mut script = Script::cleared(96, 64, BACKDROP);
    let texture = script.texture(art::opaque_noise(16, 12, 1));
    (script, texture)
}
