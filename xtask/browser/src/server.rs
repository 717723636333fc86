//! Static files on loopback.
//!
//! It answers one request on each connection. tiny_http keeps connections open on a thread pool
//! that can leave one of a browser's parallel requests waiting behind an idle connection.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, thread};

use anyhow::{Context, Result};
use percent_encoding::percent_decode_str;

/// All that cna needs of a Content-Security-Policy.
pub const STRICT_POLICY: &str =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src data:";

const LONGEST_REQUEST: u64 = 64 << 10;

/// What to serve.
#[derive(Clone, Debug, Default)]
pub struct Site {
    folders: Vec<PathBuf>,
    headers: String,
}

impl Site {
    /// The files under a folder.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self::default().folder(folder)
    }

    /// Looks in another folder for what the earlier ones lack.
    #[must_use]
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Adds a header to every response.
    #[must_use]
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    /// Serves on a loopback port, or with 0 on any free one, until the server is dropped.
    pub fn serve(self, port: u16) -> Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))?;
        let server = Server {
            address: listener.local_addr()?,
            stopped: Arc::default(),
        };
        let (site, stopped) = (Arc::new(self), server.stopped.clone());
        thread::spawn(move || {
            let connections = listener.incoming().flatten();
            for connection in connections.take_while(|_| !stopped.load(Ordering::SeqCst)) {
                let site = site.clone();
                // A browser that hangs up early is no error of ours.
                thread::spawn(move || site.answer(&connection).ok());
            }
        });
        Ok(server)
    }

    fn answer(&self, mut connection: &TcpStream) -> io::Result<()> {
        let mut lines = BufReader::new(connection.take(LONGEST_REQUEST)).lines();
        let request = lines.next().transpose()?.unwrap_or_default();
        // Closing with headers unread would reset the connection.
        while lines.next().transpose()?.is_some_and(|l| !l.is_empty()) {}
        let (status, kind, body) = match self.find(&request) {
            Some((file, body)) => ("200 OK", media_type(&file), body),
            None => ("404 Not Found", "text/plain", b"not found".to_vec()),
        };
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
             Cache-Control: no-store\r\nConnection: close\r\n{}\r\n",
            body.len(),
            self.headers
        );
        connection.write_all(&[head.into_bytes(), body].concat())
    }

    fn find(&self, request: &str) -> Option<(PathBuf, Vec<u8>)> {
        let path = request.strip_prefix("GET /")?.split([' ', '?']).next()?;
        let path = percent_decode_str(path).decode_utf8().ok()?;
        let path = Path::new(if path.is_empty() { "index.html" } else { &path });
        let stays_inside = path
            .components()
            .all(|part| matches!(part, Component::Normal(_)));
        let mut folders = self.folders.iter().filter(|_| stays_inside);
        let body = folders.find_map(|folder| fs::read(folder.join(path)).ok())?;
        Some((path.into(), body))
    }
}

fn media_type(file: &Path) -> &'static str {
    match file.extension().and_then(|ending| ending.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js" | "mjs") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("css") => "text/css",
        Some("json") => "application/json",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}

/// A running server.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    stopped: Arc<AtomicBool>,
}

impl Server {
    /// The address of a file, or with `""` of `index.html`.
    pub fn url(&self, path: &str) -> String {
        format!("http://{}/{path}", self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
        // Wakes the thread that waits for a connection.
        TcpStream::connect(self.address).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn serves_its_folder_and_nothing_above_it() -> Result<()> {
        let root = tempfile::tempdir()?;
        let public = root.path().join("public");
        fs::create_dir(&public)?;
        fs::write(public.join("a b.wasm"), "module")?;
        let private = root.path().join("private.txt");
        fs::write(&private, "private")?;
        let server = Site::new(public).header("X-Test", "yes").serve(0)?;

        let found = minreq::get(server.url("a%20b.wasm?v=1")).send()?;
        assert_eq!(found.as_str()?, "module");
        assert_eq!(found.header("content-type"), Some("application/wasm"));
        assert_eq!(found.header("x-test"), Some("yes"));
        let absolute = private.to_string_lossy();
        for path in ["../private.txt", "%2e%2e/private.txt", &absolute, "none"] {
            assert_eq!(minreq::get(server.url(path)).send()?.status_code, 404);
        }
        Ok(())
    }
}
