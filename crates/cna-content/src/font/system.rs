//! The fonts that are installed on this machine.

use std::sync::LazyLock;

use cna_core::Result;
use fontdb::{Database, Family, Query, Weight};

use super::outline::{OutlineFont, Style};
use crate::source::Bytes;

/// Scanning the font folders is slow, and only a font that is nowhere else needs it.
static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

/// The face of a family that is nearest to `style`, or else the face with this very name.
pub(super) fn find(name: &str, style: Style) -> Option<Result<OutlineFont>> {
    let letters = |name: &str| name.to_lowercase().replace([' ', '-'], "");
    let wanted = letters(name);
    let mut families = INSTALLED.faces().flat_map(|face| &face.families);
    let id = match families.find(|(family, _)| letters(family) == wanted) {
        Some((family, _)) => INSTALLED.query(&Query {
            families: &[Family::Name(family)],
            weight: if style.bold {
                Weight::BOLD
            } else {
                Weight::NORMAL
            },
            style: if style.italic {
                fontdb::Style::Italic
            } else {
                fontdb::Style::Normal
            },
            ..Query::default()
        })?,
        None => {
            INSTALLED
                .faces()
                .find(|face| letters(&face.post_script_name) == wanted)?
                .id
        }
    };
    INSTALLED.with_face_data(id, |bytes, index| {
        OutlineFont::parse(Bytes::new(bytes.to_vec()), index)
    })
}
