//! Kerning pairs, from a font's GPOS table or else its `kern` table.
//!
//! A shaper would find the same amounts, but brings Unicode tables that a web build has to download,
//! and swash's panics on a damaged font.

use skrifa::raw::TableProvider;
use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::{FontRef, GlyphId16, Tag};

/// Real fonts have a few of each. A damaged one could make every pair take seconds.
const MOST_FEATURES: usize = 32;
const MOST_LOOKUPS: usize = 64;

pub(super) struct Kerning {
    /// The lookups of each distinct `kern` feature. Scripts and languages may have their own.
    features: Vec<Vec<u16>>,
}

impl Kerning {
    pub(super) fn new(font: &FontRef<'_>) -> Self {
        let mut features = Vec::new();
        if let Ok(list) = font.gpos().and_then(|gpos| gpos.feature_list()) {
            let records = list
                .feature_records()
                .iter()
                .filter(|record| record.feature_tag() == Tag::new(b"kern"));
            for feature in records.flat_map(|record| record.feature(list.offset_data())) {
                let lookups = feature
                    .lookup_list_indices()
                    .iter()
                    .take(MOST_LOOKUPS)
                    .map(|index| index.get())
                    .collect();
                if features.len() < MOST_FEATURES && !features.contains(&lookups) {
                    features.push(lookups);
                }
            }
        }
        Self { features }
    }

    /// The font units to add between two glyphs.
    pub(super) fn between(
        &self,
        font: &FontRef<'_>,
        left: GlyphId16,
        right: GlyphId16,
    ) -> Option<f32> {
        if self.features.is_empty() {
            return from_kern_table(font, left, right);
        }
        let lookups = font.gpos().ok()?.lookup_list().ok()?.lookups();
        let from_lookup = |&index: &u16| match lookups.get(index.into()).ok()?.subtables().ok()? {
            PositionSubtables::Pair(tables) => tables
                .iter()
                .find_map(|table| from_pair_table(table.ok()?, left, right)),
            _ => None,
        };
        let mut amounts = self
            .features
            .iter()
            .map(|feature| feature.iter().filter_map(from_lookup).sum());
        amounts.find(|&amount| amount != 0.0)
    }
}

fn from_pair_table(table: PairPos<'_>, left: GlyphId16, right: GlyphId16) -> Option<f32> {
    let advance = match table {
        PairPos::Format1(glyphs) => {
            let index = glyphs.coverage().ok()?.get(left)?;
            let pairs = glyphs.pair_sets().get(index as usize).ok()?;
            pairs
                .find_pair_value_record(right)?
                .value_record1()
                .x_advance()
        }
        PairPos::Format2(classes) => {
            classes.coverage().ok()?.get(left)?;
            let (first, second) = (
                classes.class_def1().ok()?.get(left),
                classes.class_def2().ok()?.get(right),
            );
            classes.value_record_refs(first.try_into().ok()?, second.try_into().ok()?)?[0]
                .x_advance()
        }
        _ => return None,
    };
    Some(advance.unwrap_or(0).into())
}

fn from_kern_table(font: &FontRef<'_>, left: GlyphId16, right: GlyphId16) -> Option<f32> {
    let (left, right) = (left.into(), right.into());
    let tables = font
        .kern()
        .ok()?
        .subtables()
        .take(MOST_LOOKUPS)
        .map_while(Result::ok);
    let plain = tables
        .filter(|table| table.is_horizontal() && !table.is_cross_stream() && !table.is_variable());
    let amounts = plain.filter_map(|table| match table.kind().ok()? {
        SubtableKind::Format0(pairs) => pairs.kerning(left, right),
        SubtableKind::Format2(classes) => classes.kerning(left, right),
        SubtableKind::Format3(classes) => classes.kerning(left, right),
        SubtableKind::Format1(_) => None,
    });
    Some(amounts.map(|amount| amount as f32).sum())
}
