use std::time::Duration;

use cna_content::{Animation, SpriteSheet};
use cna_core::{Color, DrawParams, SpriteEffects, Texture2D, vec2};

use crate::exercise::{NAME, content_with};
use crate::fixtures::{ASEPRITE, TEXTURE_PACKER, atlas_texel};
use crate::{assert_refused, picture};

/// The left edge of the frame that is shown at each tenth of a second.
fn played<const N: usize>(animation: &Animation) -> [i32; N] {
    std::array::from_fn(|tenth| {
        animation
            .frame_at(Duration::from_millis(100 * tenth as u64))
            .source
            .x
    })
}

#[test]
fn aseprite_tags_play_in_the_order_of_the_file() {
    let sheet = content_with(ASEPRITE).sprite_sheet(NAME).unwrap();
    let animation = |name| sheet.animation(name).unwrap();
    assert_eq!(played(&animation("walk")), [0, 2, 2, 4, 4, 4, 0, 2]);
    assert_eq!(played(&animation("back")), [4, 4, 4, 2, 2, 2, 2]);
    assert_eq!(
        played(&animation("sway")),
        [0, 2, 2, 4, 4, 4, 2, 2, 0, 0, 0]
    );
    assert!(!animation("sway").is_finished(Duration::from_millis(899)));
    assert!(animation("sway").is_finished(Duration::from_millis(900)));
    assert_refused(sheet.animation("fly"), &["fly", "walk"]);
}

#[test]
fn texture_packer_animations_are_listed_or_numbered() {
    let sheet = content_with(TEXTURE_PACKER).sprite_sheet(NAME).unwrap();
    assert_eq!(played(&sheet.animation("listed").unwrap()), [0, 4, 0, 0]);
    assert_eq!(played(&sheet.animation("run").unwrap()), [4, 0, 4]);
}

#[test]
fn trimmed_and_rotated_frame_draws_as_its_original() {
    let sheet = content_with(TEXTURE_PACKER).sprite_sheet(NAME).unwrap();
    let frame = sheet.frame("run_2").unwrap();
    assert_eq!(frame.pivot, vec2(3.0, 5.0));
    let original = (0..30).map(|index| match (index % 6, index / 6) {
        (x @ 1..4, y @ 2..4) => atlas_texel(5 - (y - 2), x),
        _ => Color::TRANSPARENT,
    });
    let original = Texture2D::from_colors(6, 5, original.collect::<Vec<_>>()).unwrap();
    for flips in (0..4).map(SpriteEffects::from_bits_truncate) {
        let params = DrawParams::at((5.0, 8.0))
            .origin(frame.pivot)
            .effects(flips);
        let [packed, plain] = [true, false].map(|packed| {
            picture(10, 10, |batch| {
                if packed {
                    batch.draw_frame(frame, params)
                } else {
                    batch.draw(&original, params)
                }
                Ok(())
            })
        });
        assert_eq!(packed, plain, "{flips:?}");
    }
}

#[test]
fn grid_cuts_a_strip() {
    let texture = Texture2D::new(13, 8).unwrap();
    let sheet = SpriteSheet::grid(&texture, 4, 4).unwrap();
    assert_eq!(sheet.frame("5").unwrap().source, [8, 4, 4, 4].into());
    let slow = sheet
        .animation_of(0..3)
        .unwrap()
        .frame_duration(Duration::from_millis(200));
    assert_eq!(played(&slow.once()), [0, 0, 4, 4, 8, 8, 8, 8]);
    assert_refused(sheet.animation_of([6]), &["frame 6"]);
    assert_refused(SpriteSheet::grid(&texture, 0, 4), &["13x8"]);
}

#[test]
fn faults_are_named() {
    let load = |from, to| content_with(ASEPRITE.replace(from, to)).sprite_sheet(NAME);
    assert_refused(load("\"x\":4", "\"x\":7"), &["hero 11", "8x8"]);
    assert_refused(load("\"to\": 2", "\"to\": 3"), &["walk", "3"]);
    assert_refused(load("\"duration\": 200", "200"), &[NAME, "line 3"]);
    assert_eq!(load("a.png", r"C:\\Art\\A.png").unwrap().frames().len(), 3);
}
