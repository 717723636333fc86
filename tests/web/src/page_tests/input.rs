//! Real keys, clicks, wheel turns and touches.

use anyhow::Result;
use cna_core::{Color, PresentationMode, Vector2, vec2};
use cna_game::{GamePadButton, Input, Key, MouseButton, TouchState};
use serde_json::{Value, json};

use super::Test;
use super::probe::{Probe, expect_colors, move_to, press, release};
use crate::page::{Page, js};

const LEFT_ARROW: char = '\u{e012}';
const DOWN_ARROW: char = '\u{e015}';
const BACKSPACE: char = '\u{e003}';
const TAB: char = '\u{e004}';
const ENTER: char = '\u{e006}';
const SHIFT: char = '\u{e008}';
const CONTROL: char = '\u{e009}';

/// Shows the 200x100 game at twice its size, with bars of 50 above and below.
const HOST: &str = "margin-left: 40px; width: 400px; height: 300px";

pub(super) fn tests() -> Vec<Test> {
    vec![
        test!(keys_need_the_focus),
        test!(keys_do_not_scroll_the_page_but_tab_leaves),
        test!(text),
        test!(clicks_land_in_every_mode).at_both_scales(),
        test!(clicks_land_under_a_transform),
        test!(other_buttons).not_in("webkit", "its driver only ever releases the left button"),
        test!(drags),
        test!(mouse_follows_a_scroll),
        test!(wheel),
        test!(touch).not_in("webkit", "its driver has no touch screen"),
        test!(gamepad),
    ]
}

fn down(key: char) -> Value {
    json!({ "type": "keyDown", "value": key })
}

fn up(key: char) -> Value {
    json!({ "type": "keyUp", "value": key })
}

fn taps(keys: impl IntoIterator<Item = char>) -> Value {
    keys.into_iter().flat_map(|k| [down(k), up(k)]).collect()
}

fn count(probe: &Probe, is_so: impl Fn(&Input) -> bool) -> usize {
    probe.record().inputs.iter().filter(|i| is_so(i)).count()
}

#[track_caller]
fn assert_near(found: Vector2, wanted: Vector2) {
    assert!(found.distance(wanted) < 0.1, "{found} is not {wanted}");
}

async fn keys_need_the_focus(page: Page) -> Result<()> {
    let (probe, _game) = Probe::start(&page, &page.add(HOST)?).await?;
    let (other, _other_game) = Probe::start(&page, &page.add(HOST)?).await?;
    probe.act(&page, "key", taps(['a'])).await?;
    assert_eq!(count(&probe, |i| i.keyboard.just_pressed(Key::A)), 0);

    probe.click(&page, 100, 100).await?;
    probe.act(&page, "key", taps(['a'])).await?;
    assert_eq!(count(&probe, |i| i.keyboard.just_pressed(Key::A)), 1);
    assert_eq!(count(&probe, |i| i.keyboard.just_released(Key::A)), 1);
    assert_eq!(count(&other, |i| i.keyboard.just_pressed(Key::A)), 0);

    let held = probe.act(&page, "key", json!([down(LEFT_ARROW)])).await?;
    assert!(held.keyboard.is_down(Key::Left));
    let after = probe.click(&page, 100, 400).await?;
    assert!(!after.keyboard.is_down(Key::Left));
    probe.act(&page, "key", json!([up(LEFT_ARROW)])).await?;
    let events = ["deactivated", "activated", "deactivated"];
    assert_eq!(probe.record().events[..], *events.as_slice());
    Ok(())
}

async fn keys_do_not_scroll_the_page_but_tab_leaves(page: Page) -> Result<()> {
    let host = page.add(HOST)?;
    js(host.set_attribute("autofocus", ""))?;
    let next = page.add("height: 50px")?;
    next.set_tab_index(0);
    page.add("height: 5000px")?;
    let (probe, _game) = Probe::start(&page, &host).await?;
    probe.act(&page, "key", taps([' ', DOWN_ARROW])).await?;
    assert_eq!(count(&probe, |i| i.keyboard.just_pressed(Key::Space)), 1);
    assert_eq!(js(page.window().scroll_y())?, 0.0);
    probe.act(&page, "key", taps([TAB])).await?;
    assert_eq!(page.document().active_element(), Some(next.into()));
    Ok(())
}

