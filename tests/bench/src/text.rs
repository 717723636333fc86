//! What layout and recording cost, without any pixels.

use anyhow::Result;
use cna_content::{OutlineFont, built_in_font};
use cna_core::{GraphicsDevice, SpriteBatch, TextAlign, TextLayout};
use cna_software::SoftwareRenderer;

use crate::bench::Bench;
use crate::fixtures::ttf;
use crate::table::Table;

const PROSE: &str =
    "A sprite batch draws text as it draws anything else, one small quad at a time. ";

pub(crate) fn run(bench: &mut Bench) -> Result<()> {
    let mut table = Table::new(
        "layout",
        "Laying out and recording text with a warm font, by number of characters",
    );
    let device = GraphicsDevice::new(SoftwareRenderer::new(), 1, 1)?;
    // With an empty viewport, a batch never reaches the renderer.
    device.set_viewport([0; 4]);
    let boxes: Vec<_> = (' '..='~').map(|character| (character, 400)).collect();
    let bitmap = built_in_font();
    let kerned = bitmap.clone().with_kerning_pairs(
        ('a'..='z').flat_map(|left| "aeiou".chars().map(move |right| (left, right, -1.0))),
    );
    let outline = OutlineFont::from_bytes(ttf(&boxes, 0))?.at(20.0)?;
    let wrapped = TextLayout::new().wrap(600.0);
    for (name, font) in [("bitmap", bitmap), ("kerned", kerned), ("outline", outline)] {
        for (call, layout) in [
            ("measure", None),
            ("draw", None),
            ("wrap", Some(wrapped)),
            ("wrap and centre", Some(wrapped.align(TextAlign::Center))),
        ] {
            let row = format!("{name} {call}");
            for count in [10_000, 100_000] {
                let text: String = PROSE.chars().cycle().take(count).collect();
                bench.time(&mut table, &row, &count.to_string(), || {
                    let mut batch = SpriteBatch::begin(&device);
                    match layout {
                        Some(layout) => batch.draw_text(&font, &text, layout, (0.0, 0.0))?,
                        None if call == "draw" => batch.draw_string(&font, &text, (0.0, 0.0))?,
                        None => _ = std::hint::black_box(font.measure_string(&text)?),
                    }
                    Ok(batch.end()?)
                })?;
            }
            table.set_ratio(
                &row,
                "growth",
                table.get(&row, "100000"),
                table.get(&row, "10000"),
            );
        }
    }
    bench.report(table);
    Ok(())
}
