//! BPSEQ files, and telling structures from other files.

use rand::{RngExt, seq::SliceRandom};
use ribolearn_core::{Rng, seeded};
use ribolearn_structure::{Reader, Record, Structure, holds_structures};

const ROWS: &str = "1 G 5\n2 A 0\n3 A 0\n4 A 0\n5 C 1\n";

fn read(text: &str) -> Result<Vec<Record>, String> {
    Reader::new(text.as_bytes()).collect::<Result<_, _>>().map_err(|error| error.to_string())
}

fn random(rng: &mut Rng) -> Structure {
    let mut positions = Vec::from_iter(0..rng.random_range(1..40));
    positions.shuffle(rng);
    let letters = String::from_iter(positions.iter().map(|at| ['A', 'C', 'G', 'U'][at % 4]));
    let pairs = positions.chunks_exact(2).take(rng.random_range(0..20)).map(|p| (p[0], p[1]));
    Structure::from_pairs(letters.parse().expect("bases"), pairs).expect("one partner each")
}

#[test]
fn joined_records_of_random_pairs_are_read_back() {
    let mut rng = seeded(1);
    let structures = Vec::from_iter((0..200).map(|_| random(&mut rng)));
    let rows = structures.iter().flat_map(|one| {
        let partner = |at| one.partner(at).map_or(0, |partner| partner + 1);
        let letters = one.sequence().as_str().chars().enumerate();
        letters.map(move |(at, letter)| format!("{} {letter} {}\n", at + 1, partner(at)))
    });
    let records = read(&String::from_iter(rows)).unwrap();
    assert!(records.iter().map(|record| &record.structure).eq(&structures));
}

#[test]
fn each_database_names_its_records() {
    let hairpin = &read("GAAAC\n(...)").unwrap()[0].structure;
    for (above, header) in [
        ("", ""),
        ("# File made by hand\n", ""),
        (">a tRNA\n", "a tRNA"),
        (">ENERGY = -1.2  a tRNA\n", "a tRNA"),
        ("5S_a rRNA\n", "5S_a rRNA"),
        ("#Name: bpRNA_CRW_1\n#Length: 5\n", "bpRNA_CRW_1"),
        ("# File ASE_00001.ct\n# RNA SSTRAND database\n\n", "ASE_00001"),
        (
            "Filename: d.5.b.E.coli.bpseq\nOrganism: Escherichia coli\nAccession Number: V00336\n\
             Citation and related information available at the site\n",
            "d.5.b.E.coli",
        ),
    ] {
        let saved_on_windows = ROWS.to_lowercase().replace(' ', "\t").replace('\n', "\r\n");
        let text = format!("{above}{ROWS}\u{feff}{above}{saved_on_windows}");
        let record = Record { header: header.into(), structure: hairpin.clone() };
        assert_eq!(read(&text).unwrap(), [record.clone(), record], "{above}");
        assert!(holds_structures(text.as_bytes()).unwrap(), "{above}");
    }
}

#[test]
fn faults_name_their_line() {
    for (old, new, message) in [
        ("5 C 1", "5 C 0", "line 2: position 1 has the partner 5, but 5 has 0"),
        ("3 A 0", "3 A 5", "line 4: position 3 has the partner 5, but 5 has 1"),
        ("5 C 1", "", "line 2: the partner 5 is past the last position, 4"),
        ("3 A 0", "3 A 3", "line 4: position 3 is paired with itself"),
        ("3 A 0", "", "line 5: expected position 3, found 4"),
        ("3 A 0", "3 A", "line 4: expected a position, a nucleotide"),
        ("3 A 0", "3 J 0", "line 4: `J` at position 3 is not a nucleotide code"),
    ] {
        let error = read(&format!("# note\n{}", ROWS.replace(old, new))).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn only_structures_are_taken_for_structures() {
    for text in [">a\nAC\n..\n>b\nGAC\n(.)", ">a\nAC\n..", "GAC\n(.) (-1.0)", ">a\n>b\nGA\nC\n(.."]
    {
        assert!(holds_structures(text.as_bytes()).unwrap(), "{text}");
    }
    for text in [
        "",
        ">a\n",
        ">a\nAC\n..\n>b\nAC\nGU",
        "@a\nAC\n+\n((",
        "id\tx(1)\na\t1",
        "<html>",
        "Title\nid,dG(kcal)",
        "identifier x\na(b) 1",
    ] {
        assert!(!holds_structures(text.as_bytes()).unwrap(), "{text}");
    }
}

#[test]
fn a_nested_structure_lacks_only_pairs_that_would_cross() {
    let crosses = |(i, j), (k, l)| i < k && k < j && j < l || k < i && i < l && l < j;
    let mut rng = seeded(2);
    for structure in (0..200).map(|_| random(&mut rng)) {
        let kept = Vec::from_iter(structure.nested().pairs());
        for pair in structure.pairs() {
            assert_eq!(kept.contains(&pair), !kept.iter().any(|&other| crosses(pair, other)));
        }
    }
}
