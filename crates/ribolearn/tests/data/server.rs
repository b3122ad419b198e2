//! A loopback server that plays a script, down to cutting a connection or falling silent.

use std::{
    io::{self, BufRead, BufReader, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

/// The answer to one request.
#[derive(Clone)]
pub struct Reply {
    head: String,
    body: Vec<u8>,
    stalls: bool,
}

impl Reply {
    pub fn new(status: u16, body: impl AsRef<[u8]>) -> Self {
        let body = body.as_ref().to_vec();
        let head = format!("HTTP/1.1 {status} -\r\nconnection: close\r\n");
        let length = body.len();
        Self { head, body, stalls: false }.with("content-length", &length.to_string())
    }

    /// The bytes of `file` from `start` to `end`.
    pub fn part(file: &[u8], start: usize, end: usize) -> Self {
        let range = format!("bytes {start}-{}/{}", end - 1, file.len());
        Self::new(206, &file[start..end]).with("content-range", &range)
    }

    pub fn with(mut self, header: &str, value: &str) -> Self {
        self.head += &format!("{header}: {value}\r\n");
        self
    }

    pub fn cut_at(mut self, length: usize) -> Self {
        self.body.truncate(length);
        self
    }

    pub fn stalling_at(self, length: usize) -> Self {
        Self { stalls: true, ..self.cut_at(length) }
    }
}

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// Gives the replies in turn, and then 503.
    pub fn new(script: impl IntoIterator<Item = Reply>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let url = format!("http://{}", listener.local_addr().expect("an address"));
        let requests = Arc::new(Mutex::new(Vec::new()));
        let (log, mut script) = (Arc::clone(&requests), Vec::from_iter(script).into_iter());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let summary = lines.take_while(|line| !line.is_empty()).filter_map(summarise);
                let request = Vec::from_iter(summary).join(" ");
                log.lock().expect("no panic").push(request);
                let reply = script.next().unwrap_or_else(|| Reply::new(503, ""));
                // The client may hang up at any point.
                let _ = stream.write_all(&[reply.head.as_bytes(), b"\r\n", &reply.body].concat());
                if reply.stalls {
                    let _ = io::copy(&mut stream, &mut io::sink());
                }
            }
        });
        Self { url, requests }
    }

    /// The path, Range and If-Range of each request so far.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().expect("no panic").clone()
    }
}

fn summarise(line: String) -> Option<String> {
    let value = ["GET ", "range: ", "if-range: "].iter().find_map(|key| line.strip_prefix(key))?;
    Some(value.trim_end_matches(" HTTP/1.1").to_owned())
}
