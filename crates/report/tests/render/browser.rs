//! The layout of pages in Chromium: `cargo test --workspace --test render -- --ignored`.
//!
//! `CHROMIUM` names the browser if it is not on the path. `RIBOLEARN_PAGES` lists more pages to
//! check, as `PATH` lists folders; relative paths start at the workspace. The samples are left in
//! `target/tmp` to be looked at.
#![cfg(unix)]

use std::{env, fs, os::unix::fs::MetadataExt, path::Path, process::Command};

use ribolearn_report::{Block, Document, Section, Table};

use crate::samples;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                     --disable-background-networking --disable-component-update --dump-dom";

/// What is wrong with a page on a phone or a desktop, a line for each fault.
fn faults(page: &str) -> String {
    run(page, &[360, 1280], include_str!("measure.js"))
}

/// What `script` finds in frames of these widths.
fn run(page: &str, widths: &[u32], script: &str) -> String {
    let folder = tempfile::tempdir().expect("a temporary folder");
    // The page is framed unchanged, so its own policy holds, and at widths that no window allows.
    let source = page.replace('&', "&amp;").replace('"', "&quot;");
    let frame = |width| format!("<iframe width={width} height=800 srcdoc=\"{source}\"></iframe>");
    let frames = String::from_iter(widths.iter().map(frame));
    let path = folder.path().join("frames.html");
    fs::write(
        &path,
        format!("<!DOCTYPE html><meta charset=utf-8>{frames}<script>{script}</script>"),
    )
    .expect("the page is written");

    let is_root = path.metadata().expect("the page exists").uid() == 0;
    let output = Command::new(env::var_os("CHROMIUM").unwrap_or("chromium".into()))
        .args(FLAGS.split(' '))
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(path)
        .output()
        .expect("chromium is on the path, or named by CHROMIUM");
    let dom = String::from_utf8_lossy(&output.stdout);
    let found = dom.split_once("<body>Found:").and_then(|(_, rest)| rest.split_once("</body>"));
    let log = String::from_utf8_lossy(&output.stderr);
    found.unwrap_or_else(|| panic!("the page was not measured: {log}")).0.into()
}

#[test]
#[ignore = "needs Chromium"]
fn pages_are_laid_out_well() {
    let mut pages = Vec::new();
    for (name, document) in [("realistic", samples::realistic()), ("awkward", samples::awkward())] {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.html"));
        fs::write(&path, document.html().unwrap()).unwrap();
        pages.push(path);
    }
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let listed = env::var_os("RIBOLEARN_PAGES").unwrap_or_default();
    let listed = env::split_paths(&listed).filter(|path| !path.as_os_str().is_empty());
    pages.extend(listed.map(|path| workspace.join(path)));

    for path in pages {
        let page = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        let faults = faults(&page);
        assert!(faults.is_empty(), "{}:\n{faults}", path.display());
    }
}

#[test]
#[ignore = "needs Chromium"]
fn each_kind_of_fault_is_found() {
    let damage = [
        ("<main>", "<main><svg style='height: 0'></svg>", "figure without size"),
        (">Chance<", " x='900'>Chance<", "text outside its figure: Chance"),
        (">Chosen<", ">Chosen</text><text>A</text><text>B<", "overlapping text: A and B"),
        (".scroll { overflow-x: auto; }", "", "360: page too wide"),
        ("id=\"genes\"", "", "broken link: #genes"),
        ("Risk genes</h2>", "<b>Risk</b></h2>", "foreign element: b"),
        ("<h1>", "<h1 onclick=''>", "foreign attribute: onclick"),
        ("</style>", "h1 { background: url(absent.png) }</style>", "style that fetches"),
        ("default-src 'none';", "", "no policy"),
    ];
    let page = samples::realistic().html().unwrap();
    let faults = faults(&damage.iter().fold(page, |page, (from, to, _)| page.replace(from, to)));
    for (_, _, fault) in damage {
        assert!(faults.contains(fault), "{fault} is not among:\n{faults}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_searchable_table_pages_sorts_and_finds_and_its_text_stays_text() {
    let row =
        |rank: usize| [rank.into(), format!("G{rank}").into(), ["even", "odd"][rank % 2].into()];
    let mut table =
        Table::new("genes", "Genes", ["Rank", "Gene", "Note"]).with_rows((1..=1_000).map(row));
    table.push([1_001.into(), "</script><b>".into()]);
    let section = Section::new("genes", "Genes").with(Block::Searchable(table));
    let page = Document::new("Genes", [section]).html().unwrap();
    let seen = run(&page, &[1280], include_str!("search.js"));
    let expected = [
        "1–25 of 1001: G1",
        "26–50 of 1001: G26",
        "1–25 of 1001: G1",
        "1–25 of 1001: %3C%2Fscript%3E%3Cb%3E",
        "1–25 of 1001: %3C%2Fscript%3E%3Cb%3E",
        "1–5 of 5: G990",
        "1–1 of 1: %3C%2Fscript%3E%3Cb%3E",
        "No match: ",
    ];
    assert_eq!(Vec::from_iter(seen.lines()), expected);
    assert_eq!(faults(&page), "");
}
