use crate::{Sandbox, TRNA, column, fixture};

fn page(sandbox: &Sandbox, args: &[&str]) -> String {
    assert_eq!(sandbox.run(&[&["explain", "-o", "page.html"], args].concat()), "");
    String::from_utf8(sandbox.read("page.html")).expect("the page is UTF-8")
}

#[test]
fn a_page_draws_the_calls_of_classify_alike_at_any_thread_count() {
    let (sandbox, textbook) = (Sandbox::new(), fixture("textbook.fa"));
    let drawn = page(&sandbox, &[&textbook, "--threads", "1"]);
    assert!(drawn == page(&sandbox, &[&textbook, "--threads", "3"]));

    let (calls, sections) = (sandbox.run(&["classify", &textbook]), drawn.split("<h2>").skip(2));
    assert_eq!(sections.clone().count(), 3);
    for (row, section) in sections.enumerate() {
        let [id, class, length] = [0, 1, 3].map(|index| column(&calls, index)[row]);
        assert!(section.starts_with(id) && section.contains(&format!("Class: {class} ")));
        let letters =
            ["A", "C", "G", "U"].map(|base| section.matches(&format!(">{base}<")).count());
        assert_eq!(letters.iter().sum::<usize>().to_string(), length);
        for part in [">5′</text>", ">3′</text>", ">S1</text>", ">S1</td>", "fall in log-odds"] {
            assert!(section.contains(part), "{id} lacks {part}");
        }
    }
}

#[test]
fn records_without_a_class_keep_their_entry_and_ids_stay_text() {
    let (long, unknown, repeat) = ("ACGU".repeat(10_000), "N".repeat(40), "A".repeat(60));
    let records = format!(">a\nACGU\n>a\n{long}\n>a\n{unknown}\n></title><img/src=x>\n{repeat}\n");
    let page = page(&Sandbox::new().with("my.fa", records), &["my.fa"]);
    let sections = Vec::from_iter(page.split("<h2>").skip(2));
    let reasons = ["at least 15 nt", "at most 5000 nt", "50% ambiguity codes", "No class fits"];
    assert_eq!(sections.len(), reasons.len());
    for (section, reason) in sections.iter().zip(reasons) {
        assert!(section.contains("Class: none") && section.contains(reason), "{reason}");
        assert_eq!(section.contains("<svg"), reason == "No class fits");
        assert!(!section.contains("log-odds"));
    }
    assert!(page.contains("&lt;img") && !page.contains("<img"));
}

#[test]
fn a_record_past_the_length_limit_gets_only_its_call() {
    let page =
        page(&Sandbox::new().with("my.fa", format!(">a\n{}\n", TRNA.repeat(40))), &["my.fa"]);
    assert!(page.contains("Status: ok") && page.contains("the limit is 3000 nt"));
    assert!(!page.contains("<svg"));
}

#[test]
fn too_much_input_is_refused_and_no_file_is_touched() {
    let sandbox = Sandbox::new()
        .with("many.fa", format!(">a\n{TRNA}\n").repeat(201) + ">never read\n!\n")
        .with("long.fa", format!(">a\n{}\n", "ACGU".repeat(700)).repeat(9))
        .with("empty.fa", "")
        .with("page.html", "kept");
    sandbox.fails(&["explain", "many.fa", "-o", "page.html"], 1, "record 201 is past");
    sandbox.fails(&["explain", "long.fa", "-o", "page.html"], 1, "record 8 is past");
    sandbox.fails(&["explain", "empty.fa", "-o", "page.html"], 1, "no records");
    sandbox.fails(&["explain", "many.fa"], 2, "-o");
    sandbox.fails(&["explain", "--model", "page.html", "-o", "page.html"], 2, "overwrite an input");
    assert_eq!(sandbox.read("page.html"), b"kept");
}
