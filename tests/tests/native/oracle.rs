//! The oracle against values worked out by hand, and the width of its exemptions.

use std::f32::consts::FRAC_PI_2;

use cna_core::{
    BlendState, Color, Pixmap, SamplerState, SpriteEffects, TextureAddressMode, TextureFilter,
};
use cna_tests::{Backend, Expectation, Options, Script, Sprite, View, all_cases, art};

fn one_draw(size: (u32, u32), options: Options, texture: Pixmap, sprite: Sprite) -> Script {
    let mut script = Script::new(size.0, size.1);
    let texture = script.texture(texture);
    script.batch(options, texture, [sprite]);
    script
}

fn exact(script: &Script) -> Pixmap {
    script
        .expect(&View::stored(Backend::Software))
        .to_pixmap()
        .unwrap()
}

fn reds(script: &Script) -> Vec<u8> {
    exact(script).pixels().iter().map(|pixel| pixel.r).collect()
}

fn ramp(reds: &[u8]) -> Pixmap {
    art::picture(reds.len() as u32, 1, |x, _| {
        Color::rgb(reds[x as usize], 0, 0)
    })
}

/// Left, top, right and bottom of what is not transparent.
fn ink(picture: &Pixmap) -> [u32; 4] {
    let inked = (0..).zip(picture.pixels()).filter(|(_, pixel)| pixel.a > 0);
    inked.fold([u32::MAX, u32::MAX, 0, 0], |[l, t, r, b], (index, _)| {
        let (x, y) = (index % picture.width(), index / picture.width());
        [l.min(x), t.min(y), r.max(x + 1), b.max(y + 1)]
    })
}

#[test]
fn a_quarter_turn_lands_on_known_corners() {
    let texture = art::opaque_noise(16, 8, 1);
    let sprite = Sprite::at(100.0, 50.0)
        .origin(8.0, 4.0)
        .scale(2.0)
        .rotation(FRAC_PI_2);
    let picture = exact(&one_draw(
        (128, 80),
        Options::POINT,
        texture.clone(),
        sprite,
    ));
    assert_eq!(ink(&picture), [92, 34, 108, 66]);
    assert_eq!(picture.pixel(107, 34), texture.pixel(0, 0));
}

#[test]
fn a_centre_on_an_edge_counts_only_at_left_and_top() {
    let script = one_draw(
        (4, 4),
        Options::POINT,
        ramp(&[9]),
        Sprite::to(0.5, 1.5, 2.0, 1.0),
    );
    assert_eq!(ink(&exact(&script)), [0, 1, 2, 2]);
}

#[test]
fn address_modes_and_bilinear_weights() {
    for (mode, expected) in [
        (TextureAddressMode::Wrap, [1, 2, 0, 1, 2, 0, 1]),
        (TextureAddressMode::Clamp, [0, 0, 0, 1, 2, 2, 2]),
        (TextureAddressMode::Mirror, [1, 0, 0, 1, 2, 2, 1]),
    ] {
        let options = Options::POINT.sampler(SamplerState::new(TextureFilter::Point, mode));
        let sprite = Sprite::at(0.0, 0.0).source([-2, 0, 7, 1]);
        assert_eq!(
            reds(&one_draw((7, 1), options, ramp(&[0, 1, 2]), sprite)),
            expected
        );
    }
    let doubled = Sprite::to(0.0, 0.0, 4.0, 1.0);
    assert_eq!(
        reds(&one_draw((4, 1), Options::LINEAR, ramp(&[0, 200]), doubled)),
        [0, 50, 150, 200]
    );
}

#[test]
fn non_premultiplied_squares_alpha() {
    let mut script = Script::cleared(1, 1, Color::BLACK);
    let red = script.texture(art::solid(1, 1, Color::new(255, 0, 0, 128)));
    script.batch(
        Options::POINT.blend(BlendState::NON_PREMULTIPLIED),
        red,
        [Sprite::at(0.0, 0.0)],
    );
    assert_eq!(exact(&script).pixels(), [Color::new(128, 0, 0, 191)]);
}

