//! A stand-in for the browser: it applies changes to a tree, and paints that by nearest texel.

use std::collections::HashMap;

use cna_core::render::{DAffine2, DVec2};
use cna_core::{Color, Pixmap, Rectangle};

use crate::commands::*;

#[derive(Default)]
pub(super) struct Node {
    tag: Option<Tag>,
    parent: NodeId,
    children: Vec<NodeId>,
    hidden: bool,
    transform: DAffine2,
    fade: Option<f64>,
    size: [i32; 2],
    bounds: Rectangle,
    additive: bool,
    color: Color,
    classes: Classes,
    offset: [i32; 2],
    canvas: Option<Pixmap>,
}

#[derive(Default)]
pub(super) struct Page {
    nodes: HashMap<NodeId, Node>,
    pub(super) images: HashMap<ImageId, Pixmap>,
}

impl Page {
    pub(super) fn apply(&mut self, commands: &mut Commands) -> Vec<Change> {
        let picture = |Pixels { start, size }| {
            let [width, height] = size.map(|side| side as u32);
            let pixels = commands.pixels[start..][..(width * height) as usize].to_vec();
            Pixmap::from_colors(width, height, pixels).unwrap()
        };
        for (id, change) in &commands.list {
            match *change {
                Change::DefineImage(ref data) | Change::DefineMask(ref data) => {
                    match *data {
                        ImageData::Canvas(pixels) => self.images.insert(*id, picture(pixels)),
                        _ => self.images.remove(id),
                    };
                }
                Change::Create(tag) => assert!(self.node(*id).tag.replace(tag).is_none()),
                Change::Insert { parent, before } => {
                    self.detach(*id);
                    self.node(*id).parent = parent;
                    let siblings = &mut self.node(parent).children;
                    let place = |before| siblings.iter().position(|&next| next == before).unwrap();
                    siblings.insert(before.map_or(siblings.len(), place), *id);
                }
                Change::Remove => {
                    self.detach(*id);
                    assert_eq!(self.nodes.remove(id).unwrap().children, []);
                }
                Change::Hidden(hidden) => self.node(*id).hidden = hidden,
                Change::Transform(terms) => {
                    self.node(*id).transform = DAffine2::from_cols_array(&terms)
                }
                Change::Scroll(by) => {
                    self.node(*id).transform = DAffine2::from_translation(by.into())
                }
                Change::Opacity(opacity) => self.node(*id).fade = Some(opacity),
                Change::Size(size) => self.node(*id).size = size,
                Change::Bounds(bounds) => self.node(*id).bounds = bounds,
                Change::Additive(additive) => self.node(*id).additive = additive,
                Change::Color(color) => self.node(*id).color = color,
                Change::Classes(classes) => self.node(*id).classes = classes,
                Change::ImageOffset(offset) => self.node(*id).offset = offset,
                Change::Paint(pixels) => self.node(*id).canvas = Some(picture(pixels)),
                Change::RemoveCanvas => self.node(*id).canvas = None,
                Change::Zoom(_) | Change::MaskOffset(_) => {}
            }
        }
        let changes = commands.list.drain(..).map(|(_, change)| change).collect();
        commands.clear();
        changes
    }

    pub(super) fn count(&self, tag: Tag) -> usize {
        self.nodes
            .values()
            .filter(|node| node.tag == Some(tag))
            .count()
    }

    /// In paint order: each shown sprite, its clip element, and its map to the stage.
    pub(super) fn shown(&self) -> Vec<(&Node, &Node, DAffine2)> {
        let children = |parent: Option<&Node>| -> Vec<&Node> {
            let ids = parent.into_iter().flat_map(|parent| &parent.children);
            ids.map(|id| &self.nodes[id])
                .filter(|node| !node.hidden)
                .collect()
        };
        let mut shown = Vec::new();
        for clip in children(self.nodes.get(&STAGE)) {
            let layer = children(Some(clip))[0];
            let corner = DAffine2::from_translation(clip.bounds.position().as_dvec2());
            for sprite in children(Some(layer)) {
                shown.push((sprite, clip, corner * layer.transform * sprite.transform));
            }
        }
        shown
    }

    /// The colours of the stage's pixels, row by row.
    pub(super) fn paint(&self, (width, height): (u32, u32)) -> Vec<[f64; 3]> {
        let rgb = |color: Color| [color.r, color.g, color.b].map(f64::from);
        let mut pixels = vec![rgb(self.nodes[&STAGE].color); (width * height) as usize];
        for (sprite, clip, map) in self.shown() {
            let (area, inverse) = (clip.bounds, map.inverse());
            for (x, y) in
                (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)))
            {
                let at = inverse.transform_point2(DVec2::new(x.into(), y.into()) + 0.5);
                let Some(texel) = self.texel(sprite, at) else {
                    continue;
                };
                let alpha = f64::from(texel.a) / 255.0 * sprite.fade.unwrap_or(1.0);
                let kept = if clip.additive { 1.0 } else { 1.0 - alpha };
                let pixel = &mut pixels[(y * width as i32 + x) as usize];
                for (under, over) in pixel.iter_mut().zip(rgb(texel)) {
                    *under = (over * alpha + *under * kept).min(255.0);
                }
            }
        }
        pixels
    }

    fn texel(&self, sprite: &Node, at: DVec2) -> Option<Color> {
        let size = DVec2::from(sprite.size.map(f64::from));
        if !(at.cmpge(DVec2::ZERO) & at.cmplt(size)).all() {
            return None;
        }
        let mut at = [at.x as u32, at.y as u32];
        if let Some(canvas) = &sprite.canvas {
            return canvas.pixel(at[0], at[1]);
        }
        if sprite.classes.image == 0 {
            return Some(sprite.color);
        }
        let image = &self.images[&sprite.classes.image];
        for (axis, period) in [image.width(), image.height()].into_iter().enumerate() {
            at[axis] += sprite.offset[axis] as u32;
            if sprite.classes.repeats[axis] {
                at[axis] %= period;
            }
        }
        image.pixel(at[0], at[1])
    }

    fn node(&mut self, id: NodeId) -> &mut Node {
        self.nodes.entry(id).or_default()
    }

    fn detach(&mut self, id: NodeId) {
        // Only a new element has the screen for a parent.
        let parent = self.node(id).parent;
        self.node(parent).children.retain(|&child| child != id);
    }
}
