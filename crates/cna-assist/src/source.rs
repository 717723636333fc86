//! Which texels a copy needs when the source rectangle is large.

use cna_core::render::{DVec2, Placement};
use cna_core::{Rectangle, SamplerState, TextureAddressMode};

/// The part of `source` that pixels of `clip` can sample under either filter. It is empty if the
/// quad has no area or lies outside.
pub fn visible_source(placement: &Placement, source: Rectangle, clip: Rectangle) -> Rectangle {
    let area = placement.pixel_bounds(clip);
    let Some(to_source) = placement
        .target_to_source(source)
        .filter(|_| !area.is_empty())
    else {
        return Rectangle::EMPTY;
    };
    let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for x in [area.x, area.right()] {
        for y in [area.y, area.bottom()] {
            let texel = to_source.transform_point2(DVec2::new(x.into(), y.into()));
            (min, max) = (min.min(texel), max.max(texel));
        }
    }
    let size = DVec2::new(source.width.into(), source.height.into());
    let min = (min.floor() - 1.0).max(DVec2::ZERO).min(size);
    let max = (max.ceil() + 1.0).max(min).min(size);
    Rectangle::from_edges(min.x as i32, min.y as i32, max.x as i32, max.y as i32)
        .offset(source.x, source.y)
}

/// Texels that give all of `source` when they are repeated from their own corner. On an axis where
/// `source` leaves a wrapped or mirrored `texture` that is one period; on any other, `source` itself.
pub fn repeating_tile(source: Rectangle, texture: Rectangle, sampler: &SamplerState) -> Rectangle {
    let axis = |start: i32, length: i32, size: i32, address| match address {
        _ if start >= 0 && length <= size - start => (start, length),
        TextureAddressMode::Clamp => (start, length),
        TextureAddressMode::Wrap => (0, size),
        TextureAddressMode::Mirror => (0, 2 * size),
    };
    let (x, width) = axis(source.x, source.width, texture.width, sampler.address_u);
    let (y, height) = axis(source.y, source.height, texture.height, sampler.address_v);
    Rectangle::new(x, y, width, height)
}

#[cfg(test)]
mod tests {
    use cna_core::render::DAffine2;

    use super::*;

    #[test]
    fn a_huge_source_is_cut_to_the_clip() {
        let source = Rectangle::new(-7, 0, 1_000_000, 4);
        let map = DAffine2::from_cols_array(&[2e6, 0.0, 0.0, 8.0, -1000.0, 0.0]);
        let visible = |clip| visible_source(&Placement(map), source, clip);
        assert_eq!(
            visible(Rectangle::new(0, 0, 20, 20)),
            Rectangle::new(492, 0, 12, 4)
        );
        assert!(visible(Rectangle::new(0, 9, 20, 20)).is_empty());
    }

    #[test]
    fn a_tile_is_one_period_where_the_source_leaves() {
        let texture = Rectangle::new(0, 0, 4, 4);
        let sampler = SamplerState::default()
            .with_address(TextureAddressMode::Mirror, TextureAddressMode::Clamp);
        let tile = |source| repeating_tile(source, texture, &sampler);
        assert_eq!(
            tile(Rectangle::new(-1, -1, 99, 9)),
            Rectangle::new(0, -1, 8, 9)
        );
        assert_eq!(tile(Rectangle::new(1, 1, 3, 2)), Rectangle::new(1, 1, 3, 2));
    }
}
