//! What `page/harness.js` calls.

#![expect(unreachable_pub, reason = "JavaScript reaches them")]

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result};
use cna_core::{GraphicsDevice, PresentationMode};
use cna_tests::{Backend, Case, Files, Scene, SceneFile};
use cna_web::View;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::page::{Page, renderer};
use crate::{page_tests, protocol};

thread_local! {
    static CASES: RefCell<Vec<Rc<Case>>> =
        RefCell::new(cna_tests::all_cases().into_iter().map(Rc::new).collect());
    static FILES: RefCell<Files> = RefCell::default();
    static SCENES: RefCell<Vec<Scene>> = RefCell::default();
}

fn for_js<T>(action: impl FnOnce() -> Result<T>) -> Result<T, JsValue> {
    action().map_err(|error| format!("{error:#}").into())
}

#[wasm_bindgen(start)]
fn start() {
    cna_web::report_to_console();
}

#[wasm_bindgen(js_name = addSceneFile)]
pub fn add_scene_file(name: String, bytes: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(name, bytes));
}

#[wasm_bindgen(js_name = useScenes)]
pub fn use_scenes(json: &[u8]) -> Result<(), JsValue> {
    for_js(|| {
        let file = SceneFile::from_bytes(json, &FILES.take())?;
        CASES.with_borrow_mut(|cases| cases.extend(file.cases().into_iter().map(Rc::new)));
        SCENES.set(file.scenes().to_vec());
        Ok(())
    })
}

/// A case or a scene, on a device of its own.
#[wasm_bindgen]
pub struct Shown {
    draw: Box<dyn FnMut() -> Result<()>>,
    view: View,
}

fn mount(host: &HtmlElement, (width, height): (u32, u32)) -> Result<(View, GraphicsDevice)> {
    let view = View::mount(renderer()?, host, width, height)?;
    let device = view.device().clone();
    // The DOM is judged as drawn at the scale; pixels are judged as enlarged.
    if Backend::of(&device)? != Backend::HtmlDom {
        view.set_mode(PresentationMode::IntegerScale)?;
    }
    Ok((view, device))
}

#[wasm_bindgen]
impl Shown {
    /// A scene's name never has the slash that a case's has.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, host: &HtmlElement) -> Result<Shown, JsValue> {
        for_js(|| {
            let case = CASES.with_borrow(|all| all.iter().find(|c| c.name() == name).cloned());
            if let Some(case) = case {
                let (view, device) = mount(host, case.size())?;
                let draw = Box::new(move || case.draw(&device));
                return Ok(Self { draw, view });
            }
            let scene = SCENES.with_borrow(|all| all.iter().find(|s| s.name() == name).cloned());
            let scene = scene.context("the page has no such case or scene")?;
            let (view, device) = mount(host, scene.size())?;
            let mut frame = scene.prepare(&device)?;
            let draw = Box::new(move || frame().and_then(|()| Ok(device.present()?)));
            Ok(Self { draw, view })
        })
    }

    pub fn draw(&mut self) -> Result<(), JsValue> {
        for_js(&mut self.draw)
    }

    /// Of the software renderer's bytes, which must be those that it stores natively.
    pub fn digest(&self) -> Result<Option<String>, JsValue> {
        let device = self.view.device();
        for_js(|| match Backend::of(device)? {
            Backend::Software => Ok(Some(device.with_back_buffer(protocol::digest)?)),
            _ => Ok(None),
        })
    }
}

#[wasm_bindgen(js_name = listTests)]
pub fn list_tests() -> Result<String, JsValue> {
    let plans: Vec<_> = page_tests::all().into_iter().map(|t| t.plan).collect();
    for_js(|| Ok(serde_json::to_string(&plans)?))
}

#[wasm_bindgen(js_name = runTest)]
pub async fn run_test(name: String, browser: String, ask: js_sys::Function) -> Result<(), JsValue> {
    let test = page_tests::all().into_iter().find(|t| t.plan.name == name);
    let test = test.ok_or("the page has no such test")?;
    let outcome = (test.run)(Page::new(browser, ask)).await;
    for_js(|| outcome)
}