#[test]
fn glyphs_land_on_known_corners() {
    let font = art::font();
    let (page, flip) = (
        font.pages()[0].to_pixmap(),
        SpriteEffects::FLIP_HORIZONTALLY,
    );
    for (effects, corners) in [
        (SpriteEffects::NONE, [(1, 2), (7, 1), (0, 11), (5, 12)]),
        (flip, [(5, 2), (1, 1), (8, 11), (1, 12)]),
        (
            SpriteEffects::FLIP_VERTICALLY,
            [(1, 12), (7, 10), (0, 0), (5, 2)],
        ),
    ] {
        let (mut text, mut glyphs) = (Script::new(16, 24), Script::new(16, 24));
        let batch = text.begin(Options::POINT);
        text.text(
            batch,
            &font,
            "Aj\njA",
            Sprite::at(0.0, 0.0).effects(effects),
        );
        text.end(batch);
        let page = glyphs.texture(page.clone());
        let sprites = "AjjA".chars().zip(corners).map(|(character, (x, y))| {
            let sprite = Sprite::at(x as f32, y as f32).effects(effects);
            sprite.source(font.glyph(character).unwrap().bounds)
        });
        glyphs.batch(Options::POINT, page, sprites);
        assert_eq!(exact(&text), exact(&glyphs), "{effects:?}");
    }
}

fn expectation(script: &Script, backend: Backend) -> Expectation {
    script.expect(&View::screenshot(backend, "any", 1))
}

/// The renderers that may show `drawn` where `asked` was asked for.
fn excused(asked: &Script, drawn: &Pixmap) -> Vec<&'static str> {
    let passing = Backend::ALL
        .into_iter()
        .filter(|b| expectation(asked, *b).check(drawn).is_ok());
    passing.map(Backend::name).collect()
}

#[test]
fn each_renderer_has_its_own_bound() {
    let script = |options, x| one_draw((1, 1), options, ramp(&[100; 3]), Sprite::at(x, 0.0));
    let off_by = |error: u8| ramp(&[100 + error]);
    let (copy, filtered) = (script(Options::POINT, 0.0), script(Options::LINEAR, -1.25));
    assert_eq!(excused(&copy, &off_by(1)).len(), 5);
    assert_eq!(
        excused(&copy, &off_by(2)),
        ["htmldom", "canvas", "blend2d", "skia"]
    );
    assert_eq!(excused(&filtered, &off_by(2)).len(), 5);
    assert_eq!(excused(&filtered, &off_by(3)).len(), 4);
    assert!(excused(&filtered, &off_by(4)).is_empty());
}

#[test]
fn only_browsers_may_shift_a_sprite_and_only_so_far() {
    let script = |scale, x| {
        let sprite = Sprite::at(x, 0.0).scale_xy(scale, 1.0);
        one_draw((20, 1), Options::LINEAR, ramp(&[0, 255, 0, 255]), sprite)
    };
    let moved = |scale, by: f32| excused(&script(scale, 1.0), &exact(&script(scale, 1.0 + by)));
    assert_eq!(moved(4.0, 0.2), ["htmldom", "canvas"]);
    assert_eq!(moved(4.0, 0.45), ["htmldom"]);
    assert!(moved(4.0, 1.0).is_empty());
    assert!(moved(1.0, 0.05).is_empty(), "a plain copy has no freedom");
}

#[test]
fn only_smoothing_engines_may_soften_a_slanted_edge() {
    let sprite = Sprite::at(1.0, -9.0).scale(30.0).rotation(0.4);
    let script = one_draw((30, 30), Options::POINT, ramp(&[200]), sprite);
    let mut softened = exact(&script);
    let mut pixels = softened.pixels().windows(2);
    let edge = pixels
        .position(|pair| pair[0].r == 200 && pair[1].r == 0)
        .unwrap();
    let both_sides = [edge, edge + 1].map(|index| {
        let before = std::mem::replace(&mut softened.pixels_mut()[index], Color::rgb(100, 0, 0));
        let excused = excused(&script, &softened);
        softened.pixels_mut()[index] = before;
        excused
    });
    assert!(
        both_sides.contains(&vec!["htmldom", "canvas", "blend2d"]),
        "{both_sides:?}"
    );
}

/// A case whose exemptions swallow its picture would pass anything.
#[test]
fn exemptions_leave_most_of_each_case_checked() {
    for (view, least) in [
        (View::stored(Backend::Software), 0.85),
        (View::screenshot(Backend::HtmlDom, "any", 1), 0.4),
    ] {
        let mut cases = all_cases();
        cases.retain(|case| case.is_selected(view.backend, None, false));
        let shares = cases
            .iter()
            .map(|case| (case.name(), case.expect(&view).unwrap().tight_share()));
        let (random, mut designed): (Vec<_>, Vec<_>) =
            shares.partition(|(name, _)| name.starts_with("stress/"));
        designed.retain(|(_, share)| *share < least);
        assert_eq!(designed, [], "{view}");
        // One vast, minified quad can leave little of a single random picture.
        let mean = random.iter().map(|(_, share)| share).sum::<f64>() / random.len() as f64;
        assert!(mean > 0.6, "{view}: {random:?}");
    }
}
