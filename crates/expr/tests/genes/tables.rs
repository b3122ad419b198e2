use super::*;

#[test]
fn a_table_gives_the_same_cohort_however_it_is_saved() {
    let rows = |pattern: &str| {
        let genes = [("1", "CHD8", "6.08|-3"), ("2", "ALB", "0|100"), ("3", "PTEN", "12.5|7")];
        String::from_iter(genes.map(|(n, symbol, values)| {
            pattern.replace('@', n).replace('$', symbol).replace('=', values) + "\n"
        }))
    };
    for (head, row) in [
        ("gene|s1|s2\n", "ENSG0@|="),
        ("\u{feff}probe|s1|s2\r\n\r\n", "ensg0@.12|=\r\n||\r"),
        ("\"\"|\"s1\"|\"s2\"\n", "\"ENSG0@\"|="),
        ("s1|s2\n", "ENSG0@|="),
        ("gene|s1|s2\n", "@|ENSG0@|="),
        ("|gene|s1|s2\n", "7@|ENSG0@|="),
        ("X|gene|s1|s2\n", "7@|ENSG0@|="),
        ("line|gene|s1|s2\n", "@|ENSG0@|="),
        ("My gene table, in RPKM; 2024\n# by gene\n\ngene|s1|s2\n", "ENSG0@|="),
        ("Exported|2024|12\nTitle||\ngene|s1|s2\n", "ENSG0@|="),
        ("# a comment\n#gene|s1|s2\n", "ENSG0@|=\n#ENSG09|1|1\n```"),
        ("  gene  |  's1'  |  \"s2\"  ||\n", "  ENSG0@  |=  ||"),
        ("gene|s1|s2\n", "ENSG0@|=\ngene|s1|s2\nENSG0@|="),
        ("symbol|entrez_id|s1|s2|chromosome|id\n", "$|7@|=|1@|ENSG0@"),
        ("gene_id|ensembl_gene_id|description|s1|s2\n", "9@|ENSG0@|\"a; b,\t1\"|="),
        ("#1.2\n3|2\nName|Description|s1|s2\n", "ENSG0@.5|$|="),
        ("gene|s1|s2\n", "ENSG0@.1_PAR_Y|0|0\nENSG0@.1|="),
    ] {
        for (separator, decimal) in
            [("\t", "."), (",", "."), (";", ","), (" ", "."), ("\t", ","), (" ", ",")]
        {
            let body = rows(row)
                .replace("6.08", &format!("6{decimal}08"))
                .replace("12.5", &format!("12{decimal}5"));
            let text = format!("{head}{body}").replace('|', separator);
            let outcome = join(LABELS, &text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
            outcome.assert_is_clean_table(&text);
            assert_eq!(outcome.cohort.tables[0].schema()[..], ["s1", "s2"], "{text:?}");
        }
    }
}

#[test]
fn the_format_is_told_from_the_content() {
    let utf16 = format!("\u{feff}{TABLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let archive = zip(&[("a/table.tsv", TABLE), ("__MACOSX/a/._table.tsv", "\0")]);
    for (format, bytes) in
        [("gzip", gzip(TABLE)), ("UTF-16", utf16), ("zip", archive), ("Parquet", PARQUET.into())]
    {
        join(LABELS, bytes).unwrap().assert_is_clean_table(format);
    }
}

#[test]
fn labels_may_be_zipped() {
    assert!(labels(zip(&[("labels.csv", LABELS)])).unwrap().has_negatives());
}

#[test]
fn parquet_gives_its_symbols_and_reports_its_dates() {
    let outcome = join("chd8 1\nALB 0\n", PARQUET).unwrap();
    assert_eq!(outcome.genes(), "ENSG01+ ENSG02-");
    assert_holds(&outcome.warnings, "left out: `seen`");
}

#[test]
fn a_header_may_be_numbers_or_absent() {
    for (head, names) in [
        ("gene,8,12", ["8", "12"]),
        ("protein,25%,75%", ["25%", "75%"]),
        (",0,1", ["0", "1"]),
        ("", ["column_2", "column_3"]),
    ] {
        let table = table(format!("{head}\nCHD8,1.5,2\nALB,3,4\n")).unwrap();
        assert_eq!((table.row_count(), &table.columns()[..]), (2, &names.map(String::from)[..]));
    }
}

#[test]
fn numbers_are_read_in_every_notation_that_has_one_meaning() {
    for (cells, expected) in [
        (["1,234.5", "1e-3", "−2"], [1234.5, 0.001, -2.0]),
        (["1.234,5", "1,234", "0,5"], [1234.5, 1.234, 0.5]),
        (["1\u{a0}234,5", "1,5E+02", "1.234.567"], [1234.5, 150.0, 1_234_567.0]),
        (["55%", "-0.5 %", "0"], [0.55, -0.005, 0.0]),
        (["12,5\u{a0}%", "1,234%", "100%"], [0.125, 0.01234, 1.0]),
    ] {
        let [a, b, c] = cells;
        let text = format!("gene,s1\nENSG01,\"{a}\"\nENSG02,\"{b}\"\nENSG03,\"{c}\"\n");
        assert_eq!(join(LABELS, text).unwrap().values(), expected);
    }
}

#[test]
fn a_missing_value_drops_the_gene_and_is_never_zero() {
    for missing in ["", "NA", "nan", "#N/A", "NULL"] {
        let outcome = join(LABELS, TABLE.replace("\t-3", &format!("\t{missing}"))).unwrap();
        assert_eq!(outcome.dropped(), ["ENSG01+ a missing value in table"], "{missing}");
    }
}

#[test]
fn columns_that_are_no_features_are_reported() {
    let text = "gene,kind,s1,label,gap,chr,s2\nENSG01,a,6.08,1,NA,1,-3\nENSG02,b,0,0,,2,100\nENSG03,7,12.5,1,NA,2,7\n";
    let outcome = join(LABELS, text).unwrap();
    outcome.assert_is_clean_table(text);
    assert_holds(&outcome.warnings, "text are left out: `chr`, `kind`, `label`");
    assert_holds(&outcome.warnings, "missing for every gene are left out: `gap`");
}

#[test]
fn a_column_of_ids_under_an_unknown_name_is_pointed_out() {
    let rows = (1..80).map(|n| format!("ENSG0{n},{},{}\n", n * 31, n % 7));
    let outcome =
        join(LABELS, format!("gene,locuslink,reads\n{}", String::from_iter(rows))).unwrap();
    assert!(outcome.warnings.ends_with("if they are ids: `locuslink`\n"), "{}", outcome.warnings);
}

#[test]
fn a_failed_formula_does_not_make_its_row_a_comment() {
    let text = "symbol,id,s1,s2\n#REF!,ENSG01,6.08,-3\n#N/A,ENSG02,0,100\nPTEN,ENSG03,12.5,7\n";
    join(LABELS, text).unwrap().assert_is_clean_table(text);
}

#[test]
fn a_faulty_table_is_refused_with_its_line_and_cause() {
    for (text, expected) in [
        ("gene,s1\nA,oops\nB,1\nC,2\n", "line 2: `oops` in column `s1` is not a number"),
        ("gene,s1\n\nA,1\nB,-Inf\n", "line 4: `-inf` in column `s1` is infinite"),
        ("gene,s1\nA,1\nB,1e39\n", "line 3: `1e39` in column `s1` is infinite or too large"),
        ("gene\ts1\nA\t12\nB\t1,234\n", "line 3: `1,234` in column `s1` is ambiguous"),
        ("gene\ts1\nA\t12%\nB\t1,234%\n", "line 3: `1,234%` in column `s1` is ambiguous"),
        ("gene;s1\nA;0,5\nB;1.234\n", "line 3: `1.234` in column `s1` is ambiguous"),
        ("gene;s1\nA;12\nB;1.234\n", "line 3: `1.234` in column `s1` is ambiguous"),
        ("gene,s1,s2\nA,1,2\nB,3,4\nC,5", "line 4: expected 3 cells, found 2"),
        ("gene,s1\nA,1\nB,3,4\nC,5\n", "line 3: expected 2 cells, found 3"),
        ("gene,s1\nA,1,5\nB,3,4\n", "line 2: expected 2 cells, found 3"),
        ("gene,s1,note\nA,1,x\nB,2,\"y\nC,3,z\n", "line 3: a quote is never closed"),
        ("gene,s1\nA,1\n# so,\"far\nB,2\n", "line 3: a quote is never closed"),
        ("gene,,s2\nA,1.5,2\nB,3.5,4\n", "column 2 holds numbers but has no name"),
        (
            "gene,s1\nENSG01.1,1\nENSG02,1\nENSG01.2,2\n",
            "line 4: the gene `ENSG01` is repeated, with other values than on line 2",
        ),
        ("gene,tissue,tpm\nA,x,1.5\nA,y,2\nB,x,3\nB,y,4\n", "line 3: the gene `A` is repeated"),
        ("sample,ENSG01,ENSG02\ns1,1,2\ns2,3,4\n", "line 1: the table is transposed"),
        ("#1.2\n3\t1\nName\tDescription\ts1\nA\ta\t1\n", "promises 3 rows, and it has 1"),
        ("s1,s2\n1.5,2\n3.5,4\n", "no column holds gene ids"),
        ("1,0.5,2\n2,3.5,4\n", "name the zip or the folder"),
        (LABELS, "no column of numbers, only of ids, labels or text: `label`"),
        ("gene,s1\n", "no row holds a gene"),
        ("", "no row holds a gene"),
        ("<!DOCTYPE html>\n<p>", "a web page"),
    ] {
        let message = table(text).unwrap_err();
        assert!(
            message.starts_with("table: ") && message.contains(expected),
            "{text:?}: {message}"
        );
    }
}

#[test]
fn other_formats_and_cut_files_are_named() {
    let archive = zip(&[("table.tsv", TABLE)]);
    for (bytes, expected) in [
        (&zip(&[("[Content_Types].xml", ""), ("xl/workbook.xml", "")])[..], "a spreadsheet"),
        (&zip(&[("a.tsv", TABLE), ("b.tsv", TABLE)]), "`a.tsv`, `b.tsv`"),
        (&zip(&[("inner", &archive)]), "holds another one"),
        (&archive[..60], "ends early"),
        (&gzip(TABLE)[..30], "ends early"),
        (&PARQUET[..300], "ends early"),
    ] {
        assert_holds(&table(bytes).unwrap_err(), expected);
    }
}

#[test]
fn lines_are_counted_through_a_large_file_with_quoted_line_breaks() {
    let rows = String::from_iter((0..30_000).map(|n| format!("g{n},\"two\nlines\",{n}.5\n")));
    let text = format!("gene,description,s1\n{rows}");
    assert_eq!(join("g0 1\ng29999 0\n", &text).unwrap().values(), [0.5, 29_999.5]);
    assert_holds(&table(text.replace(",25000.5", ",?")).unwrap_err(), "line 50002: `?`");
}

#[test]
fn a_column_of_true_and_false_is_one_and_zero() {
    let text = "gene,flag\nENSG01,True\nENSG02,TRUE\nENSG03,false\nENSG04,NA\n";
    assert_eq!(join(LABELS, text).unwrap().values(), [1.0, 1.0, 0.0]);
    assert_holds(&table("gene,s1\nA,2\nB,True\nC,3\n").unwrap_err(), "line 3: `True`");
}

#[test]
fn a_row_is_found_by_either_part_of_a_joined_name() {
    for (pattern, id) in
        [("ENSG0@|$", "ENSG0"), ("$|ENSG0@", "ENSG0"), ("ENSG0@.5_$", "ENSG0"), ("$|7@", "7")]
    {
        let name = |number, symbol| pattern.replace('@', number).replace('$', symbol);
        let (a, b) = (name("1", "CFH"), name("2", "ALB"));
        let text = format!("probe\ts1\n{a}\t1.5\n{b}\t2\n");
        for labels in
            ["CFH,1\nALB,0\n".into(), format!("{id}1,1\n{id}2,0\n"), format!("{a},1\n{b},0\n")]
        {
            assert_eq!(join(&labels, &text).unwrap().genes(), format!("{id}1+ {id}2-"), "{text}");
        }
    }
}

#[test]
fn rows_of_totals_are_no_genes() {
    for name in ["Total", "Grand Total", "MEAN", "__no_feature", "N_unmapped"] {
        let text = format!("{TABLE}{name}\t18.58\t104\n");
        let outcome = join("ENSG01\nENSG03\n", &text).unwrap();
        outcome.assert_is_clean_table(&text);
        assert_holds(&outcome.warnings, &format!("rows of totals are left out: `{name}`"));
    }
}

#[test]
fn long_rows_have_the_same_values_with_quotes_and_without() {
    let cells = ["0", "12.345678", "007", ".5", "5.", "-1.5", "1e-3", " 2 ", "0.1234567890123456"];
    let expected = cells.map(|cell| cell.trim().parse::<f64>().unwrap() as f32).repeat(60);
    for (separator, mark) in [("\t", "."), (",", "."), (";", ",")] {
        for quote in ["", "\""] {
            let names = String::from_iter((0..180).map(|column| format!("{separator}s{column}")));
            let row = cells.map(|cell| separator.to_owned() + &cell.replace('.', mark)).concat();
            let rows = (1..=3).map(|gene| format!("{quote}ENSG0{gene}{quote}{}\n", row.repeat(20)));
            let text = format!("gene{names}\n{}", String::from_iter(rows));
            assert_eq!(join(LABELS, text).unwrap().values(), expected);
        }
    }
}
