use std::ops::RangeInclusive;
use std::time::Duration;

use crate::{GameError, GameResult};

const SIXTIETH: Duration = Duration::from_nanos(16_666_700);
/// A shorter step could never be caught up with.
const STEPS: RangeInclusive<Duration> = Duration::from_micros(10)..=Duration::from_secs(3600);
/// After a longer stall the game loses time, rather than never catching up.
const CATCH_UP_LIMIT: Duration = Duration::from_millis(500);
/// A display's refreshes jitter round the step. Letting a tick borrow this much from the next keeps
/// them at one update each, where they would alternate between none and two.
const EARLY_ALLOWANCE: Duration = Duration::from_millis(2);
/// The count of extra updates at which a game is running slowly.
const SLOW_LAG: u32 = 5;

/// How real time becomes updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timestep {
    /// Every update covers this much time: 10 µs to an hour. A late frame runs several before it is drawn.
    Fixed(Duration),
    /// One update for each refresh of the display, covering the time since the last.
    Variable,
}

impl Default for Timestep {
    fn default() -> Self {
        Self::Fixed(SIXTIETH)
    }
}

/// The game's clock, as one update or draw sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameTime {
    /// The time that this update covers. A draw sees the sum of its frame's updates.
    pub elapsed: Duration,
    /// The sum of all updates so far, this one included.
    pub total: Duration,
    /// Whether a fixed timestep keeps having to catch up.
    pub is_running_slowly: bool,
}

impl GameTime {
    /// [`elapsed`](Self::elapsed) in seconds.
    pub fn elapsed_seconds(&self) -> f32 {
        self.elapsed.as_secs_f32()
    }

    /// [`total`](Self::total) in seconds.
    pub fn total_seconds(&self) -> f32 {
        self.total.as_secs_f32()
    }
}

/// Turns real time into updates.
#[derive(Debug, Default)]
pub(crate) struct Clock {
    timestep: Timestep,
    /// Real time that no update has covered yet.
    unspent: Duration,
    /// Time that an early update covered before it had passed.
    borrowed: Duration,
    lag: u32,
    skip_next: bool,
    pub(crate) time: GameTime,
}

impl Clock {
    pub(crate) fn timestep(&self) -> Timestep {
        self.timestep
    }

    pub(crate) fn set_timestep(&mut self, timestep: Timestep) -> GameResult {
        if let Timestep::Fixed(step) = timestep
            && !STEPS.contains(&step)
        {
            let (least, most) = STEPS.into_inner();
            let message = format!("a fixed timestep must be {least:?} to {most:?}, not {step:?}");
            return Err(GameError::new(message));
        }
        if self.timestep != timestep {
            (self.timestep, self.lag) = (timestep, 0);
            self.time.is_running_slowly = false;
        }
        Ok(())
    }

    /// Forgets the time owed, and the time until the next tick.
    pub(crate) fn reset_elapsed(&mut self) {
        self.unspent = Duration::ZERO;
        self.skip_next = true;
    }

    pub(crate) fn add(&mut self, real: Duration) {
        let real = match (std::mem::take(&mut self.skip_next), self.timestep) {
            (false, _) => real,
            (true, Timestep::Fixed(step)) => real.min(step),
            (true, Timestep::Variable) => Duration::ZERO,
        };
        let repaid = real.min(self.borrowed);
        self.borrowed -= repaid;
        let limit = CATCH_UP_LIMIT.max(self.step());
        self.unspent = self.unspent.saturating_add(real - repaid).min(limit);
    }

    /// Takes the time of the tick's next update, if one is due.
    pub(crate) fn take_update(&mut self, is_first: bool) -> Option<Duration> {
        let Timestep::Fixed(step) = self.timestep else {
            return is_first.then(|| std::mem::take(&mut self.unspent));
        };
        let missing = step.saturating_sub(self.unspent) + self.borrowed;
        let may_borrow = is_first && missing <= EARLY_ALLOWANCE.min(step / 8);
        (missing.is_zero() || may_borrow).then(|| {
            self.borrowed = missing;
            self.unspent = self.unspent.saturating_sub(step);
            step
        })
    }

    /// Keeps XNA's score of how far behind the game is.
    pub(crate) fn count_updates(&mut self, updates: u32) {
        self.lag = self.lag.saturating_add(updates.saturating_sub(1));
        let threshold = if self.time.is_running_slowly {
            1
        } else {
            SLOW_LAG
        };
        self.time.is_running_slowly = self.lag >= threshold;
        if updates == 1 {
            self.lag = self.lag.saturating_sub(1);
        }
    }

    /// The time of one update in a stepped run.
    pub(crate) fn step(&self) -> Duration {
        match self.timestep {
            Timestep::Fixed(step) => step,
            Timestep::Variable => SIXTIETH,
        }
    }

    pub(crate) fn until_update(&self) -> Option<Duration> {
        (self.timestep != Timestep::Variable)
            .then(|| self.step().saturating_sub(self.unspent) + self.borrowed)
    }
}
