//! Shows one sprite from a PNG file, through the whole game loop.

#[cfg(feature = "canvas")]
use cna_canvas::*;
#[cfg(not(feature = "canvas"))]
use cna_htmldom::*;

struct Hello(Texture2D);

impl Game for Hello {
    fn draw(&mut self, context: &mut Context) -> GameResult {
        context.device().clear(Color::BLACK)?;
        SpriteBatch::begin(context.device()).draw(&self.0, (0.0, 0.0));
        Ok(())
    }
}

fn main() -> GameResult {
    run(Settings::new("One crate").size(64, 64), |_| {
        let file = include_bytes!("../../../../crates/cna/examples/art/bunny.png");
        Ok(Hello(Texture2D::from_bytes(file)?))
    })
}
