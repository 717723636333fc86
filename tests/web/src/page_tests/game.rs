//! The frame loop, from its start to its end.

use anyhow::{Result, anyhow};
use cna_core::Color;
use cna_game::{GameError, Key};
use serde_json::json;

use super::Test;
use super::probe::{PAGE, Probe, QUARTERS, Record, expect_colors};
use crate::page::{Page, js, renderer};

const HOST: &str = "width: 400px; height: 200px";

pub(super) fn tests() -> Vec<Test> {
    vec![
        test!(fills_the_window_and_follows_it).at_both_scales(),
        test!(mounts_in_the_named_element),
        test!(takes_the_steps_that_the_page_asks_for),
        test!(title_and_cursor),
        test!(fullscreen),
        test!(exit_keeps_the_picture),
        test!(an_error_ends_the_run_in_words),
        test!(an_error_at_the_start_is_shown),
        test!(dropping_stops_the_game),
        test!(a_panic_is_reported_once).panics_with("the boss has no health"),
    ]
}

fn run() -> Result<Probe> {
    let probe = Probe::default();
    let game = probe.clone();
    cna_web::run(renderer()?, Probe::settings(), |_| Ok(game)).map_err(|e| anyhow!("{e}"))?;
    Ok(probe)
}

async fn fills_the_window_and_follows_it(page: Page) -> Result<()> {
    let probe = run()?;
    assert_eq!(page.document().title(), "<b>probe</b>");
    let key = json!([{ "type": "keyDown", "value": "w" }]);
    assert!(probe.act(&page, "key", key).await?.keyboard.is_down(Key::W));
    let key = json!([{ "type": "keyUp", "value": "w" }]);
    probe.act(&page, "key", key).await?;

    page.set_viewport(600, 500).await?;
    let scale = page.scale();
    let is_resized = |record: &Record| record.window_size == (600 * scale, 500 * scale);
    probe.until(&page, "the new size", is_resized).await?;
    assert!(probe.record().events.contains(&"resized"));
    assert_eq!(probe.record().scale_factor, scale as f32);
    let position = probe.click(&page, 450, 160).await?.mouse.position;
    assert_eq!(position.round().to_array(), [150., 20.]);
    let points = [
        (450., 160., Color::WHITE),
        (2., 99., Color::BLACK),
        (2., 102., QUARTERS[0]),
        (597., 397., QUARTERS[3]),
        (597., 400., Color::BLACK),
    ];
    expect_colors(&page, &page.screenshot().await?, &points)
}

async fn mounts_in_the_named_element(page: Page) -> Result<()> {
    page.add(HOST)?.set_id("cna");
    run()?.settle(&page).await?;
    assert_eq!(page.document().title(), "cna tests");
    let points = [(397., 197., QUARTERS[3]), (400., 200., PAGE)];
    expect_colors(&page, &page.screenshot().await?, &points)
}

async fn takes_the_steps_that_the_page_asks_for(page: Page) -> Result<()> {
    page.eval("document.documentElement.dataset.cnaFrames = 7")
        .await?;
    let probe = run()?;
    probe.until(&page, "the end", |_| !probe.is_held()).await?;
    assert_eq!(probe.record().inputs.len(), 7);
    assert_eq!(probe.record().events, [""; 0]);
    let points = [(199., 99., QUARTERS[3]), (200., 100., PAGE)];
    expect_colors(&page, &page.screenshot().await?, &points)
}

async fn title_and_cursor(page: Page) -> Result<()> {
    let (probe, _game) = Probe::start(&page, &page.add(HOST)?).await?;
    let cursor = "return getComputedStyle(document.elementFromPoint(50, 50)).cursor";
    assert_eq!(page.eval(cursor).await?, "none");
    probe.order(|context| {
        context.set_title("</title> & more");
        context.set_cursor_visible(true);
        Ok(())
    });
    probe.settle(&page).await?;
    assert_eq!(page.document().title(), "</title> & more");
    assert_eq!(page.eval(cursor).await?, "auto");
    Ok(())
}

async fn fullscreen(page: Page) -> Result<()> {
    let (probe, _game) = Probe::start(&page, &page.add(HOST)?).await?;
    // Asked for before the player has done anything, it waits for the first click.
    probe.order(|context| {
        context.set_fullscreen(true);
        Ok(())
    });
    probe.settle(&page).await?;
    probe.click(&page, 50, 50).await?;
    probe
        .until(&page, "fullscreen", |r| r.window_size.0 > 400)
        .await?;
    assert!(page.document().fullscreen_element().is_some());
    // As Escape does.
    page.eval("await document.exitFullscreen()").await?;
    let is_back = |r: &Record| !r.is_fullscreen && r.window_size == (400, 200);
    probe.until(&page, "the old size", is_back).await
}

async fn exit_keeps_the_picture(page: Page) -> Result<()> {
    let (probe, game) = Probe::start(&page, &page.add(HOST)?).await?;
    probe.order(|context| {
        context.exit();
        Ok(())
    });
    probe.until(&page, "the end", |_| game.has_ended()).await?;
    assert_eq!(probe.record().events.last(), Some(&"exiting"));
    assert!(!probe.is_held());
    expect_colors(&page, &page.screenshot().await?, &[(9., 9., QUARTERS[0])])
}

async fn an_error_ends_the_run_in_words(page: Page) -> Result<()> {
    let host = page.add(HOST)?;
    let (probe, game) = Probe::start(&page, &host).await?;
    probe.order(|_| Err(GameError::new("no <img> level")));
    probe.until(&page, "the end", |_| game.has_ended()).await?;
    let problems = page.take_problems().await?;
    assert_eq!(problems, ["cna: the game stopped: no <img> level"]);
    assert_eq!(host.inner_text(), "the game stopped: no <img> level");
    Ok(())
}

async fn an_error_at_the_start_is_shown(page: Page) -> Result<()> {
    let create = |_: &mut _| Err::<Probe, _>(GameError::new("no art"));
    assert!(cna_web::run(renderer()?, Probe::settings(), create).is_err());
    assert_eq!(
        page.take_problems().await?,
        ["cna: the game stopped: no art"]
    );
    let text = page.eval("return document.body.innerText.trim()").await?;
    assert_eq!(text, "the game stopped: no art");
    Ok(())
}

async fn dropping_stops_the_game(page: Page) -> Result<()> {
    let host = page.add(HOST)?;
    js(host.set_attribute("autofocus", ""))?;
    let before = host.outer_html();
    let (probe, game) = Probe::start(&page, &host).await?;
    drop(game);
    assert!(!probe.is_held());
    assert_eq!(host.outer_html(), before);
    // A listener or frame request that was left behind would throw.
    page.eval("document.dispatchEvent(new Event('visibilitychange'))")
        .await?;
    expect_colors(&page, &page.screenshot().await?, &[(9., 9., PAGE)])
}

async fn a_panic_is_reported_once(page: Page) -> Result<()> {
    let (probe, _game) = Probe::start(&page, &page.add(HOST)?).await?;
    probe.order(|_| panic!("the boss has no health"));
    std::future::pending().await
}
