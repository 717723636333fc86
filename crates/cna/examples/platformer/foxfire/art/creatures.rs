//! The fox and the beetle, facing right with their feet on the pivot.

use cna::{Animation, Result, SpriteFrame, Vector2, vec2};

use super::super::maths::{around, wave};
use super::Atlas;
use super::paint::{Canvas, circle, curve, ellipse, limb, polygon};

const FUR: [(f32, u32); 2] = [(-56.0, 0xffa845), (-12.0, 0xe85a26)];
const CREAM: u32 = 0xfff3df;
const DARK: u32 = 0x3a1c3c;

pub(crate) struct FoxFrames {
    pub(crate) idle: Animation,
    pub(crate) run: Animation,
    /// Rising, at the top, and falling.
    pub(crate) leap: Vec<SpriteFrame>,
}

impl FoxFrames {
    pub(super) fn paint(atlas: &mut Atlas) -> Result<Self> {
        Ok(Self {
            idle: atlas.add_loop(10, 133, |phase| fox(Pose::idle(phase)))?,
            run: atlas.add_loop(10, 33, |phase| fox(Pose::run(phase)))?,
            leap: atlas.add_all([1.0, 0.2, -0.8].map(|rise| fox(Pose::leap(rise))))?,
        })
    }
}

struct Pose {
    hips: Vector2,
    chest: Vector2,
    /// Far hind, far fore, near hind, near fore.
    paws: [Vector2; 4],
    /// How high the tail and scarf fly.
    lift: f32,
}

impl Pose {
    fn idle(phase: f32) -> Self {
        Self {
            hips: vec2(-13.0, -26.0),
            chest: vec2(10.0, -28.0 + wave(phase)),
            paws: [-10.0, 16.0, -18.0, 8.0].map(|x| vec2(x, -3.0)),
            lift: 17.0 + 5.0 * wave(phase + 0.2),
        }
    }

    fn run(phase: f32) -> Self {
        let paw = |x: f32, lag: f32| {
            let stride = around(phase + lag);
            vec2(x + 14.0 * stride.x, -3.0 + 10.0 * stride.y.min(0.0))
        };
        Self {
            hips: vec2(-14.0, -27.0 + 2.5 * wave(phase)),
            chest: vec2(11.0, -28.0 + 2.5 * wave(phase + 0.4)),
            paws: [
                paw(-17.0, 0.12),
                paw(14.0, 0.62),
                paw(-17.0, 0.0),
                paw(14.0, 0.5),
            ],
            lift: 5.0 + 6.0 * wave(phase - 0.3),
        }
    }

    fn leap(rise: f32) -> Self {
        let (hips, chest) = (
            vec2(-14.0, -26.0 + 5.0 * rise),
            vec2(11.0, -28.0 - 5.0 * rise),
        );
        let (hind, fore) = (
            hips + vec2(-20.0, 13.0 + 5.0 * rise),
            chest + vec2(21.0, 15.0 - 6.0 * rise),
        );
        Self {
            hips,
            chest,
            paws: [hind + vec2(6.0, 3.0), fore + vec2(-5.0, 4.0), hind, fore],
            lift: 7.0 - 12.0 * rise,
        }
    }
}

