use ribolearn_seq::{GroupTable, Reader};

use super::{input, records};

/// Each record's family and clan, with `.` for none.
fn lineages(text: &str) -> Vec<String> {
    let records = Reader::new(input(text).unwrap()).unwrap().with_lineages();
    let named = records.map(|record| {
        let lineage = record.unwrap().1;
        [lineage.family, lineage.clan].map(|name| name.unwrap_or(".".into())).join(" ")
    });
    named.collect()
}

fn read(text: &str) -> Result<GroupTable, String> {
    GroupTable::read(input(text).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn a_header_names_the_family_and_the_clan_and_neither_is_its_class() {
    let text = ">a FAMILY=RF1 tRNA Clan=CL1\nA\n>b x subfamily=RF2 clan=-\nA\n>c family=let-7\nA\n";
    assert_eq!(lineages(text), ["RF1 CL1", ". .", "let-7 ."]);
    let records = records(text).unwrap();
    let labels = Vec::from_iter(records.iter().map(|record| record.label()));
    assert_eq!(labels, [Some("tRNA"), Some("x"), None]);
}

#[test]
fn an_alignment_names_the_family_of_its_own_records_unless_they_do() {
    let text = "# STOCKHOLM 1.0\n#=GF ID tRNA\n#=GF AC RF5\n#=GS b DE family=own\na A\nb A\n\
                #=GF CL CL1\n//\n#=GF AC RF6\n#=GF ID Vault\nc A\n//\n#=GF ID Y\nd A\n//\ne A\n//\n";
    assert_eq!(lineages(text), ["RF5 CL1", "own CL1", "RF6 .", "Y .", ". ."]);
}

#[test]
fn a_table_gives_the_same_groups_under_any_of_its_headings() {
    for text in [
        "a|x\nb|y\nc|-\n",
        "id|group\na|x\nb|y\nc|NA\n",
        "Cluster|ID\nx|a\ny|b\n-|c\n",
        "id|class|family\na|tRNA|x\nb|tRNA|y\nc|tRNA|-\n",
        "name|family\na|x\nb|y\nc|-\n",
        "clan|family\nx|a\ny|b\n-|c\n",
        "family|id|group|clan\nf|a|x|k\nf|b|y|k\nf|c|-|k\n",
        "#accession|id|class|clan|n\na|p|tRNA|x|1\nq|b|tRNA|y|2\nc|r|tRNA|-|3\n",
    ] {
        for separator in ["\t", ",", ";", " "] {
            let text = text.replace('|', separator);
            let table = read(&text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
            let found = ["a", "b", "c", "d"].map(|key| (table.lists(key), table.get(key)));
            let expected = [(true, Some("x")), (true, Some("y")), (true, None), (false, None)];
            assert_eq!(found, expected, "{text:?}");
        }
    }
}

#[test]
fn a_table_of_groups_that_cannot_be_read_in_one_way_says_why() {
    for (text, why) in [
        ("id,family,cluster\na,x,y\n", "line 1: the columns are ambiguous: name one of them `id`"),
        ("a,x,p\nb,y,q\n", "one `group`"),
        ("a,x\nb,y\na,z\n", "line 3: `a` has group `z` here but `x` on line 1"),
        ("id,group\n", "no row holds an id and a group"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains(why), "{text:?}: {message}");
    }
}
