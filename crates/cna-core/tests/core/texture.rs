use cna_core::{Color, Error, Rectangle, Texture2D};

fn numbered() -> Texture2D {
    let colors: Vec<_> = (0..12).map(|number| Color::new(number, 0, 0, 0)).collect();
    Texture2D::from_colors(4, 3, colors).unwrap()
}

fn reds(colors: &[Color]) -> Vec<u8> {
    colors.iter().map(|color| color.r).collect()
}

#[test]
fn a_rectangle_is_read_and_written_row_by_row() {
    let texture = numbered();
    texture
        .set_data(Some(Rectangle::new(3, 1, 1, 2)), &[Color::RED; 2])
        .unwrap();
    let mut colors = [Color::BLACK; 4];
    texture
        .get_data(Some(Rectangle::new(2, 0, 2, 2)), &mut colors)
        .unwrap();
    assert_eq!(reds(&colors), [2, 3, 6, 255]);
}

#[test]
fn the_last_row_needs_no_padding() {
    let texture = Texture2D::from_pixels(1, 2, &[1, 2, 3, 4, 0, 5, 6, 7, 8], 5).unwrap();
    assert_eq!(texture.to_pixmap().bytes(), [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn clones_see_a_change_from_another_thread_and_snapshots_do_not() {
    let texture = numbered();
    let (alias, snapshot) = (texture.clone(), texture.snapshot());
    std::thread::spawn(move || alias.set_data(None, &[Color::RED; 12]))
        .join()
        .unwrap()
        .unwrap();
    assert_eq!(texture.to_pixmap().pixels(), [Color::RED; 12]);
    assert_eq!(snapshot.pixmap(), &numbered().to_pixmap());
    assert!(texture.version() > snapshot.version());
    assert_ne!(texture.id(), numbered().id());
    drop(texture);
    assert!(snapshot.owner().upgrade().is_none());
}

#[test]
fn errors_are_typed_and_change_nothing() {
    let texture = numbered();
    assert!(matches!(
        Texture2D::new(16_385, 0),
        Err(Error::InvalidSize {
            width: 16_385,
            height: 0
        })
    ));
    assert!(matches!(
        Texture2D::from_pixels(2, 2, &[0; 16], usize::MAX),
        Err(Error::BufferLength { actual: 16, .. })
    ));
    assert!(matches!(
        texture.set_data(None, &[Color::RED; 13]),
        Err(Error::BufferLength {
            needed: 12,
            actual: 13,
            ..
        })
    ));
    assert!(matches!(
        texture.set_data(Some(Rectangle::new(3, 0, 2, 1)), &[Color::RED; 2]),
        Err(Error::RectangleOutOfRange {
            width: 4,
            height: 3,
            ..
        })
    ));
    assert_eq!(texture.to_pixmap(), numbered().to_pixmap());
}