fn fox(
    Pose {
        hips,
        chest,
        paws,
        lift,
    }: Pose,
) -> Result<Canvas> {
    let mut canvas = Canvas::new(-68, -82, 50, 4)?;
    let leg = |canvas: &mut Canvas, index: usize, fur: u32| {
        let (top, paw) = ([hips, chest][index % 2] + vec2(0.0, 3.0), paws[index]);
        let knee = top.lerp(paw, 0.58) - vec2(2.0, 0.0);
        canvas.fill(limb(knee, paw, [3.2, 3.0]), DARK);
        canvas.fill(limb(top, knee, [7.0, 3.4]), fur);
    };
    leg(&mut canvas, 0, 0xb8431f);
    leg(&mut canvas, 1, 0xb8431f);

    let tip = hips + vec2(-50.0 + lift.max(0.0) * 0.5, -6.0 - lift * 1.3);
    let tail = || {
        curve(
            [hips + vec2(-7.0, -3.0), hips + vec2(-30.0, 2.0), tip],
            |t| 4.0 - 3.0 * t + 9.0 * wave(t * (0.25 + 0.25 * t)),
        )
    };
    canvas.fill(tail(), FUR);
    canvas.fill(tail().inside(circle(tip, 17.0)), CREAM);

    let body = || limb(hips, chest, [11.0, 12.5]);
    canvas.fill(body(), FUR);
    leg(&mut canvas, 2, 0xee6c2d);
    leg(&mut canvas, 3, 0xee6c2d);
    canvas.fill(body().inside(circle(chest + vec2(14.0, 1.0), 10.0)), CREAM);

    let head = chest + vec2(11.0, -16.0);
    let at = |x, y| head + vec2(x, y);
    canvas.fill(
        curve(
            [
                at(-11.0, 6.0),
                at(-22.0, 5.0),
                at(-33.0, -1.0 + (lift - 6.0) * 0.5),
            ],
            |t| 2.4 + 1.2 * t,
        ),
        0x25b5ac,
    );
    canvas.fill(limb(at(-11.0, 7.0), at(1.0, 13.0), [4.2, 3.8]), 0x3fe0c8);
    canvas.fill(
        polygon([at(1.0, -9.0), at(8.0, -26.0), at(11.0, -6.0)]).grown(1.0),
        [(head.y - 22.0, DARK), (head.y - 12.0, 0xd0522a)],
    );
    let skull = || {
        let cheek = polygon([at(-17.0, 5.0), at(-8.0, -4.0), at(-2.0, 10.0)]);
        ellipse(head, 13.5, 11.5)
            .and(limb(at(6.0, 3.0), at(21.0, 4.0), [6.5, 2.6]))
            .and(cheek)
    };
    canvas.fill(
        polygon([at(-11.0, -4.0), at(-8.0, -28.0), at(3.0, -10.0)]).grown(1.2),
        [(head.y - 25.0, DARK), (head.y - 17.0, 0xffa040)],
    );
    canvas.fill(
        skull(),
        [(head.y - 12.0, 0xffa845), (head.y + 8.0, 0xf57a30)],
    );
    canvas.fill(
        polygon([at(-7.5, -10.0), at(-6.5, -20.0), at(-1.5, -11.0)]).grown(0.4),
        CREAM,
    );
    canvas.fill(
        skull().inside(ellipse(at(-3.0, 11.0), 15.0, 9.0).and(ellipse(at(12.0, 10.0), 14.0, 6.0))),
        CREAM,
    );
    canvas.fill(circle(at(22.0, 3.0), 2.7), DARK);
    canvas.fill(ellipse(at(6.0, -2.0), 2.2, 3.1), DARK);
    canvas.fill(circle(at(6.7, -3.2), 0.9), 0xffffff);
    Ok(canvas)
}

pub(super) fn beetle(phase: f32) -> Result<Canvas> {
    let mut canvas = Canvas::new(-30, -46, 40, 2)?;
    for (lag, x) in [(0.0, -14.0), (0.5, -2.0), (0.0, 10.0)] {
        let stride = around(phase + lag);
        let foot = vec2(x + 5.0 * stride.x, -2.0 + 3.0 * stride.y.min(0.0));
        canvas.fill(limb((x, -13.0), foot, [2.6, 1.8]), 0x150e30);
    }
    let y = -11.0 + wave(phase * 2.0) * 0.8;
    canvas.fill(
        curve(
            [(24.0, y - 10.0), (37.0, y - 14.0), (33.0, y - 29.0)],
            |t| 3.6 - 3.0 * t,
        ),
        0xffd9e4,
    );
    canvas.fill(circle((20.0, y - 6.0), 10.5), 0x241448);
    let shell = || ellipse((-3.0, y), 24.0, 26.0).inside(circle((-3.0, y - 198.0), 200.0));
    canvas.fill(shell(), [(y - 26.0, 0xff6fa4), (y, 0xa01e68)]);
    for (x, up, radius) in [(-16.0, 8.0, 3.6), (-4.0, 14.0, 4.4), (9.0, 7.0, 3.8)] {
        canvas.fill(circle((x, y - up), radius), 0x4a1450);
    }
    canvas.fill(
        curve([(1.0, y - 22.0), (9.0, y - 21.0), (13.0, y - 15.0)], |_| {
            1.3
        }),
        0xffd0dc,
    );
    canvas.fill(limb((-26.0, y + 1.0), (19.0, y + 1.0), [2.2; 2]), 0x4a1450);
    canvas.fill(ellipse((25.0, y - 7.0), 3.0, 3.4), 0xfff0a0);
    canvas.fill(circle((26.0, y - 6.6), 1.5), 0x241448);
    Ok(canvas)
}