async fn text(page: Page) -> Result<()> {
    let (probe, _game) = Probe::start(&page, &page.add(HOST)?).await?;
    probe.click(&page, 100, 100).await?;
    for (modifier, key) in [(SHIFT, 'H'), (CONTROL, 'c')] {
        let chord = json!([down(modifier), down(key), up(key), up(modifier)]);
        probe.act(&page, "key", chord).await?;
    }
    let keys = ['i', ' ', '1', LEFT_ARROW, BACKSPACE, ENTER];
    probe.act(&page, "key", taps(keys)).await?;
    let record = probe.record();
    let typed: String = record.inputs.iter().map(|i| i.text.as_str()).collect();
    assert_eq!(typed, "Hi 1\u{8}\n");
    Ok(())
}

async fn clicks_land_in_every_mode(page: Page) -> Result<()> {
    use PresentationMode::*;
    let (probe, _game) = Probe::start(&page, &page.add(HOST)?).await?;
    // The click is at (120, 90) in the host.
    let modes = [
        (Letterbox, vec2(60., 20.)),
        (Overscan, vec2(220. / 3., 30.)),
        (Stretch, vec2(60., 30.)),
        (NativeBackBuffer, vec2(120., 90.) * page.scale() as f32),
        (FixedHeightDynamicWidth, vec2(120. * 133. / 400., 30.)),
        (IntegerScale, vec2(60., 20.)),
    ];
    for (mode, logical) in modes {
        probe.order(move |context| context.set_presentation_mode(mode));
        probe.settle(&page).await?;
        let mouse = probe.click(&page, 160, 90).await?.mouse;
        assert_near(mouse.position, logical);
        assert!(mouse.is_inside);
        let shot = page.screenshot().await?;
        expect_colors(&page, &shot, &[(160., 90., Color::WHITE)])?;
    }
    assert!(!probe.click(&page, 160, 20).await?.mouse.is_inside);
    Ok(())
}

async fn clicks_land_under_a_transform(page: Page) -> Result<()> {
    let transform = "transform-origin: 0 0; transform: translate(300px) rotate(90deg) scale(2)";
    let host = page.add(&format!("width: 200px; height: 100px; {transform}"))?;
    let (probe, _game) = Probe::start(&page, &host).await?;
    let mouse = probe.click(&page, 240, 100).await?.mouse;
    assert_near(mouse.position, vec2(50., 30.));
    let shot = page.screenshot().await?;
    expect_colors(&page, &shot, &[(240., 100., Color::WHITE)])
}

fn held(input: &Input) -> Vec<MouseButton> {
    input.mouse.buttons.all_down().collect()
}

async fn other_buttons(page: Page) -> Result<()> {
    let (probe, _game) = Probe::start(&page, &page.add(HOST)?).await?;
    probe
        .act(&page, "mouse", json!([move_to(140, 150)]))
        .await?;
    let others = [
        (1, "middle", 4, MouseButton::Middle),
        (2, "right", 2, MouseButton::Right),
    ];
    for (number, name, bit, button) in others {
        for (is_down, wanted) in [(true, &[button][..]), (false, &[])] {
            if page.browser() == "chromium" {
                // chromedriver's release of one of these two says that the other is down.
                let (kind, bits) = if is_down {
                    ("mousePressed", bit)
                } else {
                    ("mouseReleased", 0)
                };
                let event =
                    json!({ "type": kind, "x": 140, "y": 150, "button": name, "buttons": bits });
                page.devtools("Input.dispatchMouseEvent", event).await?;
            } else {
                let action = if is_down {
                    press(number)
                } else {
                    release(number)
                };
                probe.act(&page, "mouse", json!([action])).await?;
            }
            assert_eq!(held(&probe.settle(&page).await?), wanted);
        }
    }
    Ok(())
}

