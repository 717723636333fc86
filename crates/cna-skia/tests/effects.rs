//! Users' effects, through the public API.

use cna_skia::*;

const HEAD: &str = "half4 effect(half4 texel, half4 tint, float2 uv, float2 pixel)";

fn effect(declarations: &str, result: &str) -> Effect {
    Effect::new(format!("{declarations}\n{HEAD} {{\n return {result};\n}}"))
}

fn device() -> GraphicsDevice {
    GraphicsDevice::new(SkiaRenderer::new(), 4, 1).unwrap()
}

fn strip() -> Texture2D {
    let colors = [10, 60, 110, 160].map(|red| Color::new(red, 200, 30, 100));
    Texture2D::from_colors(4, 1, colors).unwrap()
}

fn copying(effect: &Effect) -> BatchOptions {
    BatchOptions::new().blend(BlendState::OPAQUE).effect(effect)
}

fn draw_with(
    device: &GraphicsDevice,
    options: BatchOptions,
    texture: &Texture2D,
    params: DrawParams,
) -> Result<Vec<Color>> {
    let mut batch = SpriteBatch::begin_with(device, options)?;
    batch.draw(texture, params);
    batch.end()?;
    Ok(device.read_back_buffer()?.pixels().to_vec())
}

fn draw(device: &GraphicsDevice, effect: &Effect) -> Result<Vec<Color>> {
    let params = DrawParams::at((0.0, 0.0));
    draw_with(device, copying(effect), &strip(), params)
}

fn reds(pixels: &[Color]) -> Vec<u8> {
    pixels.iter().map(|pixel| pixel.r).collect()
}

#[test]
fn is_given_the_raw_sample_tint_and_coordinates() {
    let tint = Color::new(250, 2, 3, 4);
    let params = DrawParams::to([0.0, 0.0, 4.0, 1.0])
        .source([2, 0, 2, 1])
        .effects(SpriteEffects::FLIP_HORIZONTALLY)
        .color(tint);
    let run = |result| {
        let options = copying(&effect("", result)).sampler(SamplerState::POINT_CLAMP);
        draw_with(&device(), options, &strip(), params).unwrap()
    };
    assert_eq!(run("texel")[0], Color::new(160, 200, 30, 100));
    assert_eq!(run("tint"), [tint; 4]);
    assert_eq!(reds(&run("half4(uv.x * 160 / 255)")), [150, 130, 110, 90]);
    assert_eq!(reds(&run("half4(pixel.x * 2 / 255)")), [1, 3, 5, 7]);
}

#[test]
fn takes_every_kind_of_uniform() {
    let mut effect = effect(
        "uniform half one; uniform float2 two; uniform half4 color; uniform int count;
         uniform float3x3 matrix; uniform float list[2]; uniform half unset;",
        "half4(one + unset + list[1], two.y + half(count), (matrix * float3(1, 2, 1)).x, 0) / 255 + color",
    );
    effect
        .set("one", 1.0)
        .set("two", vec2(0.0, 20.0))
        .set("color", Color::new(100, 0, 0, 9))
        .set("count", 3)
        .set("matrix", Matrix::new(1.0, 0.0, 10.0, 1.0, 100.0, 0.0))
        .set("list", [0.0, 4.0]);
    let pixels = draw(&device(), &effect).unwrap();
    assert_eq!(pixels, [Color::new(105, 23, 121, 9); 4]);
}

#[test]
fn a_batch_keeps_the_uniforms_that_it_began_with() {
    let mut effect = effect("uniform half4 color;", "color");
    let options = copying(effect.set("color", Color::RED));
    effect.set("color", Color::BLUE);
    let (device, params) = (device(), DrawParams::at((0.0, 0.0)));
    let first = draw_with(&device, options, &strip(), params).unwrap();
    assert_eq!(first, [Color::RED; 4]);
    assert_eq!(draw(&device, &effect).unwrap(), [Color::BLUE; 4]);
}

#[test]
fn samples_its_own_and_other_textures() {
    let own = effect(
        "uniform shader sprite;",
        "sprite.eval(uv + float2(0.25, 0))",
    );
    assert_eq!(reds(&draw(&device(), &own).unwrap()), [60, 110, 160, 160]);

    let mut other = effect("uniform shader other;", "other.eval(uv * 2)");
    let texture = Texture2D::new(2, 1).unwrap();
    other.set_texture("other", &texture, SamplerState::POINT_WRAP);
    let later = [Color::rgb(1, 0, 0), Color::rgb(2, 0, 0)];
    texture.set_data(None, &later).unwrap();
    assert_eq!(reds(&draw(&device(), &other).unwrap()), [1, 2, 1, 2]);
}

