//! The README and docs/ agree with the program.

#[cfg(unix)]
mod commands;
mod links;
mod recipes;

use std::{fs, path::PathBuf};

fn in_workspace(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../..", path].iter().collect()
}

fn read(page: &str) -> String {
    fs::read_to_string(in_workspace(page)).unwrap_or_else(|error| panic!("{page}: {error}"))
}

/// The files of a folder that end in `suffix`, as paths from the workspace.
fn files(folder: &str, suffix: &str) -> Vec<String> {
    let entries = fs::read_dir(in_workspace(folder)).expect("the folder exists");
    let names = entries.map(|entry| entry.expect("the folder is readable").file_name());
    let paths = names.map(|name| format!("{folder}/{}", name.display()));
    paths.filter(|path| path.ends_with(suffix)).collect()
}
