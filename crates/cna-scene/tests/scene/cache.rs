use cna_scene::{BlurFilter, ColorFilter, Container, Graphics, Mask, Path, Sprite, View};
use cna_software::{BlendState, Color, Rectangle, Texture2D};

use crate::{Screen, block, group, largest_difference, texel};

/// A subtree with something of everything that a cache depends on.
struct Parts {
    root: Container,
    inner: Container,
    leaf: Sprite,
    path: Graphics,
    stencil: Texture2D,
    outside_mask: Sprite,
}

impl Parts {
    fn new(cached: bool) -> Self {
        let leaf = block([10.0, 10.0, 20.0, 20.0], Color::RED);
        let (path, stencil) = (Graphics::new(), texel(Color::WHITE));
        path.fill(&Path::circle((36.0, 36.0), 9.0), Color::LIME)
            .unwrap();
        path.set_mask(&stencil).unwrap();
        let inner = group(&[&leaf, &path]);
        let root = group(&[&group(&[&inner])]);
        root.add_filter(BlurFilter::new(2.0)).unwrap();
        root.set_cache_as_bitmap(cached);
        inner.set_cache_as_bitmap(cached);
        let outside_mask = block([0.0, 0.0, 24.0, 24.0], Color::WHITE);
        Self {
            root,
            inner,
            leaf,
            path,
            stencil,
            outside_mask,
        }
    }
}

