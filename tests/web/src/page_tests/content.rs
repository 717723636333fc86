//! Loading from a URL. The files are in `page/content`.

use anyhow::{Result, ensure};
use cna_content::{ContentManager, Progress};
use cna_core::{Color, Error, vec2};

use super::Test;
use crate::page::Page;

pub(super) fn tests() -> Vec<Test> {
    vec![
        test!(loading_is_synchronous_after_a_preload),
        test!(misses_are_named),
        test!(failed_downloads_are_retried),
    ]
}

/// Polls as a loading screen does, and gives the last progress and every error.
async fn wait(page: &Page, content: &ContentManager) -> (Progress, Vec<String>) {
    let mut errors = Vec::new();
    loop {
        match content.progress() {
            Ok(progress) if progress.is_done() => return (progress, errors),
            Ok(_) => page.frame().await,
            Err(error) => errors.push(error.to_string()),
        }
    }
}

async fn loading_is_synchronous_after_a_preload(page: Page) -> Result<()> {
    let content = ContentManager::new("content");
    content.preload([
        r"Fonts\menu",
        "Fonts/title.spritefont",
        "Art/hero.json",
        "LEVELS/1",
    ]);
    ensure!(
        content.progress()?
            == Progress {
                loaded: 0,
                total: 4
            }
    );
    ensure!(matches!(
        content.text("levels/1"),
        Err(Error::AssetNotReady(_))
    ));

    // The font and the sheet share one image, and the description names a TTF file.
    let outcome = wait(&page, &content).await;
    ensure!(
        outcome
            == (
                Progress {
                    loaded: 6,
                    total: 6
                },
                Vec::new()
            ),
        "{outcome:?}"
    );
    for _ in 0..2 {
        ensure!(content.text("levels/1")?.trim_end() == "#..#");
        ensure!(content.font("fonts/MENU")?.measure_string("AA")? == vec2(10.0, 6.0));
        ensure!(content.font("fonts/title")?.measure_string("A")? == vec2(12.0, 20.0));
        ensure!(content.sprite_sheet("art/hero")?.frames().len() == 1);
        ensure!(content.texture("art/red 50%")?.to_pixmap().pixels() == [Color::RED; 16]);
        content.unload_all();
    }
    Ok(())
}

async fn misses_are_named(page: Page) -> Result<()> {
    let content = ContentManager::new("content/");
    content.preload(["../index.html", "gone", "levels/1.txt"]);
    let (progress, errors) = wait(&page, &content).await;
    ensure!(progress.total == 3 && errors.len() == 2, "{errors:?}");
    ensure!(
        errors[0].contains("outside the content root") && errors[1].contains("content/gone.png")
    );
    ensure!(matches!(
        content.texture("gone"),
        Err(Error::AssetNotFound { .. })
    ));
    ensure!(!content.bytes("levels/1")?.is_empty());
    Ok(())
}

async fn failed_downloads_are_retried(page: Page) -> Result<()> {
    page.eval(
        "const real = window.fetch;
         window.fetch = (url) => {
             if (!url.endsWith('.png')) return real(url);
             window.fetch = real;
             return Promise.reject(new window.Error('offline'));
         }",
    )
    .await?;
    let content = ContentManager::new("content");
    content.preload(["Art/hero.json"]);
    let (_, errors) = wait(&page, &content).await;
    ensure!(
        errors == ["content/Art/Red 50%.png: the download failed: offline"],
        "{errors:?}"
    );
    content.preload(["Art/hero.json"]);
    ensure!(wait(&page, &content).await.1.is_empty());
    ensure!(content.sprite_sheet("Art/hero")?.frames().len() == 1);
    Ok(())
}
