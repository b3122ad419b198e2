//! Completing a partial file over HTTP.

use std::io::{Read, Write};

use md5::Md5;
use ribolearn_core::Progress;
use ureq::{Agent, Body, http::Response};

use super::{Cause, Check, Dataset, check, partial::Partial};

/// One file's requests.
pub struct Transfer<'a> {
    pub agent: &'a Agent,
    pub dataset: &'a Dataset<'a>,
    pub progress: &'a dyn Progress,
}

/// How the bytes of a complete file came.
#[derive(PartialEq)]
enum Arrival {
    InOnePiece,
    Resumed,
}

impl Transfer<'_> {
    /// Completes the file and checks it. A file that fails is discarded.
    pub fn run(&self, partial: &mut Partial) -> Result<(), Cause> {
        let mut may_start_again = true;
        loop {
            let arrival = self.complete(partial)?;
            let Err(cause) = self.verify(partial) else { return Ok(()) };
            partial.discard()?;
            // The fault may lie in the earlier bytes rather than with the server.
            if !(arrival == Arrival::Resumed && std::mem::take(&mut may_start_again)) {
                return Err(cause);
            }
        }
    }

    fn verify(&self, partial: &Partial) -> Result<(), Cause> {
        let Dataset { file, check, .. } = *self.dataset;
        check.verify(partial.path())?;
        if check != Check::GzipWithMd5Sums {
            return Ok(());
        }
        let folder = partial.url().rsplit_once('/').map_or("", |(folder, _)| folder);
        let url = format!("{folder}/MD5SUMS");
        let list =
            self.agent.get(&url).call().and_then(|mut list| list.body_mut().read_to_string());
        if let Some(md5) = check::listed_md5(&list.unwrap_or_default(), file) {
            return check::require_digest::<Md5>("MD5", md5, partial.path());
        }
        self.progress.warn(&format!("{url} gave no MD5 of {file}; only its CRC was checked"));
        Ok(())
    }

    /// Asks again after a broken connection, for as long as each try gets further.
    fn complete(&self, partial: &mut Partial) -> Result<Arrival, Cause> {
        let mut furthest = 0;
        loop {
            match self.request_rest(partial) {
                Err(Cause::Cut) if partial.size() > furthest => furthest = partial.size(),
                result => return result,
            }
        }
    }

    fn request_rest(&self, partial: &mut Partial) -> Result<Arrival, Cause> {
        // With no version to compare, only the check can tell that the file has changed.
        let is_safe =
            |version: &String| !version.is_empty() || self.dataset.check.covers_every_byte();
        let offset = partial.size();
        let Some(version) = partial.version().filter(|version| offset > 0 && is_safe(version))
        else {
            return self.request_all(partial);
        };
        let mut request = self.agent.get(partial.url()).header("range", format!("bytes={offset}-"));
        if !version.is_empty() {
            request = request.header("if-range", &version);
        }
        let response = request.call()?;
        let (start, total) = content_range(&response);
        // Not every server that obeys Range obeys If-Range.
        let is_unchanged = [version.as_str(), ""].contains(&version_of(&response));
        match response.status().as_u16() {
            206 if is_unchanged && start == Some(offset) => {
                self.progress.note(&format!("resuming {} at byte {offset}", self.dataset.name));
                self.receive(response, total, partial)?;
                Ok(Arrival::Resumed)
            }
            416 if is_unchanged && total == Some(offset) => Ok(Arrival::Resumed),
            206 | 416 => self.request_all(partial),
            _ => self.receive_all(response, partial),
        }
    }

    fn request_all(&self, partial: &mut Partial) -> Result<Arrival, Cause> {
        self.receive_all(self.agent.get(partial.url()).call()?, partial)
    }

    fn receive_all(
        &self,
        response: Response<Body>,
        partial: &mut Partial,
    ) -> Result<Arrival, Cause> {
        if response.status() != 200 {
            return Err(Cause::Status(response.status().as_u16()));
        }
        partial.restart(version_of(&response))?;
        let total = response.body().content_length();
        self.receive(response, total, partial)?;
        Ok(Arrival::InOnePiece)
    }

    fn receive(
        &self,
        response: Response<Body>,
        total: Option<u64>,
        partial: &Partial,
    ) -> Result<(), Cause> {
        let missing = || total.unwrap_or(0).saturating_sub(partial.size());
        self.progress.start(self.dataset.name, missing().try_into().unwrap_or(0));
        let (mut body, mut file) = (response.into_body().into_reader(), partial.append()?);
        let mut buffer = vec![0; 1 << 16];
        loop {
            match body.read(&mut buffer).map_err(ureq::Error::from) {
                Ok(0) if missing() == 0 => return Ok(()),
                Err(ureq::Error::Timeout(_)) => return Err(Cause::TimedOut),
                Ok(0) | Err(_) => return Err(Cause::Cut),
                Ok(count) => {
                    file.write_all(&buffer[..count])?;
                    self.progress.advance(count);
                }
            }
        }
    }
}

fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

/// What If-Range accepts, which a weak ETag is not; empty if there is nothing.
fn version_of(response: &Response<Body>) -> &str {
    let strong_tag = header(response, "etag").filter(|tag| !tag.starts_with("W/"));
    strong_tag.or_else(|| header(response, "last-modified")).unwrap_or_default()
}

/// The first and last numbers of `bytes START-END/TOTAL`, where either side may be `*`.
fn content_range(response: &Response<Body>) -> (Option<u64>, Option<u64>) {
    let range = header(response, "content-range").unwrap_or_default().trim_start_matches("bytes ");
    let number = |text: Option<&str>| text?.parse().ok();
    (number(range.split('-').next()), number(range.split('/').nth(1)))
}
