use cna_core::{Matrix, Texture2D, Vector2};

use super::{Content, Node};
use crate::Mask;
use crate::bounds::Bounds;

/// A node to look at, and the matrix that takes it to the world.
type Candidate = (Node, Matrix);

impl Node {
    /// The topmost sprite, text or graphics at a world point, among this node and its descendants.
    ///
    /// Sprites and text are hit anywhere in their rectangles, and graphics on their paths. What is
    /// hidden or masked away is not hit, and filters play no part.
    pub fn hit_test(&self, point: impl Into<Vector2>) -> Option<Self> {
        let point = point.into();
        let mut pending = vec![self.as_candidate()];
        // Nodes that wait for their mask to be hit, each with the length of `pending` before it.
        let mut gated: Vec<(Candidate, usize)> = Vec::new();
        while let Some(mut candidate) = pending.pop() {
            while gated.pop_if(|gate| gate.1 > pending.len()).is_some() {}
            let Some(local) = candidate.0.reached_by(point, candidate.1) else {
                continue;
            };
            if let Mask::Node(mask) = candidate.0.mask() {
                gated.push((candidate, pending.len()));
                pending.push(mask.as_candidate());
                continue;
            }
            let mut local = Some(local);
            while local.is_some_and(|local| candidate.0.own_content_contains(local)) {
                let Some((masked, length)) = gated.pop() else {
                    return Some(candidate.0);
                };
                pending.truncate(length);
                local = masked.0.reached_by(point, masked.1);
                candidate = masked;
            }
            let (node, to_world) = candidate;
            let state = node.state();
            let children = state.children().iter();
            pending.extend(children.map(|child| (child.clone(), child.local_matrix() * to_world)));
        }
        None
    }

    fn as_candidate(&self) -> Candidate {
        self.refresh();
        (self.clone(), self.world_matrix())
    }

    /// The point in the node's own space, unless all but a node mask already rules it out.
    fn reached_by(&self, point: Vector2, to_world: Matrix) -> Option<Vector2> {
        let state = self.state();
        let local = to_world.inverse()?.transform_point(point);
        let reached = state.visible
            && state.area.contains(local)
            && match state.mask() {
                Mask::Rectangle(area) => area.contains(point),
                Mask::Texture(texture) => shows_through(texture, state.area, local),
                Mask::None | Mask::Node(_) => true,
            };
        reached.then_some(local)
    }

    fn own_content_contains(&self, local: Vector2) -> bool {
        match &self.state().content {
            Content::Sprite(_) | Content::Text(_) => true,
            Content::Graphics(drawing) => drawing.shapes.iter().any(|shape| shape.contains(local)),
            Content::Container(_) => false,
        }
    }
}

fn shows_through(mask: &Texture2D, area: Bounds, local: Vector2) -> bool {
    let texel = (local - area.min) / (area.max - area.min) * mask.size();
    let color = mask
        .snapshot()
        .pixmap()
        .pixel(texel.x as u32, texel.y as u32);
    color.is_some_and(|color| color.a > 0)
}
