use cna_scene::{
    BlurFilter, ColorFilter, Container, Filter, FilterImage, Graphics, MAX_NESTING, Mask, Node,
    Path, SceneError, SceneResult, View,
};
use cna_software::{Color, RectangleF, RenderTarget2D, RenderTargetUsage};

use crate::{Screen, block, group, texel};

#[test]
fn cycles_are_refused_when_they_are_set() {
    let [a, b, c] = [0; 3].map(|_| Container::new());
    assert!(matches!(a.set_mask(&a), Err(SceneError::MaskCycle)));
    assert!(matches!(a.add_child(&a), Err(SceneError::ChildCycle)));
    a.add_child(&b).unwrap();
    b.set_mask(&c).unwrap();
    assert!(matches!(b.add_child(&a), Err(SceneError::ChildCycle)));
    assert!(matches!(b.set_mask(&a), Err(SceneError::MaskCycle)));
    assert!(matches!(c.set_mask(&a), Err(SceneError::MaskCycle)));
    assert!(matches!(c.add_child(&a), Err(SceneError::ChildCycle)));
    assert_eq!(
        (b.mask(), b.parent(), c.mask()),
        ((&c).into(), Some(a.clone()), Mask::None)
    );
    // A child or a sibling may be a mask.
    a.add_child(&c).unwrap();
    a.set_mask(&c).unwrap();
}

/// Each level has a filter and a cache, and holds the next as a child or as its mask.
fn deepest_tree() -> (Node, Node) {
    let leaf = Node::from(block([0.0, 0.0, 4.0, 4.0], Color::WHITE));
    let mut top = leaf.clone();
    for level in 1..MAX_NESTING {
        let above = Node::from(block([0.0, 0.0, 4.0, 4.0], Color::WHITE));
        top = if level % 3 == 0 {
            above.set_mask(&top).unwrap();
            above
        } else {
            group(&[&top]).into()
        };
        top.add_filter(ColorFilter::default()).unwrap();
        top.set_cache_as_bitmap(level % 2 == 0);
    }
    (top, leaf)
}

#[test]
fn the_deepest_tree_needs_no_call_stack() {
    let test = || {
        let (top, leaf) = deepest_tree();
        let too_deep = |result| matches!(result, Err(SceneError::TooDeep(1025)));
        assert!(too_deep(Container::new().add_child(&top)));
        assert!(too_deep(leaf.set_mask(&Container::new())));
        let mut screen = Screen::new();
        screen.show(&top);
        assert_eq!(screen.pixel(1, 1), Color::WHITE);
        assert!(top.hit_test((1.0, 1.0)).is_some());
        leaf.set_visible(false);
        screen.show(&top);
        assert_eq!(
            (screen.pixel(1, 1), top.hit_test((1.0, 1.0))),
            (Color::TRANSPARENT, None)
        );

        let chain = (1..MAX_NESTING).fold(Container::new(), |below, _| group(&[&below]));
        assert!(chain.bounds().is_empty());
        drop((top, chain));
        assert_eq!(leaf.parent(), None);
    };
    let thread = std::thread::Builder::new().stack_size(64 << 10).spawn(test);
    thread.unwrap().join().unwrap();
}

#[test]
fn bad_numbers_are_errors_and_change_nothing() {
    let node = Graphics::new();
    node.add_filter(BlurFilter::new(3.0)).unwrap();
    for radius in [-1.0, f32::NAN, f32::INFINITY] {
        let blur = BlurFilter::new(radius);
        let message = node.set_filter(0, blur).unwrap_err().to_string();
        assert!(message.contains("radius") && message.contains(&radius.to_string()));
        assert!(node.add_filter(blur).is_err() && blur.apply_to(&texel(Color::RED)).is_err());
        assert!(
            node.stroke(&Path::circle((0.0, 0.0), 1.0), radius, Color::RED)
                .is_err()
        );
    }
    assert!(node.add_filter(ColorFilter::levels(0.5, 0.5)).is_err());
    assert!(node.remove_filter(1).is_err());
    assert!(
        node.fill(&Path::circle((0.0, 0.0), f32::NAN), Color::RED)
            .is_err()
    );
    assert!(
        node.set_mask(RectangleF::new(0.0, f32::NAN, 1.0, 1.0))
            .is_err()
    );
    assert_eq!(
        (node.filter_count(), node.filter(0)),
        (1, Some(BlurFilter::new(3.0)))
    );
    assert!(node.bounds().is_empty());
    let flat = View::new((0.0, 0.0), (0.0, 5.0));
    assert!(Screen::new().compositor.set_view(flat).is_err());
}

#[test]
fn a_huge_node_or_radius_takes_bounded_memory() {
    let mut screen = Screen::new();
    let half_plane = Graphics::new();
    half_plane
        .fill(&Path::rectangle([32.0, -1e7, 1e7, 2e7]), Color::WHITE)
        .unwrap();
    half_plane.add_filter(BlurFilter::new(8.0)).unwrap();
    assert!(screen.show(&half_plane).pool_bytes < 1 << 20);
    assert_eq!([screen.pixel(0, 0).a, screen.pixel(63, 0).a], [0, 255]);
    for radius in [5e3, 1e6] {
        half_plane.set_filter(0, BlurFilter::new(radius)).unwrap();
        assert!(screen.show(&half_plane).pool_bytes < 160 << 20);
        assert!(
            screen.pixel(32, 32).a.abs_diff(128) <= 3,
            "{:?}",
            screen.pixel(32, 32)
        );
    }
    let dot = block([0.0, 0.0, 9.0, 9.0], Color::WHITE);
    dot.add_filter(BlurFilter::new(f32::MAX)).unwrap();
    let mut screen = Screen::new();
    assert!(screen.show(&dot).pool_bytes < 1 << 20);
    assert_eq!(screen.pixel(4, 4), Color::TRANSPARENT);
}

struct Failing;

impl Filter for Failing {
    fn apply(&self, _: &mut FilterImage<'_>) -> SceneResult {
        Err(SceneError::Custom("out of ink".into()))
    }
}

#[test]
fn a_failed_draw_leaves_the_device_as_it_was() {
    let (good, bad) = (
        block([0.0, 0.0, 9.0, 9.0], Color::RED),
        block([4.0; 4], Color::BLUE),
    );
    bad.add_filter(Failing).unwrap();
    let stage = group(&[&good, &bad]);
    stage
        .set_mask(RectangleF::new(0.0, 0.0, 20.0, 20.0))
        .unwrap();
    let mut screen = Screen::new();
    let target = RenderTarget2D::with_usage(32, 32, RenderTargetUsage::DiscardContents).unwrap();
    screen.device.set_render_target(Some(&target));
    assert_eq!(
        screen.compositor.draw(&stage).unwrap_err().to_string(),
        "out of ink"
    );
    assert_eq!(screen.device.render_target().as_ref(), Some(&target));
    assert_eq!(screen.device.scissor_rectangle(), target.bounds());
    assert!(!screen.device.scissor_test());

    bad.set_filter(0, ColorFilter::default()).unwrap();
    screen.compositor.draw(&bad).unwrap();
    let pixels = target.to_pixmap();
    assert_eq!(
        [pixels.pixel(1, 1), pixels.pixel(5, 5)],
        [Some(Color::RED), Some(Color::BLUE)]
    );
}
