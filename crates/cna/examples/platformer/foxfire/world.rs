//! The rules of one run through the level.

use cna::{Camera2D, Vector2, vec2};

use super::controls::Controls;
use super::fox::Fox;
use super::level::{Level, ROWS, TILE, cell_at, cells_in, floor, standing};
use super::maths::wave;
use super::particles::{Hue, Particles};
use super::{Cue, SCREEN};

pub(super) const HEARTS: u32 = 3;
const BEETLE_SPEED: f32 = 70.0;
const STOMP_BOUNCE: f32 = 720.0;
const MUSHROOM_BOUNCE: f32 = 1350.0;
const SAFE_SECONDS: f32 = 1.5;

#[derive(Clone)]
pub(super) struct Beetle {
    pub(super) feet: Vector2,
    /// 1 to the right, -1 to the left.
    pub(super) direction: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Won,
    Lost,
}

#[derive(Clone)]
pub(crate) struct World {
    pub(super) level: Level,
    pub(super) fox: Fox,
    pub(super) beetles: Vec<Beetle>,
    pub(super) embers: Vec<Vector2>,
    pub(super) particles: Particles,
    /// Where the fox comes back to. The lanterns up to here are lit.
    pub(super) checkpoint: Vector2,
    /// For how many more seconds the fox cannot be hurt.
    pub(super) safe: f32,
    pub(super) time: f32,
    /// What the last update would sound like.
    pub(super) cues: Vec<Cue>,
    pub(crate) hearts: u32,
    pub(crate) score: u32,
    pub(crate) outcome: Option<Outcome>,
    focus: f32,
}

impl World {
    pub(super) fn new() -> Self {
        let level = Level::new();
        let start = floor(level.find(b'F').next().unwrap_or_default());
        let beetle = |cell| Beetle {
            feet: floor(cell),
            direction: -1.0,
        };
        Self {
            fox: Fox::at(start),
            beetles: level.find(b'b').map(beetle).collect(),
            embers: level
                .find(b'o')
                .map(|cell| floor(cell) - vec2(0.0, TILE / 2.0))
                .collect(),
            level,
            particles: Particles::default(),
            checkpoint: start,
            safe: 0.0,
            time: 0.0,
            cues: Vec::new(),
            hearts: HEARTS,
            score: 0,
            outcome: None,
            focus: start.x,
        }
    }

    /// It keeps to whole pixels, so that the art stays sharp.
    pub(super) fn camera(&self) -> Camera2D {
        let last = self.level.columns as f32 * TILE - SCREEN.x / 2.0;
        let shake = wave(self.time * 14.0) * (self.safe - SAFE_SECONDS + 0.3).max(0.0) * 30.0;
        let mut camera = Camera2D::new(SCREEN);
        camera.position.x = (self.focus + shake).clamp(SCREEN.x / 2.0, last).round();
        camera
    }

    pub(super) fn update(&mut self, controls: &Controls, seconds: f32) {
        self.cues.clear();
        self.time += seconds;
        self.safe -= seconds;
        self.particles.update(seconds);
        self.walk_beetles(seconds);
        match self.outcome {
            None => {
                self.move_fox(controls, seconds);
                self.touch_tiles();
                self.touch_beetles();
                self.collect_embers();
            }
            Some(Outcome::Won) => {
                self.move_fox(&Controls::default(), seconds);
                self.particles
                    .burst(self.checkpoint - vec2(0.0, 130.0), Hue::Gold, 1, 700.0);
            }
            Some(Outcome::Lost) => {}
        }
        let ahead = self.fox.feet.x + self.fox.velocity.x * 0.5;
        self.focus += (ahead - self.focus) * 4.0 * seconds;
    }