/// Each change, and how many of the two caches it rebuilds.
type Change = (&'static str, u64, fn(&Parts));

const CHANGES: &[Change] = &[
    ("nothing yet", 2, |_| {}),
    ("nothing", 0, |_| {}),
    ("move", 0, |it| it.root.set_position((5.0, -3.0))),
    ("move half out of view", 0, |it| {
        it.root.set_position((-20.0, 0.0))
    }),
    ("move back", 0, |it| it.root.set_position((0.0, 0.0))),
    ("same values", 0, |it| {
        it.leaf.set_position(it.leaf.position())
    }),
    ("own mask", 0, |it| {
        it.root.set_mask(&it.outside_mask).unwrap()
    }),
    ("own mask moves", 0, |it| {
        it.outside_mask.set_position((3.0, 3.0))
    }),
    ("no mask", 0, |it| it.root.set_mask(Mask::None).unwrap()),
    ("move inner", 1, |it| it.inner.set_position((1.0, 2.0))),
    ("move leaf", 2, |it| it.leaf.set_position((8.0, 8.0))),
    ("tint leaf", 2, |it| it.leaf.set_tint(Color::GRAY)),
    ("texels", 2, |it| {
        it.leaf.texture().set_data(None, &[Color::BLUE]).unwrap()
    }),
    ("mask texels", 2, |it| {
        it.stencil.set_data(None, &[Color::WHITE * 0.5]).unwrap()
    }),
    ("path", 2, |it| {
        it.path
            .fill(&Path::circle((30.0, 30.0), 5.0), Color::RED)
            .unwrap()
    }),
    ("order", 2, |it| it.inner.add_child(&it.leaf).unwrap()),
    ("radius", 1, |it| {
        it.root.set_filter(0, BlurFilter::new(4.0)).unwrap()
    }),
    ("leaf filter", 2, |it| {
        it.leaf.add_filter(ColorFilter::saturation(0.5)).unwrap()
    }),
    ("mask outside", 2, |it| {
        it.leaf.set_mask(&it.outside_mask).unwrap()
    }),
    ("it moves", 2, |it| {
        it.outside_mask.set_position((-4.0, 0.0))
    }),
    ("it fades", 2, |it| {
        it.outside_mask.set_tint(Color::WHITE * 0.5)
    }),
    ("move under it", 2, |it| it.root.set_position((2.0, 0.0))),
    ("it comes inside", 2, |it| {
        it.inner.add_child(&it.outside_mask).unwrap()
    }),
    ("move with it", 0, |it| it.root.set_position((4.0, 1.0))),
    ("world rectangle", 2, |it| {
        it.leaf.set_mask(Rectangle::new(0, 0, 22, 64)).unwrap()
    }),
    ("move under that", 2, |it| it.root.set_position((0.0, 0.0))),
    ("hide", 2, |it| it.leaf.set_visible(false)),
    ("blend", 0, |it| it.root.set_blend(BlendState::ADDITIVE)),
    ("scale", 2, |it| it.root.set_scale(1.25)),
    ("invalidate", 1, |it| it.root.invalidate_cache()),
];

#[test]
fn a_cache_is_rebuilt_exactly_when_its_picture_changes() {
    let (cached, plain) = (Parts::new(true), Parts::new(false));
    let (mut screen, mut reference) = (Screen::new(), Screen::new());
    for &(name, builds, change) in CHANGES {
        change(&cached);
        change(&plain);
        assert_eq!(screen.show(&cached.root).cache_builds, builds, "{name}");
        reference.show(&plain.root);
        assert!(
            largest_difference(&screen.picture(), &reference.picture()) <= 2,
            "{name}"
        );
    }
}

#[test]
fn a_cache_between_pixels_moves_as_a_sprite_does() {
    let node = block([8.0, 8.0, 4.0, 4.0], Color::WHITE);
    node.set_cache_as_bitmap(true);
    let mut screen = Screen::new();
    screen.show(&node);
    node.set_position((8.25, 8.0));
    assert_eq!(screen.show(&node).cache_builds, 0);
    for (x, alpha) in [(7, 0), (8, 191), (9, 255), (12, 64), (13, 0)] {
        assert!(screen.pixel(x, 9).a.abs_diff(alpha) <= 1, "at {x}");
    }
}

#[test]
fn a_huge_cached_node_keeps_only_the_part_near_the_view() {
    let marker = block([50_000.0, 0.0, 8.0, 8.0], Color::RED);
    let map = group(&[&block([-1e5, -1e5, 2e5, 2e5], Color::BLUE), &marker]);
    map.set_cache_as_bitmap(true);
    let mut screen = Screen::new();
    for (x, builds, color) in [
        (0.0, 1, Color::BLUE),
        (100.0, 0, Color::BLUE),
        (5e4, 1, Color::RED),
    ] {
        screen
            .compositor
            .set_view(View::of([x, 0.0, 64.0, 64.0]))
            .unwrap();
        assert_eq!(
            (screen.show(&map).cache_builds, screen.pixel(0, 0)),
            (builds, color)
        );
    }
}

#[test]
fn a_steady_frame_allocates_no_target_and_an_idle_pool_drains() {
    let parts = Parts::new(false);
    parts.leaf.set_mask(&parts.outside_mask).unwrap();
    parts.inner.set_cache_as_bitmap(true);
    let mut screen = Screen::new();
    let mut frame = |index: u32| {
        parts
            .leaf
            .set_rotation(index as f32 * std::f32::consts::TAU / 20.0);
        screen.show(&parts.root).targets_allocated
    };
    assert!((0..20).map(&mut frame).sum::<u64>() > 0);
    assert_eq!((0..20).map(&mut frame).sum::<u64>(), 0);

    let nothing = Container::new();
    for _ in 0..130 {
        screen.device.present().unwrap();
        screen.compositor.draw(&nothing).unwrap();
    }
    assert_eq!(screen.compositor.stats().pool_bytes, 0);
}

#[test]
fn past_the_limit_the_bitmaps_that_showed_longest_ago_go() {
    // Each takes 25 MB, so two fit.
    let nodes = [0; 3].map(|_| block([0.0, 0.0, 2500.0, 2500.0], Color::RED));
    for node in &nodes {
        node.set_cache_as_bitmap(true);
    }
    let mut screen = Screen::new();
    let builds = [0, 1, 0, 2, 2, 0, 1].map(|index| screen.show(&nodes[index]).cache_builds);
    assert_eq!(builds, [1, 1, 0, 1, 0, 0, 1]);
}
