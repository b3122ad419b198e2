//! Agreement with MoSS 8.3 on 389 predicted structures.
//!
//! The files are in `../shared/data/mining` from the workspace root. Without them the tests skip.

#![allow(clippy::unwrap_used)]

mod common;

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    path::Path,
};

use common::Graph;
use ribolearn_core::{Context, Fit, Labels, Samples, Transform};
use ribolearn_structure::{Reader, Structure};
use ribolearn_subgraph::{Miner, write_nel};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/mining");

fn read(name: &str) -> String {
    let file = std::fs::File::open(Path::new(FOLDER).join(name)).unwrap();
    match name.ends_with(".gz") {
        true => io::read_to_string(flate2::read::MultiGzDecoder::new(file)).unwrap(),
        false => io::read_to_string(file).unwrap(),
    }
}

fn sample() -> Option<Samples<Structure>> {
    if !Path::new(FOLDER).is_dir() {
        // Unlike `eprintln!`, this is shown for a passing test.
        io::stderr().write_all(b"skipped: ../shared/data/mining is absent\n").unwrap();
        return None;
    }
    let text = read("nrc_sample.ipknot.dbn");
    let records = Reader::new(text.as_bytes()).map(Result::unwrap);
    Some(records.map(|r| (r.header.split(' ').next().unwrap().to_owned(), r.structure)).collect())
}

/// Each record's canonical graph and its line of sizes and supports.
fn parse_nel(text: &str) -> Vec<(Graph, String)> {
    let (mut records, mut graph) = (Vec::new(), Graph::default());
    let index = |number: &str| number.parse::<usize>().unwrap() - 1;
    for line in text.lines() {
        match Vec::from_iter(line.split(' '))[..] {
            ["n", _, letter] => graph.letters.push(letter.parse().unwrap()),
            ["e", a, b, "-"] => graph.edges.push((index(a), index(b))),
            ["g", number] => assert_eq!(index(number), records.len()),
            ["s", ..] => records.push((std::mem::take(&mut graph).canonical(), line.to_owned())),
            _ => assert_eq!(line, ""),
        }
    }
    records
}

#[test]
fn patterns_and_supports_are_those_of_moss_each_once() {
    let Some(sample) = sample() else { return };
    for (name, min_size, max_size, closed, distinct) in [
        ("moss_m4_n6_closed.nel.gz", 4, 6, true, 6457),
        ("moss_m4_n6_all.nel.gz", 4, 6, false, 6625),
        ("moss_m3_n5_closed.nel.gz", 3, 5, true, 1295),
    ] {
        let found = Miner { min_size, max_size, support: 0.1, closed }.mine(sample.items());
        let mut text = Vec::new();
        write_nel(&found.unwrap(), sample.items().len(), &mut text).unwrap();
        let ours = parse_nel(str::from_utf8(&text).unwrap());
        assert_eq!(ours.len(), distinct, "{name}");
        let (ours, theirs) =
            (BTreeSet::from_iter(ours), BTreeSet::from_iter(parse_nel(&read(name))));
        assert_eq!(ours.symmetric_difference(&theirs).next(), None, "{name}");
    }
}

#[test]
fn the_matcher_finds_each_pattern_in_the_graphs_that_moss_lists() {
    let Some(sample) = sample() else { return };
    let labels = Labels::from_iter(sample.ids().iter());
    let matcher = Miner::default().fit(&sample, &labels, Context::silent(0)).unwrap();
    let matrix = matcher.transform(&sample).unwrap();
    let graphs = matrix.schema().iter().map(|text| Graph::of(&text.parse().unwrap()).canonical());
    let columns = BTreeMap::from_iter(graphs.zip(0..));

    let (records, lists) =
        (parse_nel(&read("moss_m4_n6_closed.nel.gz")), read("moss_m4_n6_closed.ids.gz"));
    assert_eq!(lists.lines().skip(1).count(), records.len());
    for ((graph, _), line) in records.iter().zip(lists.lines().skip(1)) {
        let column = columns[graph];
        let rows = (0..sample.ids().len()).filter(|&row| matrix.values().get(row, column));
        let ours = BTreeSet::from_iter(rows.map(|row| matrix.ids()[row].as_str()));
        assert_eq!(ours, line.split_once(':').unwrap().1.split(',').collect(), "{graph:?}");
    }
}
