//! What does not depend on the renderer. The pictures on all five are in the conformance suite.

mod cache;
mod kernels;
mod limits;
mod nodes;

use cna_scene::{Compositor, Node, SceneStats, Sprite};
use cna_software::{Color, GraphicsDevice, Pixmap, SoftwareRenderer, Texture2D};

/// A 64x64 screen.
struct Screen {
    device: GraphicsDevice,
    compositor: Compositor,
}

impl Screen {
    fn new() -> Self {
        let device = GraphicsDevice::new(SoftwareRenderer::new(), 64, 64).unwrap();
        let compositor = Compositor::new(&device);
        Self { device, compositor }
    }

    /// Draws one frame on transparent black, and returns what that took.
    fn show(&mut self, node: &Node) -> SceneStats {
        self.device.clear(Color::TRANSPARENT).unwrap();
        self.device.reset_stats();
        self.compositor.reset_stats();
        self.compositor.draw(node).unwrap();
        self.device.present().unwrap();
        self.compositor.stats()
    }

    fn picture(&self) -> Pixmap {
        self.device.read_back_buffer().unwrap()
    }

    fn pixel(&self, x: u32, y: u32) -> Color {
        self.picture().pixel(x, y).unwrap()
    }
}

fn texel(color: Color) -> Texture2D {
    Texture2D::from_colors(1, 1, [color]).unwrap()
}

/// One texel stretched over a rectangle.
fn block([x, y, width, height]: [f32; 4], color: Color) -> Sprite {
    let sprite = Sprite::new(&texel(color));
    sprite.set_position((x, y));
    sprite.set_scale_xy((width, height));
    sprite
}

fn group(children: &[&Node]) -> cna_scene::Container {
    let container = cna_scene::Container::new();
    for child in children {
        container.add_child(child).unwrap();
    }
    container
}

fn largest_difference(first: &Pixmap, second: &Pixmap) -> u8 {
    let pairs = first.bytes().iter().zip(second.bytes());
    pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}
