//! `ribolearn data`, against a loopback mirror.

use std::{net::TcpListener, thread};

use tiny_http::{Response, Server};

use crate::{Sandbox, column};

const SFARI: &str = "gene-symbol,gene-score\nAB1,1\n";

/// The address of a mirror that has SFARI's file and no other.
fn mirror() -> String {
    let server = Server::http("127.0.0.1:0").expect("a free port");
    let url = format!("http://{}/files", server.server_addr());
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let status = if request.url() == "/files/sfari_genes.csv" { 200 } else { 404 };
            let _ = request.respond(Response::from_string(SFARI).with_status_code(status));
        }
    });
    url
}

/// The address of a server that hangs up at once.
fn dead_server() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
    let url = format!("http://{}", listener.local_addr().expect("an address"));
    thread::spawn(move || listener.incoming().for_each(drop));
    url
}

#[test]
fn a_present_file_is_listed_and_is_fetched_again_only_on_request() {
    let old = "gene-symbol\nCD1\n";
    let (sandbox, mirror) = (Sandbox::new().with("sfari_genes.csv", old), mirror());
    let list = sandbox.run(&["data", "list", "--dir", "."]);
    let rows = column(&list, 0).into_iter().zip(column(&list, 1));
    assert_eq!(Vec::from_iter(rows.filter(|row| row.1 != "no")), [("sfari", "yes")]);

    let download = ["data", "download", "sfari", "--dir", ".", "--mirror", &mirror];
    assert_eq!(sandbox.run(&download), "name\tpath\nsfari\t./sfari_genes.csv\n");
    assert_eq!(sandbox.read("sfari_genes.csv"), old.as_bytes());
    sandbox.run(&[&download[..], &["--refresh"]].concat());
    assert_eq!(sandbox.read("sfari_genes.csv"), SFARI.as_bytes());
}

#[test]
fn the_environment_names_the_folder_and_no_proxy_diverts_a_local_mirror() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["data", "download", "sfari", "--mirror", &mirror()]);
    command.env("RIBOLEARN_CACHE", "cache").env("ALL_PROXY", dead_server());
    command.env_remove("NO_PROXY").env_remove("no_proxy").assert().success();
    assert_eq!(sandbox.read("cache/sfari_genes.csv"), SFARI.as_bytes());
}

#[test]
fn the_environment_names_the_mirror() {
    let (sandbox, mirror) = (Sandbox::new(), mirror());
    let mut command = sandbox.command(&["data", "list", "--dir", "."]);
    let list = command.env("RIBOLEARN_MIRROR", &mirror).output().unwrap().stdout;
    assert_eq!(column(&String::from_utf8_lossy(&list), 3)[0], format!("{mirror}/brainspan.zip"));
}

#[test]
fn a_missing_file_does_not_keep_the_others_away() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["data", "download", "--dir", ".", "--mirror", &mirror()]);
    command.assert().code(1).stdout("name\tpath\nsfari\t./sfari_genes.csv\n");
}

#[test]
fn an_unreachable_server_ends_the_run_and_says_where_the_file_goes() {
    let download = ["data", "download", "--dir", "cache", "--mirror", &dead_server()];
    Sandbox::new().fails(&download, 1, "save it as cache/brainspan.zip");
    Sandbox::new().fails(&download, 1, "remaining files were not tried");
}

#[test]
fn an_unknown_name_or_a_bad_mirror_is_bad_usage() {
    let sandbox = Sandbox::new();
    sandbox.fails(&["data", "download", "safari", "--mirror", &mirror()], 2, "sfari");
    sandbox.fails(&["data", "list", "--mirror", "folder"], 2, "http://");
}

#[test]
fn the_output_may_not_be_a_file_of_the_cache_present_or_not() {
    let (sandbox, mirror) = (Sandbox::new(), mirror());
    let download = ["data", "download", "sfari", "--dir", ".", "--mirror", &mirror];
    let onto_itself = [&download[..], &["-o", "sfari_genes.csv"]].concat();
    sandbox.fails(&onto_itself, 2, "would overwrite an input");
    sandbox.fails(&["-o", "brainspan.zip", "data", "list", "--dir", "."], 2, "would overwrite");
    assert!(!sandbox.path("sfari_genes.csv").exists());

    sandbox.run(&[&download[..], &["-o", "paths.tsv"]].concat());
    sandbox.fails(&onto_itself, 2, "would overwrite an input");
    assert_eq!(sandbox.read("sfari_genes.csv"), SFARI.as_bytes());
}
