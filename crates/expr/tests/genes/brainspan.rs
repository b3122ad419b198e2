use std::fmt::Write as _;

use super::*;

/// The three files, with `(row + column) % 10` in each cell, both counted from 1.
pub(crate) fn download(rows: usize, columns: usize) -> [(&'static str, String); 3] {
    let cells =
        |row: usize| String::from_iter((1..=columns).map(|n| format!(",{}", (row + n) % 10)));
    let lines = Vec::from_iter((0..10).map(cells));
    let mut matrix = String::new();
    let mut genes = String::from("row_num,gene_id,ensembl_gene_id,gene_symbol,entrez_id\n");
    let mut samples = String::from(
        "column_num,donor_id,donor_name,age,gender,structure_id,structure_acronym,structure_name\n",
    );
    for n in 1..=rows {
        let entrez = if n % 2 == 0 { (n + 1000).to_string() } else { String::new() };
        _ = writeln!(matrix, "{n}{}", lines[n % 10]);
        _ = writeln!(genes, "{n},{},\"ENSG{n:011}\",\"G{n}\",{entrez}", n + 7);
    }
    for n in 1..=columns {
        _ = writeln!(
            samples,
            "{n},13058,\"H376.{n}\",\"8 pcw\",\"M\",10268,\"M1C-S1C\",\"cortex, motor\""
        );
    }
    [
        ("expression_matrix.csv", matrix),
        ("rows_metadata.csv", genes),
        ("columns_metadata.csv", samples),
    ]
}

fn folder(inner: &str, files: &[(&str, String)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    std::fs::create_dir_all(folder.path().join(inner)).expect("a folder");
    for (name, text) in files {
        std::fs::write(folder.path().join(inner).join(name), text).expect("a file");
    }
    folder
}

#[test]
fn the_download_is_read_as_a_zip_as_a_folder_and_by_its_matrix() {
    let files = download(3, 2);
    let nested = files.iter().flat_map(|(name, text)| {
        [(format!("genes/{name}"), &text[..]), (format!("__MACOSX/genes/._{name}"), "\0")]
    });
    let on_disk = folder("genes", &files);
    let open = |path| GeneTable::open(&on_disk.path().join(path)).unwrap();
    for table in [
        table(zip(&files)).unwrap(),
        table(zip(&Vec::from_iter(nested))).unwrap(),
        open(""),
        open("genes"),
        open("genes/expression_matrix.csv"),
    ] {
        assert_eq!(table.columns()[..], ["H376.1_8pcw_M1C-S1C", "H376.2_8pcw_M1C-S1C"]);
        let outcome = assemble("gene,label\ng3,1\n1002,0\n", None, &[table], None).unwrap();
        assert_eq!(outcome.genes(), "ENSG00000000002- ENSG00000000003+");
        assert_eq!(outcome.values(), [3.0, 4.0, 4.0, 5.0]);
    }
}

#[test]
fn a_download_of_the_real_size_keeps_every_value_in_its_place() {
    let table = GeneTable::open(folder("", &download(52_376, 524)).path()).unwrap();
    assert_eq!((table.row_count(), table.columns().len()), (52_376, 524));

    let rows = Vec::from_iter((1..=52_376_usize).step_by(125));
    let labels = String::from_iter(rows.iter().map(|row| format!("G{row},{}\n", row % 3 % 2)));
    let expected = rows.iter().flat_map(|row| (1..=524).map(move |n| ((row + n) % 10) as f32));
    assert!(assemble(&labels, None, &[table], None).unwrap().values().into_iter().eq(expected));
}

#[test]
fn parts_that_do_not_fit_are_named() {
    for (file, from, to, expected) in [
        (0, "3,4,5\n", "", "it has 2 rows and rows_metadata.csv has 3"),
        (0, "3,4,5\n", "3,4", "expression_matrix.csv: line 3: expected 3 cells, found 2"),
        (0, "3,4,5\n", "9,4,5\n", "line 3: the first cell is no row number"),
        (1, "2,9,", "7,9,", "rows_metadata.csv: line 4: expected the number 2"),
        (2, "donor_name", "donor", "columns_metadata.csv: there is no column `donor_name`"),
    ] {
        let mut files = download(3, 2);
        files[file].1 = files[file].1.replace(from, to);
        assert_holds(&table(zip(&files)).unwrap_err(), expected);
    }
    assert_holds(&table(zip(&download(3, 2)[..2])).unwrap_err(), "columns_metadata.csv: not found");
    let empty = GeneTable::open(folder("", &[]).path());
    assert_holds(&empty.unwrap_err().to_string(), "has no expression_matrix.csv");
}
