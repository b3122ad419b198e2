//! Downloads that are interrupted.

use crate::{NEW, OLD, Reply, TABLE, Trial, checks::OLD_SHA256};

const RESUMED: &str = "/f bytes=14- \"1\"";

fn cut() -> Reply {
    Reply::new(200, OLD).with("etag", "\"1\"").cut_at(14)
}

fn rest(file: &[u8]) -> Reply {
    Reply::part(file, 14, file.len())
}

#[test]
fn a_later_run_resumes_through_a_redirect() {
    let moved = Reply::new(302, "").with("location", "/g");
    let trial = Trial::new(TABLE, [cut(), Reply::new(503, ""), moved, rest(OLD)]);
    trial.fails("503");
    assert_eq!(trial.download().unwrap(), OLD);
    assert_eq!(trial.server.requests(), ["/f", RESUMED, RESUMED, "/g bytes=14- \"1\""]);
}

#[test]
fn a_download_goes_on_for_as_long_as_it_gets_further() {
    let script = [cut(), Reply::part(OLD, 14, 16), Reply::part(OLD, 16, OLD.len())];
    assert_eq!(Trial::new(TABLE, script).download().unwrap(), OLD);
    Trial::new(TABLE, [cut(), cut(), rest(OLD)]).fails("broke");
}

#[test]
fn a_whole_file_sent_in_answer_to_a_range_replaces_the_first_bytes() {
    let trial = Trial::new(TABLE, [cut(), Reply::new(200, NEW)]);
    assert_eq!(trial.download().unwrap(), NEW);
    assert_eq!(trial.server.requests(), ["/f", RESUMED]);
}

#[test]
fn a_range_that_does_not_continue_the_file_starts_it_again() {
    let changed = rest(NEW).with("etag", "\"2\"");
    let misplaced = Reply::part(OLD, 11, OLD.len());
    let shrunk = Reply::new(416, "").with("content-range", "bytes */9");
    for reply in [changed, misplaced, shrunk] {
        let trial = Trial::new(TABLE, [cut(), reply, Reply::new(200, NEW)]);
        assert_eq!(trial.download().unwrap(), NEW);
        assert_eq!(trial.server.requests(), ["/f", RESUMED, "/f"]);
    }
}

#[test]
fn a_partial_file_that_is_already_whole_is_kept() {
    let unfinished = Reply::new(200, [OLD, b"\n"].concat()).cut_at(OLD.len());
    let nothing_left = Reply::new(416, "").with("content-range", &format!("bytes */{}", OLD.len()));
    assert_eq!(Trial::new(OLD_SHA256, [unfinished, nothing_left]).download().unwrap(), OLD);
}

#[test]
fn the_date_stands_in_for_a_weak_tag() {
    let dated = Reply::new(200, OLD).with("etag", "W/\"1\"").with("last-modified", "Mon");
    let trial = Trial::new(TABLE, [dated.cut_at(14), rest(OLD)]);
    assert_eq!(trial.download().unwrap(), OLD);
    assert_eq!(trial.server.requests()[1], "/f bytes=14- Mon");
}

#[test]
fn without_a_version_only_a_file_with_a_checksum_is_resumed() {
    let (stale, whole) = (Reply::new(200, NEW).cut_at(14), Reply::new(200, OLD));
    let unchecked = Trial::new(TABLE, [stale.clone(), whole.clone()]);
    assert_eq!(unchecked.download().unwrap(), OLD);
    assert_eq!(unchecked.server.requests(), ["/f", "/f"]);

    let checked = Trial::new(OLD_SHA256, [stale, rest(OLD), whole]);
    assert_eq!(checked.download().unwrap(), OLD);
    assert_eq!(checked.server.requests(), ["/f", "/f bytes=14-", "/f"]);
}

#[test]
fn bytes_from_another_address_are_not_resumed() {
    let mut trial = Trial::new(TABLE, [cut(), Reply::new(503, ""), Reply::new(200, NEW)]);
    trial.fails("503");
    trial.cache = trial.cache.with_mirror(&format!("{}/other/", trial.server.url)).unwrap();
    assert_eq!(trial.download().unwrap(), NEW);
    assert_eq!(trial.server.requests()[2], "/other/f");
}
