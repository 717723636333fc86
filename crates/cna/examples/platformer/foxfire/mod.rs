//! The game's screens, and the way from one to the next.

mod art;
mod controls;
mod fox;
mod hud;
mod level;
mod maths;
mod particles;
mod view;
pub(crate) mod world;

use cna::{Context, Game, GameResult, Key, Settings, Vector2, vec2};

use art::Art;
use controls::{Action, Controls};
use hud::Hud;
use world::World;

const SCREEN: Vector2 = vec2(1280.0, 720.0);
/// How long the end of a run is shown before a key can leave it.
const ENDING_SECONDS: f32 = 1.0;

/// Something that has a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Jump,
    Ember,
    Stomp,
    Bounce,
    Hurt,
    Lantern,
    Win,
}

/// Sound and saves, which cna leaves to other crates. `extras.rs` has them, and `()` does without.
pub(crate) trait Extras {
    fn play(&mut self, _cue: Cue) {}

    fn load_best(&mut self) -> u32 {
        0
    }

    fn save_best(&mut self, _score: u32) {}
}

impl Extras for () {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Screen {
    /// The logo, over a fox that plays by itself.
    Title,
    Playing,
    Ended {
        seconds: f32,
    },
}

pub(crate) struct Foxfire<E> {
    pub(crate) screen: Screen,
    pub(crate) world: World,
    art: Art,
    hud: Hud,
    controls: Controls,
    demo_controls: Controls,
    best: u32,
    extras: E,
}

impl Foxfire<()> {
    pub(crate) fn settings() -> Settings {
        Settings::new("Foxfire")
            .size(SCREEN.x as u32, SCREEN.y as u32)
            .cursor_visible(true)
    }
}

impl<E: Extras> Foxfire<E> {
    pub(crate) fn new(mut extras: E) -> GameResult<Self> {
        let world = World::new();
        Ok(Self {
            screen: Screen::Title,
            art: Art::paint(&world.level)?,
            hud: Hud::new(world.embers.len())?,
            world,
            controls: Controls::default(),
            demo_controls: Controls::default(),
            best: extras.load_best(),
            extras,
        })
    }

    fn begin(&mut self, screen: Screen) {
        (self.screen, self.world) = (screen, World::new());
    }

    fn play_demo(&mut self, seconds: f32) {
        let jumps = self.world.level.demo_jumps_at(self.world.fox.feet);
        let held = [Some(Action::Right), jumps.then_some(Action::Jump)];
        self.demo_controls = self.demo_controls.followed_by(held.into_iter().flatten());
        if self.world.outcome.is_some() {
            self.begin(Screen::Title);
        }
        self.world.update(&self.demo_controls, seconds);
    }

    fn play(&mut self, seconds: f32) {
        self.world.update(&self.controls, seconds);
        for &cue in &self.world.cues {
            self.extras.play(cue);
        }
        if self.world.outcome.is_some() {
            self.screen = Screen::Ended { seconds: 0.0 };
            if self.world.score > self.best {
                self.best = self.world.score;
                self.extras.save_best(self.best);
            }
        }
    }
}

impl<E: Extras> Game for Foxfire<E> {
    fn update(&mut self, context: &mut Context) -> GameResult {
        let step = context.time().elapsed_seconds();
        let keyboard = context.input().keyboard;
        self.controls = self.controls.followed_by(controls::held(context.input()));
        let confirms = self.controls.just_pressed(Action::Jump);
        if keyboard.just_pressed(Key::F) {
            context.set_fullscreen(!context.is_fullscreen());
        }
        match self.screen {
            Screen::Title if confirms => self.begin(Screen::Playing),
            Screen::Title => self.play_demo(step),
            _ if keyboard.just_pressed(Key::Escape) => self.begin(Screen::Title),
            Screen::Playing if context.is_active() => self.play(step),
            Screen::Playing => {}
            Screen::Ended { seconds } if confirms && seconds > ENDING_SECONDS => {
                self.begin(Screen::Playing);
            }
            Screen::Ended { seconds } => {
                self.screen = Screen::Ended {
                    seconds: seconds + step,
                };
                self.world.update(&self.controls, step);
            }
        }
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        view::draw(context.device(), &self.art, &self.world)?;
        Ok(self
            .hud
            .draw(context, &self.art, &self.world, self.screen, self.best)?)
    }
}
