//! The tile map.
//!
//! In `level.txt`, `#` is rock, `=` a plank, `^` thorns, `M` a springy mushroom, `o` an ember, `b` a
//! beetle, `L` a lantern, `T` a tree, `F` the fox and `G` the gate. A last line, under the map, has a
//! `J` wherever the title screen's fox holds the jump key.

use cna::{RectangleF, Vector2, vec2};

pub(super) const TILE: f32 = 60.0;
pub(super) const ROWS: i32 = 12;

/// A column and a row.
pub(super) type Cell = (i32, i32);

#[derive(Clone)]
pub(super) struct Level {
    lines: Vec<&'static [u8]>,
    pub(super) columns: i32,
}

impl Level {
    pub(super) fn new() -> Self {
        let lines: Vec<_> = include_str!("level.txt")
            .lines()
            .map(str::as_bytes)
            .collect();
        let columns = lines.iter().map(|line| line.len()).max().unwrap_or(0) as i32;
        Self { lines, columns }
    }

    /// The map's edges go on for ever, so that nothing there looks cut off.
    pub(super) fn tile(&self, (column, row): Cell) -> u8 {
        let line = self.lines[row.clamp(0, ROWS - 1) as usize];
        *line
            .get(column.clamp(0, self.columns - 1) as usize)
            .unwrap_or(&b' ')
    }

    pub(super) fn is_rock(&self, cell: Cell) -> bool {
        self.tile(cell) == b'#'
    }

    /// Every cell that holds `tile`, from left to right.
    pub(super) fn find(&self, tile: u8) -> impl Iterator<Item = Cell> {
        (0..self.columns)
            .flat_map(|column| (0..ROWS).map(move |row| (column, row)))
            .filter(move |&cell| self.tile(cell) == tile)
    }

    pub(super) fn demo_jumps_at(&self, position: Vector2) -> bool {
        self.lines[ROWS as usize].get(cell_at(position).0 as usize) == Some(&b'J')
    }
}

pub(super) fn cell_at(position: Vector2) -> Cell {
    let cell = (position / TILE).floor();
    (cell.x as i32, cell.y as i32)
}

/// The cells that an area overlaps.
pub(super) fn cells_in(area: RectangleF) -> impl Iterator<Item = Cell> {
    let (left, top) = cell_at(area.position());
    let (right, bottom) = cell_at(area.position() + area.size() - 0.01);
    (left..=right).flat_map(move |column| (top..=bottom).map(move |row| (column, row)))
}

pub(super) fn corner((column, row): Cell) -> Vector2 {
    vec2(column as f32, row as f32) * TILE
}

/// The middle of a cell's bottom edge, where things stand.
pub(super) fn floor(cell: Cell) -> Vector2 {
    corner(cell) + vec2(TILE / 2.0, TILE)
}

/// A box of the given size that stands at `feet`.
pub(super) fn standing(feet: Vector2, width: f32, height: f32) -> RectangleF {
    RectangleF::new(feet.x - width / 2.0, feet.y - height, width, height)
}
