//! Tables of records, written and read back.

use std::io::{Cursor, Write};

use ndarray::Array2;
use rand::RngExt;
use ribolearn_core::{Rng, SparseMatrix, Storage, seeded};
use ribolearn_expr::{Error, SampleFormat, SampleTable};

const FORMATS: [SampleFormat; 3] = [SampleFormat::Parquet, SampleFormat::Npz, SampleFormat::Libsvm];

fn random(rng: &mut Rng) -> SampleTable {
    let (rows, columns) = (rng.random_range(1..9), rng.random_range(1..9));
    let values = Array2::from_shape_simple_fn((rows, columns), || match rng.random_range(0..6) {
        0 => f32::NAN,
        1 | 2 => rng.random_range(-1.0..1.0) * 10_f32.powi(rng.random_range(-30..30)),
        _ => 0.0,
    });
    let mut pick = |all: [&'static str; 4]| {
        Vec::from_iter((0..rows).map(|_| all[rng.random_range(0..4)].to_owned()))
    };
    let (ids, classes) =
        (pick(["007", "1e3", "a # b", "é🧬"]), pick(["", "none", "5S rRNA", "-1"]));
    let features = (0..columns).map(|column| format!("ensemble (C) {column}")).collect();
    let matrix = SparseMatrix::new(ids.into(), features, values.to_sparse().into_owned());
    SampleTable::new(matrix.expect("a name each"), classes).expect("a class a row")
}

fn written(table: &SampleTable, format: SampleFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    table.write(format, &mut bytes).expect("memory is writable");
    bytes
}

fn read(bytes: &[u8]) -> Result<SampleTable, Error> {
    SampleTable::read("file", Box::new(Cursor::new(bytes.to_vec())))
}

/// As text, in which NaN equals itself.
fn content(table: &SampleTable) -> String {
    let classes = Vec::from_iter((0..table.lines().len()).map(|row| table.class(row)));
    format!("{:?} {classes:?}", table.matrix())
}

#[test]
fn every_format_keeps_names_classes_and_exact_values() {
    let mut rng = seeded(1);
    for table in (0..100).map(|_| random(&mut rng)) {
        for format in FORMATS {
            let bytes = written(&table, format);
            assert!(SampleTable::recognises(&bytes));
            assert_eq!(content(&read(&bytes).unwrap()), content(&table), "{format:?}");
        }
    }
}

#[test]
fn a_zip_of_one_table_is_that_table() {
    let table = random(&mut seeded(2));
    let parquet = written(&table, SampleFormat::Parquet);
    for (name, bytes) in [("a/My.CSV", &b"id,gc\ns0,0.5\n"[..]), ("my.parquet", &parquet)] {
        let mut archive = zip::ZipWriter::new_stream(Vec::new());
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
        let zipped = archive.finish().unwrap().into_inner();
        assert!(SampleTable::recognises(&zipped));
        assert_eq!(content(&read(&zipped).unwrap()), content(&read(bytes).unwrap()));
    }
}

#[test]
fn percentages_are_fractions() {
    let plain = content(&read(b"id,gc,class\ns0,0.55,a\ns1,0.415,b\n").unwrap());
    for text in ["id,gc,class\ns0,55%,a\ns1,41.5%,b\n", "id;gc;class\ns0;55 %;a\ns1;41,5 %;b\n"] {
        assert_eq!(content(&read(text.as_bytes()).unwrap()), plain, "{text:?}");
    }
}

#[test]
fn libsvm_needs_no_final_line_break() {
    let table = random(&mut seeded(3));
    let bytes = written(&table, SampleFormat::Libsvm);
    assert_eq!(content(&read(bytes.trim_ascii_end()).unwrap()), content(&table));
}

#[test]
fn ids_and_classes_are_told_from_features() {
    for (header, id, features) in [
        ("id,ENSG00000000003,ENSG00000000005,class", "s0", "ENSG00000000003 ENSG00000000005"),
        (",ENSG00000000003,gc,class", "s0", "ENSG00000000003 gc"),
        (",0,1,label", "s0", "0 1"),
        ("0,1", "row_1", "0 1"),
        ("length,gc,class", "row_1", "length gc"),
        ("rna,gc,class", "100", "gc"),
        ("id,X,gc,class", "s0", "gc"),
        ("id,gc,order,class", "s0", "gc"),
        ("id,target,gc,class", "s0", "gc"),
    ] {
        let cell = |name: &str, row: usize| match name {
            "id" | "" => format!("s{row}"),
            "class" | "label" => ["a", "b"][row % 2].into(),
            "length" | "rna" | "X" => (100 + row * 7 % 30).to_string(),
            "order" => row.to_string(),
            _ => format!("{row}.5"),
        };
        let line = |row| Vec::from_iter(header.split(',').map(|name| cell(name, row))).join(",");
        let text = format!("{header}\n{}\n", Vec::from_iter((0..30).map(line)).join("\n"));
        let table = read(text.as_bytes()).unwrap();
        let found =
            (table.lines().len(), &*table.matrix().ids()[0], table.matrix().schema().join(" "));
        assert_eq!(found, (30, id, features.into()), "{header}");
        assert_eq!(table.class(1), (header != "0,1").then_some("b"), "{header}");
    }
}

/// Where the last line starts.
fn last_line(bytes: &[u8]) -> usize {
    bytes.trim_ascii_end().iter().rposition(|&byte| byte == b'\n').unwrap_or(0)
}

#[test]
fn a_cut_file_is_refused_and_a_damaged_one_never_panics() {
    let mut rng = seeded(2);
    for format in FORMATS {
        let bytes = written(&random(&mut rng), format);
        // As in FASTA, a cut in the last word cannot be told from a missing line break.
        let last_id = bytes.windows(2).enumerate().skip(last_line(&bytes)).find(|it| it.1 == b" #");
        let whole = last_id.filter(|_| format == SampleFormat::Libsvm).map(|(at, _)| at + 2);
        for length in 0..whole.unwrap_or(bytes.len()) {
            assert!(read(&bytes[..length]).is_err(), "{format:?} cut to {length}");
            let mut damaged = bytes.clone();
            damaged[length] = rng.random();
            drop(read(&damaged));
        }
    }
}

#[test]
fn a_record_that_looks_like_a_comment_is_named() {
    let table = read(b"# 1,2,3\nid,gc,class\na,0.5,x\n#12,0.4,y\n# a remark\nb,0.3,y\n").unwrap();
    assert_eq!(table.warnings(), ["file: rows that start like comments are left out: `#12`"]);
}
