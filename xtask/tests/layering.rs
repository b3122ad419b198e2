//! The shape of the workspace's dependency graph.

use std::collections::BTreeSet;

use cargo_metadata::{DependencyKind, Metadata, MetadataCommand};

/// Crates of types, through which the stages meet.
const SHARED: [&str; 2] = ["ribolearn-core", "ribolearn-structure"];
/// Crates that may know more than one stage.
const COMPOSERS: [&str; 3] = ["ribolearn-pipeline", "ribolearn", "xtask"];

/// Each package of the workspace with each thing that it is built on.
fn edges() -> Vec<(String, String)> {
    let Metadata { packages, .. } = MetadataCommand::new().no_deps().exec().expect("cargo runs");
    let mut edges = Vec::new();
    for package in packages {
        let built_on =
            package.dependencies.into_iter().filter(|on| on.kind != DependencyKind::Development);
        edges.extend(built_on.map(|on| (package.name.to_string(), on.name)));
    }
    edges
}

#[test]
fn a_stage_knows_no_other_stage() {
    let edges = edges();
    let of_stages = edges.iter().filter(|(user, _)| !COMPOSERS.contains(&user.as_str()));
    let used =
        of_stages.map(|(_, used)| used.as_str()).filter(|used| used.starts_with("ribolearn"));
    assert_eq!(BTreeSet::from_iter(used), BTreeSet::from(SHARED));
}

#[test]
fn each_heavy_library_has_one_user() {
    for (library, user) in [("burn", "ribolearn-nn"), ("polars", "ribolearn-expr")] {
        let edges = edges().into_iter().filter(|(_, used)| used.starts_with(library));
        let users = BTreeSet::from_iter(edges.map(|(user, _)| user));
        assert_eq!(users, BTreeSet::from([user.to_owned()]));
    }
}
