use std::time::Duration;

use cna_core::{Error, PresentationMode, Rectangle};
use cna_game::{Event, GameError, GameResult, Headless, Settings, Timestep};
use cna_software::SoftwareRenderer;

use crate::{Recorder, start};

#[test]
fn exit_is_announced_once_and_stops_the_catch_up() -> GameResult {
    let mut run = start(Settings::default());
    run.game_mut().order = Some(|context| {
        context.exit();
        Ok(())
    });
    run.tick(Duration::from_millis(100))?
        .send(Event::CloseRequested)
        .tick(Duration::MAX)?;
    assert!(run.has_ended());
    assert_eq!((run.game().updates.len(), run.game().draws.len()), (1, 0));
    assert_eq!(run.game().events, ["exiting"]);
    Ok(())
}

#[test]
fn an_error_ends_the_run_with_its_message() {
    let mut run = start(Settings::default());
    run.game_mut().order = Some(|_| Err(GameError::new("level 9 is missing")));
    assert_eq!(
        format!("{:?}", run.step(5).unwrap_err()),
        "level 9 is missing"
    );
    assert!(run.has_ended());
}

#[test]
fn bad_settings_are_errors() {
    let fail = |settings| {
        Headless::new(SoftwareRenderer::new(), settings, |_| {
            Ok(Recorder::default())
        })
        .unwrap_err()
    };
    let error = fail(Settings::default().size(0, 480));
    assert!(matches!(
        error.downcast_ref(),
        Some(Error::InvalidSize { width: 0, .. })
    ));
    let error = fail(Settings::default().timestep(Timestep::Fixed(Duration::ZERO)));
    assert!(error.to_string().contains("not 0ns"));
}

#[test]
fn suppressing_lasts_one_frame() -> GameResult {
    let mut run = start(Settings::default());
    run.game_mut().order = Some(|context| {
        context.suppress_draw();
        Ok(())
    });
    assert_eq!(run.step(3)?.game().draws.len(), 2);
    assert_eq!(run.context().device().stats().frames, 2);
    Ok(())
}

#[test]
fn a_minimised_game_updates_without_drawing_and_a_resized_one_draws_at_once() -> GameResult {
    let mut run =
        start(Settings::default().presentation(PresentationMode::FixedHeightDynamicWidth));
    run.send(Event::Resized(0, 0)).step(2)?;
    assert_eq!((run.game().updates.len(), run.game().draws.len()), (2, 0));
    run.send(Event::Resized(1280, 720)).tick(Duration::ZERO)?;
    assert_eq!((run.game().updates.len(), run.game().draws.len()), (2, 1));
    assert_eq!(
        run.context().device().viewport(),
        Rectangle::new(0, 0, 853, 480)
    );
    assert_eq!(run.game().events, ["resized"]);
    Ok(())
}

#[test]
fn only_changes_of_focus_are_announced() -> GameResult {
    let mut run = start(Settings::default());
    for focused in [true, false, false, true] {
        run.send(Event::Focused(focused));
    }
    assert_eq!(run.step(1)?.game().events, ["deactivated", "activated"]);
    Ok(())
}
