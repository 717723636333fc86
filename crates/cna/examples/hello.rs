//! One sprite, on the desktop and on the web.
use cna::*;
struct Hello(Texture2D);
impl Game for Hello {
    fn draw(&mut self, context: &mut Context) -> GameResult {
        context.device().clear(Color::CORNFLOWER_BLUE)?;
        SpriteBatch::begin(context.device()).draw(&self.0, (391.0, 228.0));
        Ok(())
    }
}
fn main() -> GameResult {
    let bunny = Texture2D::from_bytes(include_bytes!("art/bunny.png"));
    run(Settings::new("Hello"), |_| Ok(Hello(bunny?)))
}
