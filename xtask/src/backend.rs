//! The renderers and browsers that a command can be asked for.

use std::fmt;

use clap::ValueEnum;
use clap::builder::PossibleValue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
pub(crate) enum Backend {
    Software,
    HtmlDom,
    Canvas,
    Blend2d,
    Skia,
}

impl Backend {
    /// Its name on the command line, in `cna-<name>` and as a Cargo feature.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Software => "software",
            Self::HtmlDom => "htmldom",
            Self::Canvas => "canvas",
            Self::Blend2d => "blend2d",
            Self::Skia => "skia",
        }
    }

    /// Whether it draws with a C++ library, which only a feature brings in.
    pub(crate) fn has_engine(self) -> bool {
        matches!(self, Self::Blend2d | Self::Skia)
    }

    /// The browser that it runs in, given `--browser`, or `None` if it runs natively.
    pub(crate) fn browser(self, asked: Option<Browser>) -> Option<Browser> {
        match self {
            Self::HtmlDom | Self::Canvas => asked.or(Some(Browser::Chromium)),
            Self::Software => asked,
            Self::Blend2d | Self::Skia => None,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One renderer, or `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backends {
    One(Backend),
    All,
}

impl Backends {
    pub(crate) fn to_vec(self) -> Vec<Backend> {
        match self {
            Self::One(backend) => vec![backend],
            Self::All => Backend::value_variants().to_vec(),
        }
    }
}

impl ValueEnum for Backends {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::One(Backend::Software),
            Self::One(Backend::HtmlDom),
            Self::One(Backend::Canvas),
            Self::One(Backend::Blend2d),
            Self::One(Backend::Skia),
            Self::All,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::One(backend) => backend.name(),
            Self::All => "all",
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
pub(crate) enum Browser {
    Chromium,
    Firefox,
    WebKit,
}

impl fmt::Display for Browser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Chromium => "chromium",
            Self::Firefox => "firefox",
            Self::WebKit => "webkit",
        })
    }
}
