//! How many elements there are.

use super::*;
use crate::commands::Tag;
use crate::layer::TRIM_FRAMES;

fn pooled(rig: &Rig) -> usize {
    rig.with(|model| model.page.count(Tag::Sprite))
}

#[test]
fn unused_elements_are_hidden_and_later_removed() {
    let rig = Rig::new();
    rig.row(1000);
    for frame in 1..TRIM_FRAMES {
        rig.row(if frame == 50 { 30 } else { 10 });
    }
    assert_eq!(
        (rig.with(|model| model.page.shown().len()), pooled(&rig)),
        (10, 1000)
    );
    rig.row(10);
    assert_eq!(pooled(&rig), 30);

    (0..TRIM_FRAMES).for_each(|_| drop(rig.row(0)));
    assert_eq!(
        (pooled(&rig), rig.with(|model| model.page.count(Tag::Clip))),
        (0, 0)
    );
    rig.row(3);
    assert_eq!(rig.with(|model| model.page.shown().len()), 3);
}

#[test]
fn fluctuating_counts_cause_no_churn() {
    let rig = Rig::new();
    rig.row(200);
    for frame in 0..3 * TRIM_FRAMES as usize {
        let changes = rig.row(if frame % 100 == 0 {
            200
        } else {
            frame * 7 % 90
        });
        assert_eq!(
            count(&changes, |change| !matches!(change, Change::Hidden(_))),
            0
        );
    }
}

#[test]
fn small_batches_share_a_wrapper() {
    let rig = Rig::new();
    for x in 0..500 {
        rig.batch(BatchOptions::new(), [at(x as f32, 0.0)]);
    }
    rig.present();
    assert_eq!(
        (pooled(&rig), rig.with(|model| model.page.count(Tag::Clip))),
        (500, 1)
    );
}

#[test]
fn a_game_that_never_clears_stays_bounded() {
    let rig = Rig::new();
    for frame in 0..2000 {
        rig.batch(
            BatchOptions::new(),
            (0..5).map(|y| at((frame % 60) as f32, y as f32 * 8.0)),
        );
        rig.present();
        assert!(pooled(&rig) < 1100);
    }
}
