use ribolearn_report::{Block, Document, Section, Table};

use crate::{awkward_texts, samples};

#[test]
fn html_rules_off_each_group() {
    let page = samples::realistic().html().unwrap();
    assert_eq!(page.matches(">Random forest</td>").count(), 1);
    // Five methods, and a table without groups.
    assert_eq!(page.matches("<tbody>").count(), 5 + 1);
}

#[test]
fn no_text_opens_a_tag() {
    // Figures wrap their text into a varying number of elements.
    let tags = |text: &str| {
        let page = Document::new(text, vec![samples::filled_with(text); 2]).html().unwrap();
        page.matches('<').count() - 2 * page.matches("<text ").count()
    };
    let expected = tags("plain");
    for text in awkward_texts(100).filter(|text| text.contains('<')) {
        assert_eq!(tags(&text), expected, "{text:?}");
    }
}

#[test]
fn only_several_sections_get_a_table_of_contents() {
    let mut document = samples::realistic();
    assert!(document.html().unwrap().contains("<a href=\"#genes\">Risk genes</a>"));
    document.sections.pop();
    assert!(!document.html().unwrap().contains("<nav"));
}

#[test]
fn no_text_ends_the_data_of_a_searchable_table() {
    let page = |text: &str| {
        let table = Table::new(text, text, [text]).with_rows([[text.into()]]).with_note(text);
        Document::new("", [Section::new("", "").with(Block::Searchable(table))]).html().unwrap()
    };
    for text in awkward_texts(100).chain(["</script><!--".to_owned()]) {
        let found = page(&text);
        assert_eq!(found.matches('<').count(), page("plain").matches('<').count(), "{text:?}");
        let data = found.split_once("json\">").unwrap().1.split_once("</script>").unwrap().0;
        assert_eq!(serde_json::from_str::<Vec<[String; 1]>>(data).unwrap().len(), 1);
    }
    assert!(!samples::realistic().html().unwrap().contains("script"));
}
