//! The commands of the README and the tutorials work as shown.
//!
//! A page's `sh` blocks run in order, in a folder of their own that holds a copy of `fixtures`. A
//! `text` block right after one is its output. A `rust` block is a quote from the example. Any other
//! code must have `<!-- not run: REASON -->` on the line above it.

use std::{env, path::Path};

use assert_cmd::Command;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::{files, in_workspace, read};
use crate::Sandbox;

/// Pages for look-up, whose commands stand for ones on the reader's files.
const REFERENCE: [&str; 10] = [
    "architecture",
    "backends",
    "commands",
    "formats",
    "methods",
    "model-card",
    "performance",
    "recipes",
    "reproduce",
    "results",
];
const EXAMPLE: &str = "crates/ribolearn/examples/own_pipeline.rs";

struct Block {
    language: String,
    code: String,
    /// What stands between this block and the one before it.
    above: String,
}

impl Block {
    fn is_excused(&self) -> bool {
        let line = self.above.trim().lines().last().unwrap_or_default().trim();
        let reason = line.strip_prefix("<!-- not run:").and_then(|rest| rest.strip_suffix("-->"));
        reason.is_some_and(|reason| !reason.trim().is_empty())
    }

    fn is_output(&self) -> bool {
        self.language == "text" && self.above.trim().is_empty()
    }
}

fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut end) = (Vec::<Block>::new(), 0);
    for (event, span) in Parser::new(text).into_offset_iter() {
        match (event, blocks.last_mut()) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let language = match kind {
                    CodeBlockKind::Fenced(language) => language.into(),
                    CodeBlockKind::Indented => String::new(),
                };
                let above = text[end..span.start].to_owned();
                blocks.push(Block { language, code: String::new(), above });
                end = span.end;
            }
            (Event::Text(code), Some(block)) if span.start < end => block.code += &code,
            _ => {}
        }
    }
    blocks
}

/// The standard output of a script that must succeed. Its home is the sandbox.
fn run(sandbox: &Sandbox, script: &str) -> String {
    assert!(!script.contains("data download"), "mark this block as not run:\n{script}");
    let programs = Path::new(env!("CARGO_BIN_EXE_ribolearn")).with_file_name("");
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap_or_default());
    let mut bash = Command::new("bash");
    bash.args(["-euo", "pipefail", "-c", script]).current_dir(sandbox.path(""));
    bash.env_clear().env("PATH", path).env("HOME", sandbox.path(""));
    String::from_utf8_lossy(&bash.assert().success().get_output().stdout).into_owned()
}

/// The same words on each line, where decimals may differ as between kinds of CPU.
fn agree(printed: &str, shown: &str) -> bool {
    let words = |text: &str| text.replace('\n', " \\n ");
    let (printed, shown) = (words(printed), words(shown));
    let decimal = |word: &str| word.parse::<f64>().ok().filter(|_| word.contains('.'));
    printed.split_whitespace().count() == shown.split_whitespace().count()
        && printed.split_whitespace().zip(shown.split_whitespace()).all(|(a, b)| {
            a == b || decimal(a).zip(decimal(b)).is_some_and(|(a, b)| (a - b).abs() < 0.005)
        })
}

fn follow(page: &str, text: &str) {
    let sandbox = Sandbox::new();
    let mut copy = Command::new("cp");
    copy.arg("-R").args([in_workspace("fixtures"), sandbox.path("")]).assert().success();
    let unindented = |code: &str| Vec::from_iter(code.lines().map(str::trim)).join("\n");

    let mut blocks = blocks(text).into_iter().peekable();
    while let Some(block) = blocks.next() {
        let code = &block.code;
        match block.language.as_str() {
            _ if block.is_excused() => {}
            "sh" => {
                let printed = run(&sandbox, code);
                if let Some(shown) = blocks.next_if(Block::is_output) {
                    assert!(agree(&printed, &shown.code), "{page}:\n{code}printed:\n{printed}");
                }
            }
            "rust" => {
                let is_quote = unindented(&read(EXAMPLE)).contains(&unindented(code));
                assert!(is_quote, "{page}: this is not in {EXAMPLE}:\n{code}");
            }
            "text" | "toml" | "json" => {}
            _ => panic!("{page}: this is neither run nor marked with a reason:\n{code}"),
        }
    }
}

#[test]
fn every_block_works_as_shown_or_says_why_it_is_not_run() {
    let mut pages = files("docs", ".md");
    pages.retain(|page| !REFERENCE.iter().any(|name| *page == format!("docs/{name}.md")));
    pages.push("README.md".into());
    std::thread::scope(|scope| {
        for page in &pages {
            scope.spawn(move || follow(page, &read(page)));
        }
    });
}

#[test]
fn a_wrong_page_is_caught() {
    let passes = |text| std::panic::catch_unwind(|| follow("a wrong page", text)).is_ok();
    assert!(passes("```sh\necho 0.501\n```\n```text\n0.5\n```"));
    assert!(passes("<!-- not run: it fails -->\n```sh\nfalse\n```"));
    for text in [
        "1. Step\n\n   ```sh\n   false | true\n   true\n   ```",
        "```sh\necho 0.6\n```\n```text\n0.5\n```",
        "<!-- not run: -->\n```python\nprint()\n```",
        "```rust\nlet invented = 1;\n```",
    ] {
        assert!(!passes(text), "{text}");
    }
}
