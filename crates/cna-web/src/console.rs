//! Panics and log records in the browser's console, where wasm would otherwise say nothing.

use std::panic;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use log::{Level, LevelFilter, Log, Metadata, Record};
use web_sys::console;

static PANICKED: AtomicBool = AtomicBool::new(false);

/// Sends panics, and warnings and errors from the `log` crate, to the browser's console.
///
/// A logger or panic hook that was set before stays in force.
pub fn report_to_console() {
    report_panics();
    if log::set_logger(&ConsoleLog).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

pub(crate) fn report_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            PANICKED.store(true, Ordering::Relaxed);
            error(&panic.to_string());
            earlier(panic);
        }));
    });
}

/// Wasm does not unwind, so after a panic whatever was borrowed stays borrowed. Callbacks check
/// this, or they would bury the one useful message under their own panics.
pub(crate) fn has_panicked() -> bool {
    PANICKED.load(Ordering::Relaxed)
}

pub(crate) fn error(message: &str) {
    console::error_1(&format!("cna: {message}").into());
}

struct ConsoleLog;

impl Log for ConsoleLog {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &Record<'_>) {
        let line = format!("{}: {}", record.target(), record.args()).into();
        match record.level() {
            Level::Error => console::error_1(&line),
            Level::Warn => console::warn_1(&line),
            _ => console::log_1(&line),
        }
    }

    fn flush(&self) {}
}
