use crate::{Context, GameResult};

/// A game. Only [`draw`](Self::draw) is required. An error from any method ends the run.
///
/// The function that makes the game stands for XNA's `Initialize` and `LoadContent`, and `Drop` for
/// `UnloadContent`.
pub trait Game {
    /// Moves the game on by [`Context::time`], under [`Context::input`].
    fn update(&mut self, _context: &mut Context) -> GameResult {
        Ok(())
    }

    /// Draws a frame on [`Context::device`]. The loop presents it.
    fn draw(&mut self, context: &mut Context) -> GameResult;

    /// The game has got the keyboard focus back.
    fn activated(&mut self, _context: &mut Context) -> GameResult {
        Ok(())
    }

    /// The game has lost the keyboard focus. It keeps running.
    fn deactivated(&mut self, _context: &mut Context) -> GameResult {
        Ok(())
    }

    /// The window has a new size, and in some presentation modes so has the back buffer.
    fn resized(&mut self, _context: &mut Context) -> GameResult {
        Ok(())
    }

    /// The window was closed, or the game called [`Context::exit`].
    fn exiting(&mut self, _context: &mut Context) -> GameResult {
        Ok(())
    }
}
