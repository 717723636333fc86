//! The platformer, played through the headless runner as a user would test a game.

#[path = "../examples/platformer/foxfire/mod.rs"]
mod foxfire;

use std::cell::RefCell;
use std::rc::Rc;

use cna::{Context, Event, Game, GameResult, Headless, Key, SoftwareRenderer, TouchState, vec2};
use foxfire::world::Outcome;
use foxfire::{Cue, Extras, Foxfire, Screen};

#[derive(Clone, Default)]
struct Log(Rc<RefCell<(Vec<Cue>, u32)>>);

impl Extras for Log {
    fn play(&mut self, cue: Cue) {
        self.0.borrow_mut().0.push(cue);
    }

    fn save_best(&mut self, score: u32) {
        self.0.borrow_mut().1 = score;
    }
}

/// Draws one frame in thirty, which keeps long runs quick.
struct Hurried(Foxfire<Log>);

impl Game for Hurried {
    fn update(&mut self, context: &mut Context) -> GameResult {
        self.0.update(context)
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        let is_due = context.device().stats().frames.is_multiple_of(30);
        if is_due { self.0.draw(context) } else { Ok(()) }
    }
}

fn start(log: &Log) -> GameResult<Headless<Hurried>> {
    let create = |_: &mut Context| Foxfire::new(log.clone()).map(Hurried);
    Headless::new(SoftwareRenderer::new(), Foxfire::settings(), create)
}

fn play_to_the_end(run: &mut Headless<Hurried>) -> GameResult<Option<Outcome>> {
    for _ in 0..60 * 60 {
        if run.step(1)?.game().0.world.outcome.is_some() {
            break;
        }
    }
    Ok(run.game().0.world.outcome)
}

#[test]
fn the_title_screen_wins_unhurt_and_in_silence() -> GameResult {
    let log = Log::default();
    let mut run = start(&log)?;
    assert_eq!(play_to_the_end(&mut run)?, Some(Outcome::Won));
    assert_eq!(run.game().0.world.hearts, 3);
    assert_eq!(log.0.take(), (vec![], 0));
    Ok(())
}

#[test]
fn running_into_the_pit_ends_the_game_and_saves_the_score() -> GameResult {
    let log = Log::default();
    let mut run = start(&log)?;
    run.tap(Key::Space).step(2)?.press(Key::Right);
    // Each life: run to the first step, hop on to it, and run off its far end.
    while run.game().0.world.outcome.is_none() {
        assert!(run.context().time().total.as_secs() < 30);
        let hearts = run.step(70)?.game().0.world.hearts;
        run.press(Key::Space).step(12)?.release(Key::Space);
        for _ in 0..300 {
            if run.step(1)?.game().0.world.hearts < hearts {
                break;
            }
        }
    }
    assert_eq!(run.game().0.world.outcome, Some(Outcome::Lost));
    let (cues, saved) = log.0.take();
    assert_eq!(cues.iter().filter(|&&cue| cue == Cue::Hurt).count(), 3);
    assert_eq!(saved, 2);

    assert!(matches!(
        run.tap(Key::Space).step(90)?.game().0.screen,
        Screen::Ended { .. }
    ));
    assert_eq!(
        run.tap(Key::Space).step(1)?.game().0.screen,
        Screen::Playing
    );
    Ok(())
}

#[test]
fn a_touch_screen_starts_and_steers() -> GameResult {
    let mut run = start(&Log::default())?;
    run.send(Event::Touch(1, TouchState::Pressed, vec2(1000.0, 600.0)))
        .step(1)?;
    run.send(Event::Touch(2, TouchState::Pressed, vec2(400.0, 600.0)))
        .step(60)?;
    assert_eq!(
        (run.game().0.screen, run.game().0.world.score),
        (Screen::Playing, 2)
    );
    Ok(())
}
