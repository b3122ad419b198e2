//! Downloads from a loopback server.

mod checks;
mod resuming;
mod server;

use std::{fs, sync::Mutex, thread, time::Duration};

use ribolearn::{
    core::Progress,
    data::{Cache, Check, Dataset, Error},
};
use tempfile::TempDir;

use crate::server::{Reply, Server};

const OLD: &[u8] = b"gene,score\nAB1,1\nAB2,2\n";
const NEW: &[u8] = b"gene,score\nCD1,3\nCD2,4\nCD3,5\n";
const TABLE: Check = Check::Csv { column: "gene" };

/// An empty cache, and the server of its one file.
struct Trial {
    server: Server,
    cache: Cache,
    dataset: Dataset<'static>,
    warnings: Mutex<String>,
    _folder: TempDir,
}

impl Trial {
    fn new(check: Check<'static>, script: impl IntoIterator<Item = Reply>) -> Self {
        let (server, folder) = (Server::new(script), TempDir::new().expect("a folder"));
        let cache = Cache::new(folder.path().join("new")).with_mirror(&server.url).expect("a URL");
        let dataset = Dataset { name: "set", file: "f", url: "provider/f", credit: "", check };
        Self { server, cache, dataset, warnings: Mutex::default(), _folder: folder }
    }

    fn download(&self) -> Result<Vec<u8>, Error> {
        self.cache.download(&self.dataset, self).map(|path| fs::read(path).expect("a file"))
    }

    fn cached(&self) -> Option<Vec<u8>> {
        fs::read(self.cache.path(&self.dataset)).ok()
    }

    fn fails(&self, message: &str) {
        let error = self.download().expect_err(message).to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(self.cached(), None);
    }

    fn warned(&self, message: &str) -> bool {
        self.warnings.lock().expect("no panic").contains(message)
    }
}

impl Progress for Trial {
    fn start(&self, _: &str, _: usize) {}
    fn advance(&self, _: usize) {}
    fn note(&self, _: &str) {}
    fn warn(&self, message: &str) {
        self.warnings.lock().expect("no panic").push_str(message);
    }
}

#[test]
fn concurrent_runs_fetch_a_file_once() {
    let trial = Trial::new(TABLE, [Reply::new(200, OLD)]);
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(trial.download().unwrap(), OLD));
        }
    });
    assert_eq!(trial.server.requests(), ["/f"]);
}

#[test]
fn a_file_that_fails_its_check_is_replaced_only_by_a_refresh() {
    let trial = Trial::new(TABLE, [Reply::new(200, OLD), Reply::new(200, NEW)]);
    trial.download().unwrap();
    fs::write(trial.cache.path(&trial.dataset), &OLD[..13]).unwrap();
    let error = trial.download().unwrap_err().to_string();
    assert!(error.contains("cut short") && error.contains("--refresh"), "{error}");
    assert_eq!(trial.cached().unwrap(), &OLD[..13]);
    trial.cache.refresh(&trial.dataset, &trial).unwrap();
    assert_eq!(trial.download().unwrap(), NEW);
}

#[test]
fn a_refresh_keeps_the_old_file_until_the_new_one_is_good() {
    let new = Reply::new(200, NEW);
    let script = [Reply::new(200, OLD), new.clone().cut_at(17), Reply::new(200, "<html>"), new];
    let trial = Trial::new(TABLE, script);
    trial.download().unwrap();
    assert!(trial.cache.refresh(&trial.dataset, &trial).is_err());
    assert_eq!(trial.cached().unwrap(), OLD);
    trial.cache.refresh(&trial.dataset, &trial).unwrap();
    assert_eq!(trial.cached().unwrap(), NEW);
}

#[test]
fn a_stalled_server_gives_an_error_that_says_which_file_to_put_where() {
    let mut trial = Trial::new(TABLE, [Reply::new(200, OLD).stalling_at(5)]);
    trial.cache = trial.cache.with_timeout(Duration::from_millis(200));
    let error = trial.download().unwrap_err();
    assert!(error.is_offline());
    for part in ["timed out", "provider/f", trial.cache.path(&trial.dataset).to_str().unwrap()] {
        assert!(error.to_string().contains(part), "{error}");
    }
}

#[test]
fn a_refusal_or_a_redirect_loop_is_an_error() {
    Trial::new(TABLE, [Reply::new(404, OLD)]).fails("404 Not Found");
    Trial::new(TABLE, vec![Reply::new(302, "").with("location", "/f"); 20]).fails("redirects");
}
