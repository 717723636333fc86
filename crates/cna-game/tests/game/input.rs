use std::time::Duration;

use cna_core::{PresentationMode, Vector2, vec2};
use cna_game::{
    Event, GamePadAxis, GamePadButton, GamePadDeadZone, GameResult, Headless, Input, Key,
    KeyboardState, MouseButton, Settings, TouchState,
};

use crate::{Recorder, start};

/// Three updates in one frame.
const CATCH_UP: Duration = Duration::from_millis(51);

fn seen<T>(run: &Headless<Recorder>, pick: impl Fn(&Input) -> T) -> Vec<T> {
    run.game()
        .updates
        .iter()
        .map(|(_, input)| pick(input))
        .collect()
}

/// For each update: `D` if down, `p` if just pressed, `r` if just released.
fn history(run: &Headless<Recorder>, key: Key) -> Vec<String> {
    seen(run, |Input { keyboard, .. }| {
        let marks = [
            (keyboard.is_down(key), 'D'),
            (keyboard.just_pressed(key), 'p'),
            (keyboard.just_released(key), 'r'),
        ];
        marks
            .iter()
            .filter_map(|&(is_set, mark)| is_set.then_some(mark))
            .collect()
    })
}

#[test]
fn a_short_tap_is_seen_once_even_in_a_catch_up_frame() -> GameResult {
    let mut run = start(Settings::default());
    run.tap(Key::Space)
        .type_text("é\r\u{1b}")
        .send(Event::Wheel(vec2(0.0, -2.0)));
    run.tick(Duration::from_millis(1))?.tick(CATCH_UP)?;
    assert_eq!(history(&run, Key::Space), ["Dp", "r", ""]);
    assert_eq!(seen(&run, |input| input.text.clone()), ["é\n", "", ""]);
    assert_eq!(seen(&run, |input| input.mouse.wheel.y), [-2.0, 0.0, 0.0]);
    assert_eq!(
        seen(&run, |input| input.mouse.scroll_wheel_value),
        [-240; 3]
    );
    Ok(())
}

#[test]
fn key_repeat_is_no_press_but_a_quick_second_press_is() -> GameResult {
    let mut run = start(Settings::default());
    run.press(Key::A).step(1)?.press(Key::A).step(1)?;
    run.release(Key::A).press(Key::A).step(1)?;
    assert_eq!(history(&run, Key::A), ["Dp", "D", "Dpr"]);
    Ok(())
}

#[test]
fn losing_focus_releases_everything() -> GameResult {
    let mut run = start(Settings::default());
    run.press(Key::OemBackslash)
        .send(Event::MouseButton(MouseButton::Right, true))
        .step(1)?;
    run.send(Event::Focused(false)).step(2)?;
    assert_eq!(history(&run, Key::OemBackslash), ["Dp", "r", ""]);
    let right = seen(&run, |input| {
        input.mouse.buttons.is_down(MouseButton::Right)
    });
    assert_eq!(right, [true, false, false]);
    Ok(())
}

#[test]
fn pointers_are_logical_in_every_mode() -> GameResult {
    let expected = [
        (40.0, 60.0),
        (62.5, 71.25),
        (62.5, 60.0),
        (100.0, 90.0),
        (66.640625, 60.0),
        (-140.0, -30.0),
    ];
    for (mode, expected) in PresentationMode::ALL.into_iter().zip(expected) {
        let mut run = start(
            Settings::default()
                .window_size(1280, 720)
                .presentation(mode),
        );
        let point = vec2(100.0, 90.0);
        run.send(Event::MouseMoved(point))
            .send(Event::Touch(1, TouchState::Pressed, point));
        let input = run.step(1)?.context().input();
        assert_eq!(input.mouse.position, expected.into(), "{mode:?}");
        assert_eq!(input.touches[0].position, expected.into(), "{mode:?}");
        assert_eq!(
            input.mouse.is_inside,
            mode != PresentationMode::IntegerScale
        );
    }
    Ok(())
}

#[test]
fn a_click_is_seen_where_it_happened() -> GameResult {
    let mut run = start(Settings::default().window_size(1600, 960));
    run.click((10.0, 20.0)).move_mouse((300.0, 40.0)).step(2)?;
    assert_eq!(
        seen(&run, |input| input.mouse.position),
        [vec2(10.0, 20.0), vec2(300.0, 40.0)]
    );
    Ok(())
}

#[test]
fn a_quick_touch_is_pressed_then_released_and_a_ninth_finger_is_ignored() -> GameResult {
    let mut run = start(Settings::default());
    for id in 0..9 {
        run.send(Event::Touch(id, TouchState::Pressed, Vector2::ZERO));
    }
    run.send(Event::Touch(0, TouchState::Released, Vector2::ONE))
        .tick(CATCH_UP)?;
    let first = seen(&run, |input| (input.touches.len(), input.touches[0].state));
    assert_eq!(
        first,
        [
            (8, TouchState::Pressed),
            (8, TouchState::Released),
            (7, TouchState::Moved)
        ]
    );
    Ok(())
}

#[test]
fn pads_have_dead_zones_and_let_go_when_unplugged() -> GameResult {
    let mut run = start(Settings::default());
    run.send(Event::GamePadAxis(1, GamePadAxis::LeftX, 0.2))
        .send(Event::GamePadAxis(1, GamePadAxis::LeftY, -0.6))
        .send(Event::GamePadAxis(1, GamePadAxis::RightTrigger, 0.1))
        .send(Event::GamePadButton(1, GamePadButton::A, true))
        .send(Event::GamePadButton(9, GamePadButton::A, true));
    let pad = run.step(1)?.context().input().gamepads[1];
    assert!(pad.is_connected && pad.buttons.just_pressed(GamePadButton::A));
    assert!(pad.left_stick().abs_diff_eq(vec2(0.0, -0.474), 1e-3));
    let circular = pad.with_dead_zone(GamePadDeadZone::Circular).left_stick();
    assert!(circular.abs_diff_eq(vec2(0.1634, -0.4902), 1e-3));
    assert_eq!(pad.right_trigger(), 0.0);
    assert_eq!(
        pad.with_dead_zone(GamePadDeadZone::None).right_trigger(),
        0.1
    );

    run.send(Event::GamePadAxis(1, GamePadAxis::LeftX, 0.2))
        .step(1)?;
    assert_eq!(
        run.context().input().gamepads[1].packet_number,
        pad.packet_number
    );
    let pad = run
        .send(Event::GamePadConnected(1, false))
        .step(1)?
        .context()
        .input()
        .gamepads[1];
    assert!(!pad.is_connected && pad.buttons.just_released(GamePadButton::A));
    assert_eq!(pad.left_stick(), Vector2::ZERO);
    Ok(())
}

#[test]
fn snapshots_can_be_built_by_hand() {
    let next = KeyboardState::holding([Key::Left, Key::Z]).followed_by([Key::Z, Key::Up]);
    assert!(next.all_down().eq([Key::Up, Key::Z]));
    assert!(next.all_just_pressed().eq([Key::Up]));
    assert!(next.just_released(Key::Left));
}

#[test]
fn keys_have_xna_numbers() {
    let numbers = ["Enter", "ArrowLeft", "Digit0", "KeyZ", "Fn"].map(Key::from_code);
    assert_eq!(
        numbers.map(|key| key.map(|key| key as u8)),
        [Some(13), Some(37), Some(48), Some(90), None]
    );
}
