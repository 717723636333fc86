/// Where each line sits in its block of text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TextAlign {
    /// Against the left edge.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// Against the right edge.
    Right,
}

/// How text is broken into lines and placed. The default is XNA's: no wrap, left, no snapping.
///
/// ```
/// # use cna_core::{TextAlign, TextLayout};
/// let caption = TextLayout::new().wrap(300.0).align(TextAlign::Center).snap();
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct TextLayout {
    pub(crate) wrap: Option<f32>,
    pub(crate) align: TextAlign,
    pub(crate) snap: bool,
}

impl TextLayout {
    /// XNA's layout.
    pub fn new() -> Self {
        Self::default()
    }

    /// Breaks lines that would pass `width`, in the font's own pixels, where Unicode allows it. A
    /// word wider than that is broken between characters.
    pub fn wrap(self, width: f32) -> Self {
        Self {
            wrap: width.is_finite().then_some(width),
            ..self
        }
    }

    /// Aligns each line within the wrap width, or without one within the widest line.
    pub fn align(self, align: TextAlign) -> Self {
        Self { align, ..self }
    }

    /// Moves the text to the nearest whole pixel of the target, so that it stays sharp.
    pub fn snap(self) -> Self {
        Self { snap: true, ..self }
    }
}
