use cna_core::Rectangle;

/// Packs rectangles into a page, in rows. Room is never given back: a page is dropped whole.
#[derive(Clone, Debug)]
pub struct Shelves {
    width: i32,
    height: i32,
    /// What is left of each row, top to bottom.
    rows: Vec<Rectangle>,
}

impl Shelves {
    /// An empty page.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width: width as i32,
            height: height as i32,
            rows: Vec::new(),
        }
    }

    /// Room for a rectangle, if the page has any.
    pub fn place(&mut self, width: u32, height: u32) -> Option<Rectangle> {
        let (width, height) = (i32::try_from(width).ok()?, i32::try_from(height).ok()?);
        // A row much taller than the rectangle is kept for taller ones.
        let suits = |row: &Rectangle| {
            width <= row.width && height <= row.height && row.height / 2 <= height
        };
        let index = self.rows.iter().rposition(suits).or_else(|| {
            let top = self.rows.last().map_or(0, |row| row.bottom());
            (width <= self.width && height <= self.height - top).then(|| {
                self.rows.push(Rectangle::new(0, top, self.width, height));
                self.rows.len() - 1
            })
        })?;
        let row = &mut self.rows[index];
        let place = Rectangle::new(row.x, row.y, width, height);
        row.x += width;
        row.width -= width;
        Some(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_cells_fill_the_page() {
        let mut shelves = Shelves::new(64, 48);
        assert_eq!(std::iter::from_fn(|| shelves.place(16, 16)).count(), 12);
    }

    #[test]
    fn places_are_apart_and_inside() {
        let mut shelves = Shelves::new(100, 100);
        let places: Vec<_> = (0..200)
            .filter_map(|i| shelves.place(1 + i * 7 % 23, 1 + i * 5 % 19))
            .collect();
        assert!(places.len() > 30);
        for (index, place) in places.iter().enumerate() {
            assert!(Rectangle::new(0, 0, 100, 100).contains_rectangle(*place));
            assert!(!places[..index].iter().any(|other| other.intersects(*place)));
        }
    }
}
