//! Foxfire, a small platformer. The arrow keys run and Space jumps; a pad or a touch screen works too.

mod foxfire;

use foxfire::Foxfire;

fn main() -> cna::GameResult {
    cna::run(Foxfire::settings(), |_| Foxfire::new(()))
}
