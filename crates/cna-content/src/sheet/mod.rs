//! Sprite sheets and frame animation.

mod animation;
#[cfg(feature = "sheet")]
pub(crate) mod json;

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use cna_core::{Error, Rectangle, Result, SpriteFrame, Texture2D};

use crate::format::Format;
pub use animation::Animation;

const SHEET: Format = Format("sprite sheet");

/// How long a frame lasts if its file does not say.
const DEFAULT_DURATION: Duration = Duration::from_millis(100);

/// Named frames in an atlas, and the animations made of them. Clones share them.
#[derive(Clone, Debug)]
pub struct SpriteSheet(Arc<Contents>);

#[derive(Debug, Default)]
struct Contents {
    frames: Vec<SpriteFrame>,
    /// One for each frame.
    durations: Vec<Duration>,
    indices: HashMap<String, usize>,
    sequences: BTreeMap<String, Sequence>,
}

/// An animation as a file gives it.
#[derive(Debug)]
enum Sequence {
    /// An Aseprite tag.
    Tag {
        frames: RangeInclusive<usize>,
        reversed: bool,
        bounces: bool,
        passes: Option<u32>,
    },
    /// TexturePacker's list of frames.
    List(Vec<usize>),
}

impl SpriteSheet {
    /// Cuts a texture into cells of one size, row by row. Their names are their numbers, from "0".
    ///
    /// # Errors
    /// If a cell is empty or larger than the texture.
    pub fn grid(texture: &Texture2D, cell_width: u32, cell_height: u32) -> Result<Self> {
        let (width, height) = (texture.width(), texture.height());
        let cell = Rectangle::new(0, 0, cell_width as i32, cell_height as i32);
        if cell.is_empty() || !texture.bounds().contains_rectangle(cell) {
            return Err(Error::RectangleOutOfRange {
                rectangle: cell,
                width,
                height,
            });
        }
        let (columns, rows) = ((width / cell_width) as i32, (height / cell_height) as i32);
        let mut contents = Contents::default();
        for index in 0..columns * rows {
            let source = cell.offset(index % columns * cell.width, index / columns * cell.height);
            contents.add(
                index.to_string(),
                SpriteFrame::new(texture, source),
                DEFAULT_DURATION,
            );
        }
        Ok(Self(Arc::new(contents)))
    }

    /// Every frame, in the file's order.
    pub fn frames(&self) -> &[SpriteFrame] {
        &self.0.frames
    }

    /// The frame with this name, which may leave out its extension.
    ///
    /// # Errors
    /// If there is none.
    pub fn frame(&self, name: &str) -> Result<&SpriteFrame> {
        Ok(&self.0.frames[self.0.index(name)?])
    }

    /// The names of the animations that the file lists, in order of name.
    pub fn animation_names(&self) -> impl Iterator<Item = &str> {
        self.0.sequences.keys().map(String::as_str)
    }

    /// An Aseprite tag, a TexturePacker animation, or else the frames called `name` and a number
    /// (`run_1.png`, `run_2.png`), in order of number.
    ///
    /// # Errors
    /// If there is none of these.
    pub fn animation(&self, name: &str) -> Result<Animation> {
        match self.0.sequences.get(name) {
            Some(Sequence::List(indices)) => self.animation_of(indices.iter().copied()),
            Some(Sequence::Tag {
                frames,
                reversed,
                bounces,
                passes,
            }) => {
                let mut indices: Vec<_> = frames.clone().collect();
                if *reversed {
                    indices.reverse();
                }
                let animation = self.animation_of(indices)?;
                let animation = if *bounces {
                    animation.ping_pong()
                } else {
                    animation
                };
                Ok(match passes {
                    Some(passes) => animation.repeat(*passes),
                    None => animation,
                })
            }
            None => self.numbered(name),
        }
    }

    /// An animation of the [`frames`](Self::frames) at these indices.
    ///
    /// # Errors
    /// If there are no indices, or one is past the last frame.
    pub fn animation_of(&self, indices: impl IntoIterator<Item = usize>) -> Result<Animation> {
        let Contents {
            frames, durations, ..
        } = &*self.0;
        let timed = indices.into_iter().map(|index| match frames.get(index) {
            Some(frame) => Ok((frame.clone(), durations[index])),
            None => SHEET.fail(format!("there is no frame {index} among {}", frames.len())),
        });
        Animation::new(timed.collect::<Result<Vec<_>>>()?)
    }

    fn numbered(&self, name: &str) -> Result<Animation> {
        let number_of = |frame: &str| {
            frame
                .strip_prefix(name)?
                .trim_start_matches([' ', '_', '-', '/'])
                .parse::<u32>()
                .ok()
        };
        let found = self
            .0
            .indices
            .iter()
            .filter_map(|(frame, &index)| Some((number_of(frame)?, index)));
        let mut found: Vec<_> = found.collect();
        if found.is_empty() {
            let known: Vec<_> = self.animation_names().collect();
            return SHEET.fail(format!(
                "there is no animation {name:?}; the file lists {known:?}"
            ));
        }
        found.sort_unstable();
        self.animation_of(found.into_iter().map(|(_, index)| index))
    }
}

impl Contents {
    fn add(&mut self, name: String, frame: SpriteFrame, duration: Duration) {
        if let Some((stem, extension)) = name.rsplit_once('.')
            && extension.starts_with(char::is_alphabetic)
        {
            self.indices
                .entry(stem.to_owned())
                .or_insert(self.frames.len());
        }
        self.indices.insert(name, self.frames.len());
        self.frames.push(frame);
        self.durations.push(duration);
    }

    fn index(&self, name: &str) -> Result<usize> {
        self.indices.get(name).copied().ok_or_else(|| {
            SHEET.error(format!(
                "there is no frame {name:?} among {}",
                self.frames.len()
            ))
        })
    }
}