async fn drags(page: Page) -> Result<()> {
    let (probe, _game) = Probe::start(&page, &page.add(HOST)?).await?;
    let drag = json!([
        move_to(140, 150),
        press(0),
        move_to(150, 150),
        move_to(540, 150)
    ]);
    let outside = probe.act(&page, "mouse", drag).await?;
    assert_eq!(held(&outside), [MouseButton::Left]);
    assert_near(outside.mouse.position, vec2(250., 50.));
    assert!(!outside.mouse.is_inside);
    let released = probe.act(&page, "mouse", json!([release(0)])).await?;
    assert_eq!(held(&released), []);

    let from_outside = json!([move_to(600, 150), press(0), move_to(140, 150)]);
    assert_eq!(held(&probe.act(&page, "mouse", from_outside).await?), []);
    probe.act(&page, "mouse", json!([release(0)])).await?;
    Ok(())
}

async fn mouse_follows_a_scroll(page: Page) -> Result<()> {
    let host = page.add(HOST)?;
    page.add("height: 5000px")?;
    let (probe, _game) = Probe::start(&page, &host).await?;
    probe
        .act(&page, "mouse", json!([move_to(140, 100)]))
        .await?;
    page.window().scroll_to_with_x_and_y(0., 60.);
    assert_near(probe.settle(&page).await?.mouse.position, vec2(50., 55.));
    Ok(())
}

async fn wheel(page: Page) -> Result<()> {
    let host = page.add(HOST)?;
    page.add("height: 5000px")?;
    let (probe, _game) = Probe::start(&page, &host).await?;
    let turn = json!([{ "type": "scroll", "x": 140, "y": 150, "deltaX": 0, "deltaY": 120 }]);
    let unfocused = probe.act(&page, "wheel", turn.clone()).await?;
    assert_eq!(unfocused.mouse.scroll_wheel_value, 0);
    let scrolled = || page.window().scroll_y().unwrap_or_default();
    probe.until(&page, "a scroll", |_| scrolled() > 0.).await?;

    probe.click(&page, 140, 150).await?;
    let before = scrolled();
    let focused = probe.act(&page, "wheel", turn).await?;
    assert_eq!(focused.mouse.scroll_wheel_value, -120);
    assert_eq!(scrolled(), before);
    Ok(())
}

async fn touch(page: Page) -> Result<()> {
    let (probe, _game) = Probe::start(&page, &page.add(HOST)?).await?;
    let swipe = json!([move_to(140, 150), press(0), move_to(240, 100), release(0)]);
    probe.act(&page, "touch", swipe).await?;
    let record = probe.record();
    let touches: Vec<_> = record.inputs.iter().flat_map(|i| &i.touches).collect();
    let [first, .., last] = touches[..] else {
        panic!("{touches:?}");
    };
    assert_eq!(first.state, TouchState::Pressed);
    assert_eq!((last.state, last.id), (TouchState::Released, first.id));
    assert_near(first.position, vec2(50., 50.));
    assert_near(last.position, vec2(100., 25.));
    assert_eq!(count(&probe, |i| i.mouse.buttons.all_down().count() > 0), 0);
    Ok(())
}

/// WebDriver has no pads, so this one stands in for the browser's.
async fn gamepad(page: Page) -> Result<()> {
    let (probe, _game) = Probe::start(&page, &page.add(HOST)?).await?;
    page.eval(
        "const values = { 0: 1, 7: 0.5, 14: 1 };
         const buttons = Array.from({ length: 16 }, (_, index) =>
           ({ pressed: values[index] === 1, value: values[index] ?? 0 }));
         navigator.getGamepads = () => [null, { connected: true, buttons, axes: [0.25, -1, 0, 0.5] }];",
    )
    .await?;
    let [first, second, ..] = probe.settle(&page).await?.gamepads;
    assert!(!first.is_connected && second.is_connected);
    let held: Vec<_> = second.buttons.all_down().collect();
    assert_eq!(held, [GamePadButton::A, GamePadButton::DPadLeft]);
    assert_eq!(second.raw_sticks, [vec2(0.25, 1.), vec2(0., -0.5)]);
    assert_eq!(second.raw_triggers, [0., 0.5]);

    page.eval("navigator.getGamepads = () => []").await?;
    assert!(!probe.settle(&page).await?.gamepads[1].is_connected);
    page.eval("navigator.getGamepads = () => { throw new DOMException('', 'SecurityError') }")
        .await?;
    probe.settle(&page).await.map(drop)
}
