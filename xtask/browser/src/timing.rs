//! How well a running game keeps up with the display.

use std::path::Path;

use anyhow::{Result, ensure};
use cna_browser::{BrowserKind, Launch, Site};

const WARM_UP_FRAMES: u32 = 60;

/// Wraps the game's frame callback, to note when each call began and how long it took.
const RECORD: &str = "
    const request = requestAnimationFrame.bind(window);
    const frames = [];
    await new Promise((resolve) => {
      window.requestAnimationFrame = (callback) => request((now) => {
        const start = performance.now();
        callback(now);
        if (frames.push([now, performance.now() - start]) === args[0]) resolve();
      });
    });
    return [document.querySelector('[role=alert]')?.textContent ?? '', frames];";

/// Prints the script's time a frame, as the desktop host prints its own, and the frame rate.
pub(crate) fn time(folder: &Path, kind: BrowserKind, frames: u32) -> Result<()> {
    let server = Site::new(folder).serve(0)?;
    let browser = Launch::new(kind).start()?;
    browser.goto(&server.url(""))?;
    let reply = browser.eval(RECORD, &[(WARM_UP_FRAMES + frames).into()])?;
    let (error, calls): (String, Vec<(f64, f64)>) = serde_json::from_value(reply)?;
    ensure!(error.is_empty(), "{error}");
    let calls = &calls[WARM_UP_FRAMES as usize - 1..];
    let rate = f64::from(frames) * 1e3 / (calls[calls.len() - 1].0 - calls[0].0);
    let mut times: Vec<_> = calls[1..].iter().map(|call| call.1).collect();
    times.sort_by(f64::total_cmp);
    let [median, slow] = [50, 95].map(|rank| times[times.len() * rank / 100]);
    println!("{frames} frames: median {median:.2} ms, 95th percentile {slow:.2} ms, {rate:.1} Hz");
    Ok(())
}
