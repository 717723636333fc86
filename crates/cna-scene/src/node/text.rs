use std::cell::Ref;

use cna_core::{RectangleF, SpriteFont, TextLayout};

use super::{Content, Node};
use crate::SceneResult;
use crate::bounds::Bounds;

handle! {
    /// A node that shows a string, with the top-left corner of its first line at (0, 0).
    Text
}

pub(crate) struct Label {
    pub(crate) font: SpriteFont,
    pub(crate) text: String,
    pub(crate) layout: TextLayout,
    /// The measured box, and any ink that leaves it.
    pub(super) area: Bounds,
}

impl Label {
    fn new(font: SpriteFont, text: String, layout: TextLayout) -> SceneResult<Box<Self>> {
        let size = font.measure_text(&text, layout)?;
        let measured = Bounds::from(RectangleF::new(0.0, 0.0, size.x, size.y));
        let area = measured.union(font.ink_bounds(&text, layout)?.into());
        Ok(Box::new(Self {
            font,
            text,
            layout,
            area,
        }))
    }
}

impl Text {
    /// White text; [`set_tint`](Node::set_tint) colours it.
    ///
    /// # Errors
    /// Here and in the setters, if a character has no glyph and the font has no default character.
    pub fn new(font: &SpriteFont, text: impl Into<String>) -> SceneResult<Self> {
        let label = Label::new(font.clone(), text.into(), TextLayout::new())?;
        Ok(Self(Node::new(Content::Text(label))))
    }

    /// The string.
    pub fn text(&self) -> String {
        self.label().text.clone()
    }

    /// Shows another string.
    pub fn set_text(&self, text: impl Into<String>) -> SceneResult {
        let text = text.into();
        if text == self.label().text {
            return Ok(());
        }
        self.replace(self.font(), text, self.layout())
    }

    /// The font.
    pub fn font(&self) -> SpriteFont {
        self.label().font.clone()
    }

    /// Sets the font.
    pub fn set_font(&self, font: &SpriteFont) -> SceneResult {
        self.replace(font.clone(), self.text(), self.layout())
    }

    /// How it is wrapped and aligned.
    pub fn layout(&self) -> TextLayout {
        self.label().layout
    }

    /// Sets how it is wrapped and aligned.
    pub fn set_layout(&self, layout: TextLayout) -> SceneResult {
        if layout == self.layout() {
            return Ok(());
        }
        self.replace(self.font(), self.text(), layout)
    }

    fn label(&self) -> Ref<'_, Label> {
        Ref::map(self.state(), |state| match &state.content {
            Content::Text(label) => &**label,
            _ => unreachable!("a node never changes its kind"),
        })
    }

    fn replace(&self, font: SpriteFont, text: String, layout: TextLayout) -> SceneResult {
        let label = Label::new(font, text, layout)?;
        self.change_picture(|state| state.content = Content::Text(label));
        Ok(())
    }
}