    fn move_fox(&mut self, controls: &Controls, seconds: f32) {
        if self.fox.steer(controls, seconds) {
            self.announce(Cue::Jump, self.fox.feet, Hue::Teal, 4);
        }
        self.fox.travel(&self.level, seconds);
        if self.fox.velocity.x.abs() > 100.0 && (self.time * 24.0).fract() < 24.0 * seconds {
            let tail = vec2(-52.0 * self.fox.velocity.x.signum(), -36.0);
            self.particles
                .burst(self.fox.feet + tail, Hue::Gold, 1, 50.0);
        }
        if self.fox.feet.y > SCREEN.y + TILE {
            self.hurt();
            if self.outcome.is_none() {
                self.fox = Fox::at(self.checkpoint);
            }
        }
    }

    fn touch_tiles(&mut self) {
        let fox = self.fox.bounds();
        for (column, row) in cells_in(fox) {
            let place = floor((column, row));
            let touches = |width, height| fox.intersects(standing(place, width, height));
            match self.level.tile((column, row)) {
                b'^' if self.safe <= 0.0 && touches(36.0, 26.0) => self.hurt(),
                b'M' if self.fox.velocity.y >= 0.0 && touches(50.0, 44.0) => {
                    self.fox.bounce(MUSHROOM_BOUNCE);
                    self.announce(Cue::Bounce, place - vec2(0.0, 40.0), Hue::Teal, 14);
                }
                _ => {}
            }
        }
        // Lanterns and the gate count at any height, so that they cannot be jumped over.
        let column = cell_at(self.fox.feet).0;
        for cell in (0..ROWS).map(|row| (column, row)) {
            let tile = self.level.tile(cell);
            if matches!(tile, b'L' | b'G') && floor(cell).x > self.checkpoint.x {
                self.checkpoint = floor(cell);
                let cue = if tile == b'G' { Cue::Win } else { Cue::Lantern };
                self.announce(cue, floor(cell) - vec2(0.0, 90.0), Hue::Gold, 14);
                self.outcome = self.outcome.or((tile == b'G').then_some(Outcome::Won));
            }
        }
    }

    fn walk_beetles(&mut self, seconds: f32) {
        for beetle in &mut self.beetles {
            let (column, row) = cell_at(beetle.feet + vec2(beetle.direction * 28.0, -1.0));
            if b"#^ML".contains(&self.level.tile((column, row)))
                || !self.level.is_rock((column, row + 1))
            {
                beetle.direction = -beetle.direction;
            }
            beetle.feet.x += beetle.direction * BEETLE_SPEED * seconds;
        }
    }

    fn touch_beetles(&mut self) {
        let fox = self.fox.bounds();
        let is_touched = |beetle: &Beetle| fox.intersects(standing(beetle.feet, 44.0, 32.0));
        let Some(index) = self.beetles.iter().position(is_touched) else {
            return;
        };
        if self.fox.velocity.y > 0.0 {
            let beetle = self.beetles.remove(index);
            self.fox.bounce(STOMP_BOUNCE);
            self.announce(Cue::Stomp, beetle.feet - vec2(0.0, 16.0), Hue::Pink, 14);
        } else if self.safe <= 0.0 {
            self.hurt();
        }
    }

    fn collect_embers(&mut self) {
        let reach = self.fox.bounds().inflate(22.0, 22.0);
        while let Some(index) = self.embers.iter().position(|&ember| reach.contains(ember)) {
            let ember = self.embers.remove(index);
            self.score += 1;
            self.announce(Cue::Ember, ember, Hue::Gold, 9);
        }
    }

    fn hurt(&mut self) {
        if self.outcome.is_some() {
            return;
        }
        self.hearts -= 1;
        self.safe = SAFE_SECONDS;
        self.fox.bounce(STOMP_BOUNCE);
        self.announce(Cue::Hurt, self.fox.bounds().center(), Hue::Pink, 20);
        if self.hearts == 0 {
            self.outcome = Some(Outcome::Lost);
        }
    }

    fn announce(&mut self, cue: Cue, position: Vector2, hue: Hue, sparks: usize) {
        self.cues.push(cue);
        self.particles
            .burst(position, hue, sparks, 120.0 + 16.0 * sparks as f32);
    }
}
