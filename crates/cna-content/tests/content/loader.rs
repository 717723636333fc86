use std::fs;
use std::path::{Path, PathBuf};

use cna_content::{ContentManager, Progress, TextureOptions, embed_content};
use cna_core::{Color, Error};

use crate::assert_refused;
use crate::fixtures::{BMFONT_TEXT, png};

fn files() -> Vec<(&'static str, Vec<u8>)> {
    let square = |side| png(side, side, |_, _| Color::RED);
    vec![
        ("Textures/Hero.PNG", square(8)),
        ("Textures/Héros.v2.png", square(2)),
        (
            "Fonts/menu.fnt",
            BMFONT_TEXT.replace("a.png", r"..\textures\hero.png").into(),
        ),
        ("Fonts/B.png", square(8)),
        ("Levels/1.txt", "\u{feff}#..#".into()),
    ]
}

fn folder(name: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = fs::remove_dir_all(&root);
    for (path, bytes) in files() {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), bytes).unwrap();
    }
    root
}

fn on_disk_and_embedded(name: &str) -> [ContentManager; 2] {
    [
        ContentManager::new(folder(name)),
        ContentManager::embedded(files()),
    ]
}

#[test]
fn every_spelling_is_one_asset() {
    for content in on_disk_and_embedded("spellings") {
        let hero = content.texture("Textures/Hero.PNG").unwrap();
        for name in [
            r"textures\hero",
            "TEXTURES/HERO.png",
            "./Fonts/../Textures//Hero",
        ] {
            assert_eq!(content.texture(name).unwrap(), hero, "{name}");
        }
        assert_ne!(
            content
                .texture_with("textures/hero", TextureOptions::new().raw())
                .unwrap(),
            hero
        );
        assert_eq!(content.texture("textures/HÉROS.v2").unwrap().width(), 2);
        assert_eq!(content.text("levels/1").unwrap(), "#..#");
        assert_eq!(content.bytes("levels/1").unwrap().len(), 7);
        assert_eq!(content.font("fonts/Menu").unwrap().pages().len(), 2);
        assert_eq!(content.paths_read().len(), files().len());
    }
}

#[test]
fn names_stay_inside_the_root() {
    let root = folder("inside");
    let content = ContentManager::new(root.join("Fonts"));
    let absolute = root.join("Levels/1.txt").display().to_string();
    for name in [
        "../Levels/1.txt",
        r"a\..\..\Levels\1.txt",
        &absolute,
        r"C:\Levels\1.txt",
    ] {
        assert!(
            matches!(content.text(name), Err(Error::AssetOutsideRoot(_))),
            "{name}"
        );
    }
    assert_refused(
        content.font("menu"),
        &["menu.fnt", "outside the content root"],
    );
}

#[test]
fn a_miss_lists_the_places_and_is_not_remembered() {
    let root = folder("miss");
    let content = ContentManager::new(&root);
    assert_refused(
        content.texture("textures/villain"),
        &["villain.xnb", "villain.png", root.to_str().unwrap()],
    );
    fs::copy(root.join("Fonts/B.png"), root.join("Textures/Villain.png")).unwrap();
    assert_eq!(content.texture("textures/villain").unwrap().width(), 8);
}

#[test]
fn unloading_frees_what_the_game_does_not_hold() {
    for content in on_disk_and_embedded("unload") {
        let owner = |name| content.texture(name).unwrap().snapshot().owner().clone();
        let (hero, page) = (owner("textures/hero"), owner("fonts/b"));
        content.unload(r"Textures\HERO");
        assert!(hero.upgrade().is_none() && page.upgrade().is_some());
        content.unload_all();
        assert!(page.upgrade().is_none());
        assert_eq!(content.texture("textures/hero").unwrap().width(), 8);
    }
}

#[test]
fn preloading_reports_each_miss_once() {
    for content in on_disk_and_embedded("preload") {
        content.preload(["textures/hero", "gone", "levels/1.txt"]);
        assert_refused(content.progress(), &["gone"]);
        assert_eq!(
            content.progress().unwrap(),
            Progress {
                loaded: 3,
                total: 3
            }
        );
    }
}

#[test]
fn relative_roots_survive_a_change_of_directory() {
    // No other test of this program depends on the working directory.
    std::env::set_current_dir(folder("elsewhere")).unwrap();
    let nearby = ContentManager::new("Textures");
    std::env::set_current_dir(env!("CARGO_TARGET_TMPDIR")).unwrap();
    assert_eq!(nearby.texture("hero").unwrap().width(), 8);

    let on_disk = ContentManager::new("src").text("Font/built_in").unwrap();
    let embedded = embed_content!("../../src", ["font/built_in.txt"]);
    assert_eq!(embedded.text("Font/built_in").unwrap(), on_disk);
}
