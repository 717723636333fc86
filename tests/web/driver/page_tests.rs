//! Runs the tests of `src/page_tests`, and does for them what only a driver can.

use anyhow::{Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use cna_browser::{Browser, BrowserKind};
use cna_web_tests::protocol::{Request, TestPlan};
use serde::Deserialize;
use serde_json::Value;

use crate::session::{TestSite, VIEWPORT};

pub(crate) enum Verdict {
    Passed,
    Failed(anyhow::Error),
    LeftOut(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Turn {
    Request(String),
    Problems(Vec<String>),
}

pub(crate) fn run(
    site: &TestSite,
    browser: &Browser,
    kind: BrowserKind,
    scale: u32,
    filter: &str,
) -> Result<Vec<(String, Verdict)>> {
    let list = browser.call("listTests", &[])?;
    let mut plans: Vec<TestPlan> = serde_json::from_str(list.as_str().unwrap_or_default())?;
    plans.retain(|plan| plan.name.contains(filter) && (scale == 1 || plan.both_scales));
    let verdict = |plan: &TestPlan| match plan.not_in.iter().find(|(b, _)| b == kind.name()) {
        Some((_, reason)) => Verdict::LeftOut(reason.clone()),
        None => {
            run_one(site, browser, kind, plan).map_or_else(Verdict::Failed, |()| Verdict::Passed)
        }
    };
    Ok(plans.iter().map(|p| (p.name.clone(), verdict(p))).collect())
}

fn run_one(site: &TestSite, browser: &Browser, kind: BrowserKind, plan: &TestPlan) -> Result<()> {
    site.open(browser)?;
    browser.set_viewport(VIEWPORT.0, VIEWPORT.1)?;
    let mut turn = browser.call(
        "startTest",
        &[plan.name.as_str().into(), kind.name().into()],
    )?;
    let problems = loop {
        match serde_json::from_value(turn)? {
            Turn::Problems(problems) => break problems.join("\n"),
            Turn::Request(request) => {
                let reply = answer(browser, serde_json::from_str(&request)?);
                let reply = serde_json::to_string(&reply.map_err(|error| format!("{error:#}")))?;
                turn = browser.call("resumeTest", &[reply.into()])?;
            }
        }
    };
    match &plan.panic {
        None => ensure!(problems.is_empty(), problems),
        Some(words) => ensure!(
            problems.contains(words) && problems.matches("panicked at").count() == 1,
            "expected one panic with {words:?}, but the console got {problems:?}"
        ),
    }
    Ok(())
}

fn answer(browser: &Browser, request: Request) -> Result<Value> {
    match request {
        Request::Screenshot => Ok(BASE64_STANDARD.encode(browser.screenshot()?).into()),
        Request::Eval(body) => browser.eval(&body, &[]),
        Request::Post(command, body) => browser.post(&command, &body),
        Request::Viewport(width, height) => browser.set_viewport(width, height).map(Value::from),
    }
}
