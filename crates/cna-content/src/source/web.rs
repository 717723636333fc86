use std::cell::RefCell;
use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::rc::Rc;

use cna_core::{Error, Result};
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Response;

use super::{Bytes, Memory, Source, not_found};
use crate::name::{self, fold_case};
use crate::preload::{Preloading, candidates_of_any_kind};

/// Files under a URL. They can be read once `preload` has downloaded them.
#[derive(Clone)]
pub(crate) struct Web {
    /// Empty, or ending in a slash.
    root: Rc<str>,
    state: Rc<RefCell<State>>,
}

#[derive(Default)]
struct State {
    arrived: Memory,
    /// The case-folded paths that are on their way or have arrived, and whether as optional files.
    requested: HashSet<(String, bool)>,
    /// What the network or the server failed to deliver. The next preload tries again.
    failed: Vec<Request>,
    /// The case-folded paths that the server does not have.
    missing: HashSet<String>,
}

/// Files of which any number may answer to one name.
struct Request {
    path: String,
    candidates: Vec<String>,
    /// A `.spritefont` file's font need not be beside it.
    optional: bool,
}

impl Web {
    pub(crate) fn new(root: &Path) -> Self {
        let mut root = root.to_string_lossy().replace('\\', "/");
        if !root.is_empty() && !root.ends_with('/') {
            root.push('/');
        }
        Self {
            root: root.into(),
            state: Rc::default(),
        }
    }

    fn request(&self, request: Request, preloading: &Rc<Preloading>) {
        let key = (fold_case(&request.path), request.optional);
        if !self.state.borrow_mut().requested.insert(key.clone()) {
            return;
        }
        preloading.start();
        let (web, preloading) = (self.clone(), preloading.clone());
        spawn_local(async move {
            let outcome = web.download(&request, &preloading).await;
            if outcome.is_err() {
                let mut state = web.state.borrow_mut();
                state.requested.remove(&key);
                if matches!(outcome, Err(Error::File { .. })) {
                    state.failed.push(request);
                }
            }
            preloading.finish(outcome);
        });
    }

    /// A server lists no folders, so spellings are tried in rounds: as given, with each extension,
    /// and then in lower case.
    async fn download(&self, request: &Request, preloading: &Rc<Preloading>) -> Result<()> {
        let given = &request.candidates;
        let folded: Vec<_> = given.iter().map(|path| fold_case(path)).collect();
        let spellings = if *given == folded {
            vec![given]
        } else {
            vec![given, &folded]
        };
        for round in spellings
            .into_iter()
            .flat_map(|paths| [&paths[..1], &paths[1..]])
        {
            let fetches: Vec<_> = round.iter().map(|path| self.fetch(path)).collect();
            let mut found = false;
            for (path, fetch) in round.iter().zip(fetches) {
                let received = receive(fetch, path).await;
                let bytes = received.map_err(|cause| Error::File {
                    path: self.locate(path).into(),
                    cause: Box::new(cause),
                })?;
                if let Some(bytes) = bytes {
                    self.request_references(path, &bytes, preloading);
                    self.state
                        .borrow_mut()
                        .arrived
                        .insert(path.clone(), Bytes::new(bytes));
                    found = true;
                }
            }
            if found {
                return Ok(());
            }
        }
        self.state.borrow_mut().missing.extend(folded);
        if request.optional {
            Ok(())
        } else {
            Err(not_found(self, &request.path, given))
        }
    }

    /// Asks for the files that this one needs. What is wrong with it comes out when it is loaded.
    #[allow(unused_variables, reason = "with no features, no file needs another")]
    fn request_references(&self, path: &str, bytes: &[u8], preloading: &Rc<Preloading>) {
        let request = |reference: &str, extensions: &[&str], optional| {
            if let Ok(path) = name::resolve(name::folder(path), reference) {
                let candidates = name::candidates(&path, extensions);
                self.request(
                    Request {
                        path,
                        candidates,
                        optional,
                    },
                    preloading,
                );
            }
        };
        #[cfg(feature = "bmfont")]
        for page in crate::font::bmfont::page_names(bytes) {
            request(&page, &[], false);
        }
        #[cfg(feature = "sheet")]
        for image in crate::sheet::json::image_names(bytes) {
            request(&image, &[], false);
        }
        #[cfg(feature = "spritefont")]
        if let Some(font) = crate::font::description::font_name(bytes) {
            request(&font, crate::font::OUTLINE_EXTENSIONS, true);
        }
    }

    fn fetch(&self, path: &str) -> JsFuture {
        let parts: Vec<String> = path
            .split('/')
            .map(|part| js_sys::encode_uri_component(part).into())
            .collect();
        JsFuture::from(match web_sys::window() {
            Some(window) => window.fetch_with_str(&self.locate(&parts.join("/"))),
            None => Promise::reject(&"there is no window to fetch with".into()),
        })
    }
}

/// The body of a response, or `None` if the server has no such file.
async fn receive(fetch: JsFuture, path: &str) -> Result<Option<Vec<u8>>> {
    let response: Response = fetch.await.map_err(download_error)?.unchecked_into();
    let kind = response.headers().get("content-type").ok().flatten();
    // Some hosts answer every unknown path with their front page, and object stores with 403.
    let is_page = kind.is_some_and(|kind| kind.starts_with("text/html")) && !path.contains(".htm");
    match response.status() {
        403 | 404 | 410 => Ok(None),
        200..300 if is_page => Ok(None),
        200..300 => {
            let body = response.array_buffer().map_err(download_error)?;
            let body = JsFuture::from(body).await.map_err(download_error)?;
            Ok(Some(Uint8Array::new(&body).to_vec()))
        }
        status => Err(io::Error::other(format!("the server answered {status}")).into()),
    }
}

fn download_error(error: JsValue) -> Error {
    // An error from another realm, such as an iframe, is no `instanceof Error`.
    let message = js_sys::Reflect::get(&error, &"message".into()).unwrap_or(error);
    let message = message.as_string().unwrap_or_default();
    io::Error::other(format!("the download failed: {message}")).into()
}

impl Source for Web {
    fn find(&self, candidates: &[String]) -> Result<Option<String>> {
        let state = self.state.borrow();
        let found = state.arrived.find(candidates)?;
        if found.is_some()
            || candidates
                .iter()
                .any(|path| state.missing.contains(&fold_case(path)))
        {
            return Ok(found);
        }
        Err(Error::AssetNotReady(candidates[0].clone()))
    }

    fn read(&self, path: &str) -> Result<Bytes> {
        self.state.borrow().arrived.read(path)
    }

    fn locate(&self, path: &str) -> String {
        format!("{}{path}", self.root)
    }

    fn preload(&self, path: String, preloading: &Rc<Preloading>) {
        let failed = std::mem::take(&mut self.state.borrow_mut().failed);
        for request in failed {
            self.request(request, preloading);
        }
        let candidates = candidates_of_any_kind(&path);
        self.request(
            Request {
                path,
                candidates,
                optional: false,
            },
            preloading,
        );
    }
}
