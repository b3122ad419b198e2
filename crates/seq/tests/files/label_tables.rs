use ribolearn_seq::LabelTable;

use super::input;

fn read(text: &str) -> Result<LabelTable, String> {
    LabelTable::read(input(text).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn a_table_gives_the_same_classes_however_it_is_saved() {
    for text in [
        "a|tRNA\nb|5S\n",
        "a|tRNA\nb|5S\nc|NA\nd|\ne\na|tRNA\na|",
        "\u{feff}ID|Class\r\na|tRNA\r\n\r\n|\r\nb|5S",
        "name|family\na|tRNA\nb|5S\n",
        "gene|label\n>a|tRNA\n>b|5S\n",
        "label|gene\ntRNA|a\n5S|b\n",
        "My RNAs, sorted; all of them\n\na|tRNA\nb|5S\n",
        "The id and class of each RNA||\n\nlabel|length|id\ntRNA|76|a\n5S|120|b\n",
        "# by id, with class\n#id|note|class\na|x|tRNA\n#c|x|miRNA\nb|y|5S\n",
        "\"id\"|\"note\"|\"class\"\n\"a\"|\"x,;\t\ny\"|\"tRNA\"\n\"b\"|\"z\"|\"5S\"\n",
        "  a  |  \"tRNA\"  \n  'b'  |  5S  \n",
        "a|tRNA|0.5\nb|5S|0.25\n",
        "id|class\n1|a|tRNA\n2|b|5S\n",
        "id|class\na|tRNA\nid|class\nb|5S\n",
    ] {
        for separator in ["\t", ",", ";", " "] {
            let text = text.replace('|', separator);
            let table = read(&text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
            let classes = ["a", "b", "c", "d", "e"].map(|id| table.get(id));
            assert_eq!(classes, [Some("tRNA"), Some("5S"), None, None, None], "{text:?}");
        }
    }
}

#[test]
fn a_class_may_hold_the_other_separators() {
    for (text, class) in [
        ("Title\na\t5S rRNA, long\nb\tY RNA, short\n", "5S rRNA, long"),
        ("a;5S;0,5\nb;tRNA;0,25\n", "5S"),
        ("a \"5S rRNA\"\nb tRNA\n", "5S rRNA"),
        (",id,class\n0,a,5' UTR\n", "5' UTR"),
    ] {
        assert_eq!(read(text).unwrap().get("a"), Some(class));
    }
}

#[test]
fn two_classes_for_one_id_name_it_and_both_lines() {
    let message = read("id,class\r\n\r\na,tRNA\r\nb,5S\r\n\r\n\r\na,miRNA\r\n").unwrap_err();
    assert_eq!(message, "in: line 7: `a` has class `miRNA` here but `tRNA` on line 3");
}

#[test]
fn a_table_that_cannot_be_read_in_one_way_says_why() {
    for (text, start, why) in [
        ("id,class,label\na,x,y\n", "in: line 1: ", "more than one is named `class` or `label`"),
        ("name,length,class\na,76,x\n", "in: line 1: ", "no column is named `id`"),
        ("n,id,family\n1,a,x\n", "in: line 1: ", "no column is named `class`"),
        ("id,species,type\na,human,x\n", "in: line 1: ", "several could hold the classes"),
        ("name,family,kind\na,RF1,x\n", "in: line 2: ", "several could hold the classes"),
        ("id,class\na,x\nb,x\nc,y, long\n", "in: line 4: ", "more cells than the header"),
        ("length,class\na,76,x\n", "in: line 1: ", "the header is a cell short"),
        ("a tRNA\nb 5S rRNA\nc tRNA\n", "in: line 2: ", "another number of words"),
        ("a\ttRNA\nb,5S\nc\ttRNA\n", "in: line 2: ", "not separated like the others"),
        ("a,x\nb,\"y\nc,z\n", "in: line 2: ", "a quote is never closed"),
        ("a\nb\n", "in: no row", "an id and a class"),
        ("", "in: no row", "an id and a class"),
        ("PK\x03\x04\0", "in: this", "binary"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.starts_with(start) && message.contains(why), "{text:?}: {message}");
    }
}
