//! A private X server with the probe running in it.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use cna_core::Color;

const PATIENCE: Duration = Duration::from_secs(20);

/// The probe, cut off from any real display.
pub(crate) fn probe() -> Command {
    let test = std::env::current_exe().unwrap();
    let path = test.ancestors().nth(2).unwrap().join("examples/probe");
    assert!(
        path.exists(),
        "run `cargo test -p cna-desktop`, which builds the probe"
    );
    let mut command = Command::new(path);
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    command
}

pub(crate) fn scratch(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

pub(crate) fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Self {
        let name = command.get_program().to_owned();
        Self(command.spawn().unwrap_or_else(|error| {
            panic!("{name:?}: {error}; on Debian: apt-get install xvfb xdotool openbox")
        }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A signal that it can catch lets Xvfb remove its socket.
        if let Ok(None) = self.0.try_wait() {
            _ = Command::new("kill").arg(self.0.id().to_string()).status();
            _ = self.0.wait();
        }
    }
}

pub(crate) struct Desktop {
    game: Process,
    _window_manager: Option<Process>,
    _server: Process,
    lines: Receiver<String>,
    display: String,
    framebuffer: PathBuf,
    window: String,
}

impl Desktop {
    /// Without a window manager, the probe's window stays at the screen's corner.
    pub(crate) fn start(name: &str, scale: u32, window_manager: bool) -> Self {
        let folder = scratch(name);
        let mut server = Process::start(
            Command::new("Xvfb")
                .args("-displayfd 1 -noreset -nolisten tcp -screen 0 800x600x24 -fbdir".split(' '))
                .arg(&folder)
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim());
        let window_manager = window_manager.then(|| {
            let ready = folder.join("ready");
            _ = std::fs::remove_file(&ready);
            let process = Process::start(
                Command::new("openbox")
                    .args(["--sm-disable", "--startup", r#"sh -c 'touch "$READY"'"#])
                    .env("READY", &ready)
                    .stdout(Stdio::null())
                    .env("DISPLAY", &display)
                    .stderr(Stdio::null()),
            );
            wait_until("openbox starts", || ready.exists());
            process
        });
        let mut game = Process::start(
            probe()
                .env("DISPLAY", &display)
                .env("WINIT_X11_SCALE_FACTOR", scale.to_string())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped()),
        );
        let output = BufReader::new(game.0.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let mut desktop = Self {
            game,
            _window_manager: window_manager,
            _server: server,
            lines,
            display,
            framebuffer: folder.join("Xvfb_screen0"),
            window: String::new(),
        };
        desktop.expect("drawn");
        desktop.window = desktop.xdotool("search --sync --onlyvisible --name ^probe$");
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    pub(crate) fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.replace("WINDOW", &self.window).split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is needed; on Debian: apt-get install xdotool");
        assert!(output.status.success(), "xdotool {arguments}: {output:?}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Skips to the probe's next line that starts with `prefix`, and returns the rest of it.
    #[track_caller]
    pub(crate) fn expect(&self, prefix: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self
                .lines
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(line) if line.starts_with(prefix) => return line[prefix.len()..].trim().into(),
                Ok(_) => {}
                Err(error) => panic!("the probe did not print {prefix:?}: {error}"),
            }
        }
    }

    /// Waits until the screen has these colours at these places.
    pub(crate) fn expect_pixels(&self, expected: &[(usize, usize, Color)]) {
        wait_until(&format!("the screen shows {expected:?}"), || {
            // An XWD file: a header of big-endian words, a colour table, then BGRX rows.
            let file = std::fs::read(&self.framebuffer).unwrap();
            let word = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
            let (start, stride) = (word(0) + word(19) * 12, word(12));
            expected.iter().all(|&(x, y, color)| {
                file[start + y * stride + x * 4..][..3] == [color.b, color.g, color.r]
            })
        });
    }

    /// Whether the probe ended well, and what it wrote to standard error.
    pub(crate) fn wait_for_exit(&mut self) -> (bool, String) {
        let game = &mut self.game.0;
        wait_until("the probe exits", || game.try_wait().unwrap().is_some());
        let mut errors = String::new();
        game.stderr
            .take()
            .unwrap()
            .read_to_string(&mut errors)
            .unwrap();
        (game.wait().unwrap().success(), errors)
    }
}
