use cna_core::{Error, Result};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::assert_refused;
use crate::exercise::{NAME, as_font, as_sheet, as_texture, content_with};
use crate::fixtures::{dds, fourcc, samples, with_lz4, with_lzx, xnb_font, xnb_texture};

/// Whether the bytes load as anything. Every error must name the file.
fn loads(bytes: &[u8]) -> bool {
    let content = content_with(bytes);
    let outcomes: [Result<()>; 3] = [as_texture(&content), as_font(&content), as_sheet(&content)];
    for error in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
        assert!(
            matches!(error, Error::File { path, .. } if path.ends_with(NAME)),
            "{error}"
        );
    }
    outcomes.iter().any(Result::is_ok)
}

#[test]
fn files_that_are_cut_short_are_refused() {
    for (kind, bytes) in samples() {
        assert!(loads(&bytes), "a sample of {kind} does not load");
        // A BMFont that ends after its last character is a whole font with no kerning pairs.
        let whole = if kind == "bmfont" {
            bytes.len() * 3 / 4
        } else {
            bytes.len() - 3
        };
        for length in 0..whole {
            assert!(!loads(&bytes[..length]), "{length} bytes of {kind} load");
        }
    }
}

#[test]
fn lying_sizes_are_refused_before_allocating() {
    let refused = |file: Vec<u8>, words| assert_refused(content_with(file).texture(NAME), words);
    refused(
        xnb_texture(b'w', 0, 16_384, 16_384, &[0; 4]),
        &["16384x16384", "there are 4"],
    );
    refused(
        xnb_texture(b'w', 0, 20_000, 1, &[0; 4]),
        &["20000x1", "16384"],
    );
    refused(
        dds(16_384, 16_384, fourcc(b"DXT1"), &[0; 8]),
        &["134217728", "there are 8"],
    );
    for mut file in [with_lz4(&xnb_font()), with_lzx(&xnb_font())] {
        file[10..14].fill(0xff);
        refused(file, &["claims 4294967295 bytes"]);
    }
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_files_never_panic(
        (_, mut bytes) in select(samples()),
        damage in vec((any::<Index>(), prop_oneof![Just(0), Just(0x7f), Just(0xff), b'0'..=b'9', any::<u8>()]), 1..5),
    ) {
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        loads(&bytes);
    }
}
