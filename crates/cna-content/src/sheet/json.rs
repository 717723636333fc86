//! The JSON of Aseprite and TexturePacker, as a hash or an array, in one atlas or several.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use cna_core::{Rectangle, Result, SpriteFrame, Texture2D, Vector2, vec2};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Contents, DEFAULT_DURATION, SHEET, Sequence, SpriteSheet};
use crate::manager::File;
use crate::{TextureOptions, texture};

#[derive(Deserialize)]
struct Document {
    frames: Option<Frames>,
    #[serde(default)]
    textures: Vec<Atlas>,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Atlas {
    image: String,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// Aseprite writes this number as a string.
    repeat: Option<serde_json::Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    /// Its size is that of the upright picture, even if it is stored turned.
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    /// In fractions of the untrimmed size.
    #[serde(alias = "anchor")]
    pivot: Option<Point>,
    /// In milliseconds.
    duration: Option<u32>,
}

#[derive(Deserialize)]
struct Area {
    x: i32,
    y: i32,
    w: i32,
    h: i32,
}

#[derive(Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

/// Tags count frames in the file's order, which a map would lose.
struct Frames(Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(frame) = array.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((filename, frame)) = object.next_entry()? {
            self.0.push(Frame { filename, ..frame });
        }
        Ok(self)
    }
}

impl Document {
    /// Reads the file, with every frame under `textures`.
    fn parse(bytes: &[u8]) -> Result<Self> {
        let mut document: Self =
            serde_json::from_str(SHEET.text(bytes)?).map_err(|error| SHEET.error(error))?;
        if let Some(frames) = document.frames.take() {
            let image = document
                .meta
                .image
                .take()
                .ok_or_else(|| SHEET.error("`meta` names no `image`"))?;
            // Older versions of Aseprite write the whole path on the artist's machine.
            let is_absolute = image.starts_with(['/', '\\']) || image.contains(':');
            let file_name = image.rsplit(['/', '\\']).next().filter(|_| is_absolute);
            document.textures.push(Atlas {
                image: file_name.unwrap_or(&image).to_owned(),
                frames,
            });
        }
        if document.textures.is_empty() {
            return SHEET.fail("it has neither `frames` nor `textures`");
        }
        Ok(document)
    }
}

/// The images of a sprite sheet, and none for any other file.
#[cfg(target_arch = "wasm32")]
pub(crate) fn image_names(bytes: &[u8]) -> impl Iterator<Item = String> {
    Document::parse(bytes)
        .into_iter()
        .flat_map(|document| document.textures)
        .map(|atlas| atlas.image)
}

pub(crate) fn load(file: &File<'_>) -> Result<SpriteSheet> {
    let document = Document::parse(&file.bytes)?;
    let mut contents = Contents::default();
    let mut textures = HashMap::<String, Texture2D>::new();
    for atlas in document.textures {
        let path = file.find_beside(&atlas.image, &[])?;
        if !textures.contains_key(&path) {
            let pixmap = file.content.open(&path, |image| {
                texture::decode(&image.bytes, TextureOptions::new())
            })?;
            textures.insert(path.clone(), pixmap.into());
        }
        for frame in atlas.frames.0 {
            let placed = frame.place(&textures[&path])?;
            let duration = frame
                .duration
                .map_or(DEFAULT_DURATION, |ms| Duration::from_millis(ms.into()));
            contents.add(frame.filename, placed, duration);
        }
    }
    for (name, frames) in document.animations {
        let indices = frames
            .iter()
            .map(|frame| contents.index(frame))
            .collect::<Result<_>>()?;
        contents.sequences.insert(name, Sequence::List(indices));
    }
    for tag in document.meta.frame_tags {
        let sequence = tag.sequence(contents.frames.len())?;
        contents.sequences.entry(tag.name).or_insert(sequence);
    }
    Ok(SpriteSheet(Arc::new(contents)))
}

impl Frame {
    fn place(&self, texture: &Texture2D) -> Result<SpriteFrame> {
        let Area { x, y, w, h } = self.frame;
        let source = if self.rotated {
            Rectangle::new(x, y, h, w)
        } else {
            Rectangle::new(x, y, w, h)
        };
        if w < 0 || h < 0 || !texture.bounds().contains_rectangle(source) {
            return SHEET.fail(format!(
                "frame {:?} lies at {source}, outside its {}x{} image",
                self.filename,
                texture.width(),
                texture.height()
            ));
        }
        let point = |point: &Option<Point>| {
            point
                .as_ref()
                .map_or(Vector2::ZERO, |point| vec2(point.x, point.y))
        };
        let size = self
            .source_size
            .as_ref()
            .map_or(vec2(w as f32, h as f32), |size| vec2(size.w, size.h));
        Ok(SpriteFrame {
            texture: texture.clone(),
            source,
            rotated: self.rotated,
            offset: point(&self.sprite_source_size),
            size,
            pivot: point(&self.pivot) * size,
        })
    }
}

impl Tag {
    fn sequence(&self, frame_count: usize) -> Result<Sequence> {
        let Self { name, from, to, .. } = self;
        if from > to || *to >= frame_count {
            return SHEET.fail(format!(
                "tag {name:?} runs from frame {from} to {to}, but there are {frame_count}"
            ));
        }
        let (reversed, bounces) = match self.direction.to_ascii_lowercase().as_str() {
            "" | "forward" => (false, false),
            "reverse" => (true, false),
            "pingpong" => (false, true),
            "pingpong_reverse" => (true, true),
            other => {
                return SHEET.fail(format!("tag {name:?} has the unknown direction {other:?}"));
            }
        };
        let passes = self.repeat.as_ref().map(|repeat| {
            repeat.to_string().trim_matches('"').parse().map_err(|_| {
                SHEET.error(format!(
                    "tag {name:?} repeats {repeat} times, which is not a count"
                ))
            })
        });
        Ok(Sequence::Tag {
            frames: *from..=*to,
            reversed,
            bounces,
            passes: passes.transpose()?,
        })
    }
}
