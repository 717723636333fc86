//! A red run must explain itself, and an expected failure must expire.

use std::collections::HashSet;
use std::path::Path;

use cna_core::Color;
use cna_tests::{
    Backend, EXPECTED_FAILURES, ExpectedFailure, Runner, Script, View, all_cases, art,
};

fn run(
    folder: &str,
    expected_failures: &'static [ExpectedFailure],
    shown: Color,
) -> anyhow::Result<()> {
    let runner = Runner {
        expected_failures,
        failure_folder: Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder),
        ..Runner::new(View::stored(Backend::Software))
    };
    let case = Script::cleared(4, 4, Color::RED).into_case("group/red");
    runner.run(&[case], |_| Ok(art::solid(4, 4, shown)))
}

#[test]
fn a_failure_leaves_three_pictures() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pictures/software/group/red");
    _ = std::fs::remove_dir_all(&folder);
    assert!(run("pictures", &[], Color::BLUE).is_err());
    for name in ["expected.png", "actual.png", "diff.png"] {
        assert!(folder.join(name).is_file(), "{name}");
    }
}

#[test]
fn a_mismatch_names_its_worst_pixel() {
    let expectation = Script::cleared(4, 4, Color::BLACK).expect(&View::stored(Backend::Software));
    let shown = art::picture(4, 4, |x, y| {
        Color::rgb(if (x, y) == (2, 3) { 90 } else { 5 }, 0, 0)
    });
    let message = expectation.check(&shown).unwrap_err().to_string();
    assert!(
        message.contains("16 wrong pixels") && message.contains("(2, 3)"),
        "{message}"
    );
}

#[test]
fn an_expected_failure_that_passes_is_red() {
    const KNOWN: &[ExpectedFailure] = &[ExpectedFailure {
        case: "group/red",
        backend: Backend::Software,
        browser: None,
        scale: None,
        reason: "it is blue",
    }];
    assert!(run("known", KNOWN, Color::BLUE).is_ok());
    assert!(run("known", KNOWN, Color::RED).is_err());
}

#[test]
fn a_near_miss_excuses_no_more() {
    const KNOWN: &[ExpectedFailure] = &[ExpectedFailure {
        case: "group/red",
        backend: Backend::Software,
        browser: None,
        scale: None,
        reason: cna_tests::SNAPPED_CORNERS,
    }];
    assert!(run("near", KNOWN, Color::rgb(250, 0, 0)).is_ok());
    assert!(run("near", KNOWN, Color::BLUE).is_err());
}

#[test]
fn names_are_unique_and_expected_failures_name_real_cases() {
    let (cases, mut names) = (all_cases(), HashSet::new());
    for case in &cases {
        assert!(
            names.insert(case.name()),
            "two cases are called {}",
            case.name()
        );
    }
    for failure in EXPECTED_FAILURES {
        assert!(
            names.contains(failure.case) || failure.case.starts_with("scene/"),
            "{failure:?}"
        );
    }
}
