//! What a page test can do. Each test gets a fresh page under a strict Content-Security-Policy,
//! and fails if anything reaches `console.error` or breaks that policy.

use anyhow::{Context, Result, anyhow};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use cna_core::{ImageAlpha, Pixmap};
use cna_web::{ElementRenderer, View};
use js_sys::{Function, Promise};
use serde_json::{Value, json};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Document, HtmlElement, Window};

use crate::protocol::Request;

/// A new renderer of the kind under test.
pub fn renderer() -> cna_core::Result<impl ElementRenderer> {
    cfg_select! {
        feature = "canvas" => cna_canvas::CanvasRenderer::new(),
        feature = "htmldom" => cna_htmldom::HtmlDomRenderer::new(),
        _ => cna_web::PixelCanvas::new(cna_software::SoftwareRenderer::new()),
    }
}

/// Lets `?` take what JavaScript threw.
pub fn js<T>(result: Result<T, JsValue>) -> Result<T> {
    result.map_err(|error| anyhow!("{error:?}"))
}

/// The page, and the driver behind it.
#[derive(Debug)]
pub struct Page {
    browser: String,
    ask: Function,
}

impl Page {
    pub(crate) fn new(browser: String, ask: Function) -> Self {
        Self { browser, ask }
    }

    /// `chromium`, `firefox` or `webkit`.
    pub fn browser(&self) -> &str {
        &self.browser
    }

    /// The window.
    pub fn window(&self) -> Window {
        web_sys::window().expect("tests run in a page")
    }

    /// The document.
    pub fn document(&self) -> Document {
        self.window().document().expect("tests run in a page")
    }

    /// Screenshot pixels in a CSS pixel.
    pub fn scale(&self) -> u32 {
        self.window().device_pixel_ratio() as u32
    }

    /// Adds a `<div>` with these CSS declarations to the body, which is magenta and has no margin.
    pub fn add(&self, style: &str) -> Result<HtmlElement> {
        let element: HtmlElement = js(self.document().create_element("div"))?.unchecked_into();
        element.style().set_css_text(style);
        let body = self.document().body().context("no body")?;
        js(body.append_child(&element))?;
        Ok(element)
    }

    /// Shows a renderer at its logical size. The first one is at the page's corner.
    pub fn mount(&self, renderer: impl ElementRenderer, width: u32, height: u32) -> Result<View> {
        let host = self.add(&format!("width: {width}px; height: {height}px"))?;
        Ok(View::mount(renderer, &host, width, height)?)
    }

    /// Waits for the next animation frame.
    pub async fn frame(&self) {
        let frame = Promise::new(&mut |resolve, _| {
            self.window().request_animation_frame(&resolve).ok();
        });
        JsFuture::from(frame).await.ok();
    }

    /// What the window shows once what is pending is painted, in device pixels.
    pub async fn screenshot(&self) -> Result<Pixmap> {
        self.frame().await;
        self.frame().await;
        let reply = self.request(Request::Screenshot).await?;
        let file = BASE64_STANDARD.decode(reply.as_str().context("no screenshot")?)?;
        Ok(Pixmap::decode(&file, ImageAlpha::Raw)?)
    }

    /// Runs the body of an async JavaScript function, and gives what it returns. Calls share
    /// nothing but what they put on `window`.
    pub async fn eval(&self, body: &str) -> Result<Value> {
        self.request(Request::Eval(body.into())).await
    }

    /// Sends a WebDriver command.
    pub async fn post(&self, command: &str, body: Value) -> Result<Value> {
        self.request(Request::Post(command.into(), body)).await
    }

    /// Sends a command of Chromium's DevTools protocol.
    pub async fn devtools(&self, command: &str, parameters: Value) -> Result<Value> {
        let body = json!({ "cmd": command, "params": parameters });
        self.post("goog/cdp/execute", body).await
    }

    /// Resizes the window.
    pub async fn set_viewport(&self, width: u32, height: u32) -> Result<()> {
        let request = Request::Viewport(width, height);
        self.request(request).await.map(drop)
    }

    /// Takes what has reached `console.error`, so that it does not fail the test.
    pub async fn take_problems(&self) -> Result<Vec<String>> {
        let problems = self.eval("return window.problems.splice(0)").await?;
        Ok(serde_json::from_value(problems)?)
    }

    async fn request(&self, request: Request) -> Result<Value> {
        let request = serde_json::to_string(&request)?.into();
        let reply: Promise = js(self.ask.call1(&JsValue::NULL, &request))?.unchecked_into();
        let reply = js(JsFuture::from(reply).await)?.as_string();
        let reply: Result<Value, String> = serde_json::from_str(&reply.context("no reply")?)?;
        reply.map_err(anyhow::Error::msg)
    }
}
