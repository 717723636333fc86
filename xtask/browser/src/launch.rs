//! Starting each browser so that its screenshots are exact and it stays off the network.

use std::fmt;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::str::FromStr;
use std::sync::Mutex;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, bail, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::Browser;

/// A browser that can be driven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BrowserKind {
    /// Chromium, through `chromedriver`.
    #[default]
    Chromium,
    /// Firefox, through `geckodriver`.
    Firefox,
    /// WebKitGTK, through `WebKitWebDriver` on a display of its own.
    Webkit,
}

impl BrowserKind {
    /// Its name on a command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Chromium => "chromium",
            Self::Firefox => "firefox",
            Self::Webkit => "webkit",
        }
    }
}

impl FromStr for BrowserKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        [Self::Chromium, Self::Firefox, Self::Webkit]
            .into_iter()
            .find(|kind| kind.name() == name)
            .with_context(|| format!("no browser {name:?}: choose chromium, firefox or webkit"))
    }
}

impl fmt::Display for BrowserKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How to start a browser.
#[derive(Clone, Debug)]
pub struct Launch {
    /// Which browser.
    pub kind: BrowserKind,
    /// Device pixels in a CSS pixel.
    pub scale: u32,
    /// The page's size in CSS pixels.
    pub viewport: (u32, u32),
    /// Whether animation frames come as fast as they are drawn. WebKit has no such setting.
    pub unlimited_frame_rate: bool,
    /// Further arguments for Chromium.
    pub chromium_arguments: Vec<String>,
}

impl Launch {
    /// A 1280x720 page at scale 1.
    pub fn new(kind: BrowserKind) -> Self {
        Self {
            kind,
            scale: 1,
            viewport: (1280, 720),
            unlimited_frame_rate: false,
            chromium_arguments: Vec::new(),
        }
    }

    /// Starts the browser with a fresh profile. Dropping it ends every process.
    pub fn start(&self) -> Result<Browser> {
        let driver = Driver::start(self)?;
        let capabilities = match self.kind {
            BrowserKind::Chromium => self.chromium(driver.folder.path()),
            BrowserKind::Firefox => self.firefox(),
            BrowserKind::Webkit => json!({}),
        };
        let browser = Browser::connect(driver, capabilities)
            .with_context(|| format!("{} did not start", self.kind))?;
        browser.set_viewport(self.viewport.0, self.viewport.1)?;
        Ok(browser)
    }

    fn chromium(&self, folder: &Path) -> Value {
        let mut arguments = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-smooth-scrolling",
            "--force-color-profile=srgb",
            "--hide-scrollbars",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ];
        if is_root(folder) {
            // Chromium refuses to start as root otherwise.
            arguments.push("--no-sandbox");
        }
        if self.unlimited_frame_rate {
            arguments.extend(["--disable-frame-rate-limit", "--disable-gpu-vsync"]);
        }
        let scale = format!("--force-device-scale-factor={}", self.scale);
        let profile = format!("--user-data-dir={}", folder.join("profile").display());
        arguments.extend([scale.as_str(), &profile]);
        arguments.extend(self.chromium_arguments.iter().map(String::as_str));
        json!({ "goog:chromeOptions": { "args": arguments } })
    }

    fn firefox(&self) -> Value {
        json!({ "moz:firefoxOptions": {
            "args": ["-headless"],
            "env": { "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1" },
            "prefs": {
                "layout.css.devPixelsPerPx": format!("{}.0", self.scale),
                "layout.frame_rate": if self.unlimited_frame_rate { 0 } else { -1 },
                "gfx.color_management.mode": 0,
                "general.smoothScroll": false,
                "network.dns.disabled": true,
                "network.trr.mode": 5,
                "network.captive-portal-service.enabled": false,
                "network.connectivity-service.enabled": false,
                "app.normandy.enabled": false,
                "datareporting.policy.dataSubmissionEnabled": false,
                "media.gmp-manager.updateEnabled": false,
                "services.settings.server": "data:,",
            },
        } })
    }
}

#[cfg(unix)]
fn is_root(own_file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    own_file.metadata().is_ok_and(|file| file.uid() == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}

/// A WebDriver server, with what it needs. The fields drop in this order.
pub(crate) struct Driver {
    process: Process,
    _display: Option<Process>,
    folder: TempDir,
    pub(crate) port: u16,
}

impl Driver {
    fn start(launch: &Launch) -> Result<Self> {
        // A child that another thread forks would briefly hold the port that we probe below.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock();
        let folder = tempfile::Builder::new().prefix("cna-browser").tempdir()?;
        let mut command = Command::new(match launch.kind {
            BrowserKind::Chromium => "chromedriver",
            BrowserKind::Firefox => "geckodriver",
            BrowserKind::Webkit => "WebKitWebDriver",
        });
        let mut display = None;
        match launch.kind {
            BrowserKind::Chromium => {}
            BrowserKind::Firefox => {
                command.arg("--profile-root").arg(folder.path());
            }
            BrowserKind::Webkit => {
                let (process, name) = start_display(launch)?;
                display = Some(process);
                command
                    .env("DISPLAY", name)
                    .env("GDK_BACKEND", "x11")
                    .env("GDK_SCALE", launch.scale.to_string())
                    .env("NO_AT_BRIDGE", "1");
            }
        }
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?
            .local_addr()?
            .port();
        let log = File::create(folder.path().join("driver.log"))?;
        command
            .arg(format!("--port={port}"))
            .stdout(log.try_clone()?)
            .stderr(log);
        let mut driver = Self {
            process: Process::spawn(&mut command)?,
            _display: display,
            folder,
            port,
        };
        let deadline = Instant::now() + Duration::from_secs(30);
        while TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err() {
            if driver.process.0.try_wait()?.is_some() || Instant::now() > deadline {
                bail!("{command:?} did not start:\n{}", driver.log());
            }
            sleep(Duration::from_millis(10));
        }
        Ok(driver)
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("driver.log")).unwrap_or_default()
    }
}

fn start_display(launch: &Launch) -> Result<(Process, String)> {
    // The margin is for the window's toolbar.
    let [width, height] = [launch.viewport.0, launch.viewport.1].map(|s| (s + 200) * launch.scale);
    let mut process = Process::spawn(
        Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-terminate"])
            .args(["-screen", "0", &format!("{width}x{height}x24")])
            .stdout(Stdio::piped())
            .stderr(Stdio::null()),
    )?;
    let mut number = String::new();
    BufReader::new(process.0.stdout.as_mut().context("no pipe")?).read_line(&mut number)?;
    ensure!(!number.is_empty(), "Xvfb did not start");
    Ok((process, format!(":{}", number.trim())))
}

/// A child that ends when this is dropped.
struct Process(Child);

impl Process {
    fn spawn(command: &mut Command) -> Result<Self> {
        let child = command.stdin(Stdio::null()).spawn();
        child.map(Self).with_context(|| {
            let program = command.get_program().display();
            format!("cannot start {program}; run cargo xtask with --install to get it")
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
