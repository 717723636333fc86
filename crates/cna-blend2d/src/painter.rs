//! Carries out the routes of a batch.

use cna_assist::{Copier, CopySpec};
use cna_core::render::{Batch, Quad};
use cna_core::{Color, Pixmap, Rectangle, Result};

use crate::engine::{Context, Image, Operator, Pattern, Scratch};
use crate::route::{Mapping, Route, Texels};

/// Up to this many texels, as a glyph has, a plain loop is done before the rasteriser has set up.
const SMALL_COPY: usize = 256;

/// The one copy that exists at a time, so that memory does not grow with the number of tints.
#[derive(Default)]
pub(crate) struct Copies {
    copier: Copier,
    pub(crate) scratch: Scratch,
}

/// Draws a run of quads that Blend2D takes.
pub(crate) struct Painter<'a> {
    context: Context<'a>,
    batch: &'a Batch<'a>,
    copies: &'a mut Copies,
    last_copy: Option<(u32, CopySpec)>,
    last_texture: Option<(u32, Image<'a>)>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(
        target: &'a mut Pixmap,
        batch: &'a Batch<'a>,
        operator: Operator,
        copies: &'a mut Copies,
    ) -> Result<Self> {
        Ok(Self {
            context: Context::new(target, operator)?,
            batch,
            copies,
            last_copy: None,
            last_texture: None,
        })
    }

    #[inline]
    pub(crate) fn draw(&mut self, quad: &Quad, route: Route) -> Result<()> {
        match route {
            Route::Skip => Ok(()),
            Route::Solid(shape, color) => self.context.fill_color(&shape, color),
            Route::Textured {
                texels,
                mapping,
                opacity,
            } => self.draw_textured(quad, texels, mapping, opacity),
        }
    }

    #[inline]
    fn draw_textured(
        &mut self,
        quad: &Quad,
        texels: Texels,
        mapping: Mapping,
        opacity: u8,
    ) -> Result<()> {
        let texture = self.batch.texture(quad);
        let (image, window) = match texels {
            Texels::Direct(window) => match &mut self.last_texture {
                Some((index, image)) if *index == quad.texture => (&*image, window),
                other => {
                    let image = Image::new(texture.pixmap())?;
                    (&other.insert((quad.texture, image)).1, window)
                }
            },
            Texels::Copy(spec) => {
                let Copies { copier, scratch } = &mut *self.copies;
                if self.last_copy != Some((quad.texture, spec)) {
                    scratch.write(spec.size(), |to| {
                        let texels = texture.pixmap();
                        if to.len() <= SMALL_COPY && texels.bounds().contains_rectangle(spec.source)
                        {
                            copy_small(texels, &spec, to);
                            return Ok(());
                        }
                        copier.copy_into(texture, &spec, to)
                    })?;
                    self.last_copy = Some((quad.texture, spec));
                }
                let whole = Rectangle::new(0, 0, spec.source.width, spec.source.height);
                (scratch.image().expect("a copy has been written"), whole)
            }
        };
        match mapping {
            Mapping::Blit(source, corner) => self.context.blit(image, source, corner, opacity),
            Mapping::Pattern(shape, to_target, filter) => {
                let pattern = Pattern {
                    image,
                    window,
                    to_target,
                    filter,
                };
                self.context.fill_pattern(&shape, &pattern, opacity)
            }
        }
    }
}

/// Copies a source that is inside its texture, four texels at a time so that it vectorises.
#[inline]
fn copy_small(texture: &Pixmap, spec: &CopySpec, to: &mut [Color]) {
    let (width, stride) = (spec.source.width as usize, texture.width() as usize);
    let first = spec.source.y as usize * stride + spec.source.x as usize;
    let tints: [u8; 16] = bytemuck::cast([spec.tint; 4]);
    for (row, to) in to.chunks_exact_mut(width).enumerate() {
        let from = &texture.pixels()[first + row * stride..][..width];
        let ((to_fours, to_rest), (fours, rest)) = (to.as_chunks_mut::<4>(), from.as_chunks::<4>());
        for (to, from) in to_fours.iter_mut().zip(fours) {
            let bytes: [u8; 16] = bytemuck::cast(*from);
            let product =
                |i: usize| ((u16::from(bytes[i]) * u16::from(tints[i]) + 127) / 255) as u8;
            *to = bytemuck::cast::<[u8; 16], _>(std::array::from_fn(product));
        }
        for (to, from) in to_rest.iter_mut().zip(rest) {
            *to = *from * spec.tint;
        }
    }
}
