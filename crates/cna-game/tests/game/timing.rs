use std::time::Duration;

use cna_game::host::GameLoop;
use cna_game::{Event, GameResult, Headless, Settings, Timestep};
use cna_software::SoftwareRenderer;

use crate::{Recorder, start};

const STEP: Duration = Duration::from_nanos(16_666_700);

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn updates_in(run: &mut Headless<Recorder>, elapsed: Duration) -> usize {
    let before = run.game().updates.len();
    run.tick(elapsed).unwrap().game().updates.len() - before
}

#[test]
fn a_stall_is_caught_up_and_flagged_until_the_sixth_tick_on_time() {
    let mut run = start(Settings::default());
    assert_eq!(updates_in(&mut run, ms(110)), 6);
    assert!(
        run.game()
            .updates
            .iter()
            .all(|(time, _)| time.elapsed == STEP)
    );
    assert_eq!(
        (run.game().draws[0].elapsed, run.game().draws[0].total),
        (6 * STEP, 6 * STEP)
    );
    for _ in 0..6 {
        assert_eq!(updates_in(&mut run, STEP), 1);
    }
    let flags: Vec<_> = run
        .game()
        .draws
        .iter()
        .map(|time| time.is_running_slowly)
        .collect();
    assert_eq!(flags, [true, true, true, true, true, true, false]);
    assert_eq!(updates_in(&mut run, ms(7)), 1, "10 ms were carried over");
}

#[test]
fn catching_up_stops_at_half_a_second() {
    let settings = Settings::default().timestep(Timestep::Fixed(ms(10)));
    assert_eq!(updates_in(&mut start(settings), Duration::MAX), 50);
}

#[test]
fn a_step_longer_than_the_cap_still_comes() {
    let mut run = start(Settings::default().timestep(Timestep::Fixed(ms(2000))));
    assert_eq!([ms(1000); 2].map(|half| updates_in(&mut run, half)), [0, 1]);
}

#[test]
fn a_jittery_display_gets_one_update_a_refresh() {
    let mut run = start(Settings::default());
    for refresh in [16, 17, 17].into_iter().cycle().take(600) {
        assert_eq!(updates_in(&mut run, ms(refresh)), 1);
    }
}

#[test]
fn a_fast_display_neither_speeds_the_game_up_nor_draws_twice() {
    let mut run = start(Settings::default());
    let updates: usize = (0..1440)
        .map(|_| updates_in(&mut run, ms(1000) / 144))
        .sum();
    assert_eq!((updates, run.game().draws.len()), (600, 600));
}

#[test]
fn a_variable_step_covers_the_real_time() -> GameResult {
    let mut run = start(Settings::default().timestep(Timestep::Variable));
    run.tick(ms(3))?.tick(ms(110))?.tick(ms(900))?;
    let elapsed: Vec<_> = run
        .game()
        .updates
        .iter()
        .map(|(time, _)| time.elapsed)
        .collect();
    assert_eq!(elapsed, [ms(3), ms(110), ms(500)]);
    assert_eq!(run.context().time().total, ms(613));
    Ok(())
}

#[test]
fn resetting_skips_the_catch_up_after_a_load() {
    let mut run = start(Settings::default());
    run.game_mut().order = Some(|context| {
        context.reset_elapsed_time();
        Ok(())
    });
    assert_eq!(
        [ms(100), ms(400), ms(40)].map(|time| updates_in(&mut run, time)),
        [1, 1, 2]
    );
}

#[test]
fn the_host_is_told_how_long_to_sleep() -> GameResult {
    let (renderer, settings) = (Box::new(SoftwareRenderer::new()), Settings::default());
    let mut host = GameLoop::new(renderer, &settings, (8, 8), |_| Ok(Recorder::default()))?;
    host.tick(ms(20))?;
    assert_eq!(host.tick_interval(ms(7)), 2 * STEP - ms(20));
    host.game_mut().order = Some(|context| context.set_timestep(Timestep::Variable));
    host.step()?;
    assert_eq!(host.tick_interval(ms(7)), ms(7));
    host.handle(Event::Focused(false))?;
    assert_eq!(host.tick_interval(ms(7)), ms(20));
    Ok(())
}
