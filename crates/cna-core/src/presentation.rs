use crate::{MAX_TEXTURE_SIZE, RectangleF, Vector2, vec2};

/// How the game's picture is fitted into a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PresentationMode {
    /// As large as fits, with bars where the shapes differ.
    #[default]
    Letterbox,
    /// Fills the window, which crops the excess.
    Overscan,
    /// Fills the window, changing the picture's shape.
    Stretch,
    /// The back buffer has the window's size in device pixels.
    NativeBackBuffer,
    /// The height stays as asked, and the width follows the window's shape.
    FixedHeightDynamicWidth,
    /// The largest whole multiple that fits, unfiltered, for pixel art. In a window smaller than
    /// the picture it letterboxes.
    IntegerScale,
}

impl PresentationMode {
    /// Every mode.
    pub const ALL: [Self; 6] = [
        Self::Letterbox,
        Self::Overscan,
        Self::Stretch,
        Self::NativeBackBuffer,
        Self::FixedHeightDynamicWidth,
        Self::IntegerScale,
    ];
}

/// The back buffer's size and its place in one window. Window units are device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Presentation {
    mode: PresentationMode,
    logical_size: (u32, u32),
    picture: RectangleF,
}

impl Presentation {
    /// The logical size of a game that asks for none.
    pub const DEFAULT_SIZE: (u32, u32) = (800, 480);

    /// Fits the size that a game asked for into a window. `None` if either has no area, as a
    /// minimised window has not.
    pub fn new(mode: PresentationMode, requested: (u32, u32), window: (u32, u32)) -> Option<Self> {
        if [requested.0, requested.1, window.0, window.1].contains(&0) {
            return None;
        }
        let room = to_vector(window);
        let allowed = |side: u32| side.clamp(1, MAX_TEXTURE_SIZE);
        let logical_size = match mode {
            PresentationMode::NativeBackBuffer => (allowed(window.0), allowed(window.1)),
            PresentationMode::FixedHeightDynamicWidth => {
                let width = f64::from(window.0) * f64::from(requested.1) / f64::from(window.1);
                (allowed((width + 0.5) as u32), requested.1)
            }
            _ => requested,
        };
        let logical = to_vector(logical_size);
        let scales = room / logical;
        let centred =
            |size: Vector2| RectangleF::from_corners((room - size) / 2.0, (room + size) / 2.0);
        // Multiplying before dividing makes the side that fits exactly the window's.
        let fitted = |by_width: bool| {
            if by_width {
                logical * room.x / logical.x
            } else {
                logical * room.y / logical.y
            }
        };
        let picture = match mode {
            PresentationMode::IntegerScale if scales.min_element() >= 1.0 => {
                let size = logical * scales.min_element().floor();
                let corner = ((room - size) / 2.0).floor();
                RectangleF::from_corners(corner, corner + size)
            }
            PresentationMode::Letterbox | PresentationMode::IntegerScale => {
                centred(fitted(scales.x < scales.y))
            }
            PresentationMode::Overscan => centred(fitted(scales.x > scales.y)),
            PresentationMode::Stretch
            | PresentationMode::NativeBackBuffer
            | PresentationMode::FixedHeightDynamicWidth => centred(room),
        };
        Some(Self {
            mode,
            logical_size,
            picture,
        })
    }

    /// The mode that it was made with.
    pub fn mode(&self) -> PresentationMode {
        self.mode
    }

    /// The size of the back buffer.
    pub fn logical_size(&self) -> (u32, u32) {
        self.logical_size
    }

    /// Where the back buffer is shown. Under Overscan it leaves the window.
    pub fn picture(&self) -> RectangleF {
        self.picture
    }

    /// Whether the picture is scaled with Point and not Linear.
    pub fn is_pixelated(&self) -> bool {
        self.mode == PresentationMode::IntegerScale
    }

    /// The logical position under a window position, or `None` in a bar.
    pub fn window_to_logical(&self, point: impl Into<Vector2>) -> Option<Vector2> {
        let point = point.into();
        self.picture
            .contains(point)
            .then(|| self.window_to_logical_unbounded(point))
    }

    /// The logical position under a window position, even outside the picture, as a drag needs.
    pub fn window_to_logical_unbounded(&self, point: impl Into<Vector2>) -> Vector2 {
        (point.into() - self.picture.position()) * to_vector(self.logical_size)
            / self.picture.size()
    }

    /// Where a logical position is shown in the window.
    pub fn logical_to_window(&self, point: impl Into<Vector2>) -> Vector2 {
        self.picture.position() + point.into() * self.picture.size() / to_vector(self.logical_size)
    }
}

fn to_vector((width, height): (u32, u32)) -> Vector2 {
    vec2(width as f32, height as f32)
}
