//! Foxfire with sound from `kira`, and its best score kept in a file or in the browser.

mod foxfire;

use std::f32::consts::TAU;

use foxfire::{Cue, Extras, Foxfire};
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{AudioManager, AudioManagerSettings, Frame};

const SAMPLE_RATE: u32 = 44_100;

#[derive(Default)]
struct SoundAndSaves {
    /// Opened at the first sound, because a browser stays silent until the player has pressed
    /// something. It holds `None` on a machine without sound.
    speaker: Option<Option<AudioManager>>,
}

impl Extras for SoundAndSaves {
    fn play(&mut self, cue: Cue) {
        let speaker = self.speaker.get_or_insert_with(|| {
            let opened = AudioManager::new(AudioManagerSettings::default());
            opened
                .inspect_err(|error| log::warn!("no sound: {error}"))
                .ok()
        });
        if let Some(Err(error)) = speaker.as_mut().map(|speaker| speaker.play(sound(cue))) {
            log::warn!("{cue:?} was not played: {error}");
        }
    }

    fn load_best(&mut self) -> u32 {
        storage::read()
            .and_then(|text| text.trim().parse().ok())
            .unwrap_or(0)
    }

    fn save_best(&mut self, score: u32) {
        if storage::write(&score.to_string()).is_none() {
            log::warn!("the best score could not be saved");
        }
    }
}

/// A run of fading notes, each of which slides by a factor. `StaticSoundData::from_cursor` would
/// load a file instead.
fn sound(cue: Cue) -> StaticSoundData {
    let (pitches, seconds, slide): (&[f32], f32, f32) = match cue {
        Cue::Jump => (&[300.0], 0.14, 2.0),
        Cue::Ember => (&[988.0, 1319.0], 0.08, 1.0),
        Cue::Stomp => (&[260.0], 0.12, 0.4),
        Cue::Bounce => (&[160.0], 0.3, 4.0),
        Cue::Hurt => (&[330.0, 220.0], 0.14, 0.7),
        Cue::Lantern => (&[523.0, 659.0, 784.0], 0.1, 1.0),
        Cue::Win => (&[523.0, 659.0, 784.0, 1047.0, 784.0, 1047.0], 0.14, 1.0),
    };
    let length = (seconds * SAMPLE_RATE as f32) as u32;
    let note = |&pitch: &f32| {
        (0..length).map(move |sample| {
            let t = sample as f32 / length as f32;
            let turns = pitch * seconds * t * (1.0 + (slide - 1.0) * t / 2.0);
            Frame::from_mono((turns * TAU).sin() * 0.25 * (1.0 - t) * (t * 40.0).min(1.0))
        })
    };
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: pitches.iter().flat_map(note).collect(),
        settings: StaticSoundSettings::default(),
        slice: None,
    }
}

#[cfg(not(target_family = "wasm"))]
mod storage {
    use std::fs;
    use std::path::PathBuf;

    fn path() -> Option<PathBuf> {
        Some(
            directories::ProjectDirs::from("", "", "foxfire")?
                .data_dir()
                .join("best.txt"),
        )
    }

    pub(super) fn read() -> Option<String> {
        fs::read_to_string(path()?).ok()
    }

    /// Renaming a finished file means that a crash cannot spoil the old one.
    pub(super) fn write(text: &str) -> Option<()> {
        let path = path()?;
        let draft = path.with_extension("new");
        fs::create_dir_all(path.parent()?).ok()?;
        fs::write(&draft, text)
            .and_then(|()| fs::rename(draft, path))
            .ok()
    }
}

#[cfg(target_family = "wasm")]
mod storage {
    const KEY: &str = "foxfire.best";

    pub(super) fn read() -> Option<String> {
        web_sys::window()?
            .local_storage()
            .ok()??
            .get_item(KEY)
            .ok()?
    }

    pub(super) fn write(text: &str) -> Option<()> {
        web_sys::window()?
            .local_storage()
            .ok()??
            .set_item(KEY, text)
            .ok()
    }
}

fn main() -> cna::GameResult {
    cna::run(Foxfire::settings(), |_| {
        Foxfire::new(SoundAndSaves::default())
    })
}