#[test]
fn samples_the_bound_target_as_it_was() {
    let (device, target) = (device(), RenderTarget2D::new(4, 1).unwrap());
    target.set_data(None, strip().to_pixmap().pixels()).unwrap();
    let mut mirror = effect("uniform shader below;", "below.eval(1 - uv)");
    mirror.set_texture("below", &target, SamplerState::POINT_CLAMP);
    device.set_render_target(Some(&target));
    draw(&device, &mirror).unwrap();
    assert_eq!(reds(target.to_pixmap().pixels()), [160, 110, 60, 10]);
}

#[test]
fn a_mistake_is_named_and_the_next_batch_draws() {
    let declared = || effect("\nuniform float2 size;", "texel");
    let with = |change: fn(&mut Effect) -> &mut Effect| change(&mut declared()).clone();
    let mistakes = [
        (effect("\n", "nonsense"), "4: unknown identifier 'nonsense'"),
        (Effect::new(format!("{HEAD} {{\n return texel;")), "2: "),
        (Effect::new(""), HEAD),
        (Effect::new("half4 effect(half4 c) { return c; }"), HEAD),
        (Effect::new("half4 main(float2 p) { return p.xyxy; }"), HEAD),
        (
            with(|it| it.set("sise", 1.0)),
            "no uniform `sise` to set; the source declares `size`",
        ),
        (
            with(|it| it.set("size", 1.0)),
            "`size` on line 2 takes 2 floats, but was given 1 float",
        ),
        (with(|it| it.set("size", [1, 2])), "was given 2 ints"),
        (
            with(|it| it.set_texture("size", &strip(), SamplerState::POINT_WRAP)),
            "no texture `size`",
        ),
        (
            effect("uniform shader noise;", "noise.eval(uv)"),
            "`noise` has no texture",
        ),
    ];
    let device = device();
    for (mistake, expected) in mistakes {
        device.clear(Color::RED).unwrap();
        // The second time, the outcome is the remembered one.
        for _ in 0..2 {
            let error = draw(&device, &mistake).unwrap_err();
            assert!(matches!(error, Error::Effect(_)), "{error}");
            assert!(error.to_string().contains(expected), "{error}");
        }
        assert_eq!(device.read_back_buffer().unwrap().pixels(), [Color::RED; 4]);
        let pixels = draw(&device, &declared()).unwrap();
        assert_eq!(reds(&pixels), [10, 60, 110, 160]);
    }
}

#[test]
fn takes_source_as_editors_save_it() {
    let source = format!("\u{feff}// café\r\n{HEAD} {{\r\n return texel;\r\n}} // no line end");
    let pixels = draw(&device(), &Effect::new(source)).unwrap();
    assert_eq!(reds(&pixels), [10, 60, 110, 160]);
}

#[test]
fn texture_target_and_identity_effect_agree_in_every_sort_mode() {
    let subtract = BlendEquation::new(
        Blend::BlendFactor,
        Blend::InverseSourceAlpha,
        BlendFunction::ReverseSubtract,
    );
    let blend = BlendState::new(subtract).with_factor(Color::new(51, 102, 255, 0));
    let (texture, target) = (strip(), RenderTarget2D::new(4, 1).unwrap());
    target.set_data(None, texture.to_pixmap().pixels()).unwrap();
    let identity = effect("", "texel * tint");
    for sort in [
        SpriteSortMode::Deferred,
        SpriteSortMode::Immediate,
        SpriteSortMode::Texture,
        SpriteSortMode::BackToFront,
        SpriteSortMode::FrontToBack,
    ] {
        let plain = BatchOptions::new().blend(blend).sort(sort);
        for (options, texture) in [
            (plain.clone(), &texture),
            (plain.clone(), target.texture()),
            (plain.effect(&identity), &texture),
        ] {
            let device = device();
            device.clear(Color::WHITE).unwrap();
            let pixels = draw_with(&device, options, texture, DrawParams::at((0.0, 0.0)));
            // 155 of the white stays, less 10 x 0.2, 200 x 0.4, 30 x 1 and 100 x 0.
            assert_eq!(pixels.unwrap()[0], Color::new(153, 75, 125, 155));
        }
    }
}
