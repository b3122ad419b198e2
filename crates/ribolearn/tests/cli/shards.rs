use std::fs;

use crate::{Sandbox, column, fixture};

/// Runs every shard of a command, into the files `part.{}`.
fn scatter(sandbox: &Sandbox, command: &[&str], count: usize) {
    for number in 1..=count {
        let (shard, part) = (format!("{number}/{count}"), format!("part.{number}"));
        sandbox.run(&[command, &["--shard", &shard, "-o", &part]].concat());
    }
}

fn numbered(count: usize) -> String {
    String::from_iter((0..count).map(|number| format!(">r{number}\nACGU\n")))
}

#[test]
fn records_are_dealt_in_turn_across_files_and_pipes() {
    let sandbox = Sandbox::new().with("a.fa", numbered(4));
    let table = sandbox.pipe(&["classify", "a.fa", "-", "--shard", "2/3"], &numbered(5));
    assert_eq!(column(&table, 0), ["r1", "r0", "r3"]);
    assert_eq!(sandbox.run(&["classify", "a.fa", "--shard", "5/5"]).lines().count(), 1);
    for shard in ["0/3", "4/3", "1/0", "1", "a/b", "1/2/3"] {
        sandbox.fails(&["fold", "a.fa", "--shard", shard], 2, "with I from 1 to N");
    }
}

#[test]
fn merged_shards_are_the_single_run() {
    let sandbox = Sandbox::new().with("odd.fa", ">=1+1 x\nA\n>\"q\" y\n\n>é\\\nNNNN\n>id\nAC\n");
    let (labelled, model) = (fixture("labelled.fa"), fixture("format-1.model"));
    for command in [
        &["classify", &labelled, "odd.fa"][..],
        &["classify", &labelled, "odd.fa", "--model", &model, "--format", "jsonl"],
        &["fold", &labelled, "odd.fa"],
    ] {
        let single = sandbox.run(command);
        for count in [1, 2, 5] {
            scatter(&sandbox, command, count);
            let merge = ["merge", "part.{}", "--shards", &count.to_string()];
            let against = ["--against", &labelled, "odd.fa"];
            assert_eq!(
                sandbox.run(&[&merge[..], &against].concat()),
                single,
                "{command:?}, {count}"
            );
        }
        assert_eq!(sandbox.run(&["merge", "part.{}", "--shards", "5"]), single);
    }
}

#[test]
fn thousands_of_shards_merge_though_some_are_empty_or_compressed() {
    let record = |number| format!(">r{number}\nA\n.\n");
    let mut sandbox = Sandbox::new();
    for number in 1..=3_000 {
        let text = if number < 2_900 { record(number) } else { String::new() };
        sandbox = sandbox.with(&number.to_string(), text);
    }
    let sandbox = sandbox.with("2", liblzma::encode_all(record(2).as_bytes(), 0).unwrap());
    let merged = sandbox.run(&["merge", "{}", "--shards", "3000"]);
    assert_eq!(merged, String::from_iter((1..2_900).map(record)));
}

#[test]
fn a_wrong_set_of_shards_is_refused() {
    let sandbox = Sandbox::new().with("in.fa", numbered(8)).with("short.fa", numbered(7));
    let merge = ["merge", "part.{}", "-o", "all", "--shards"];
    for (command, lines) in [("fold", 3), ("classify", 1)] {
        scatter(&sandbox, &[command, "in.fa"], 3);
        let [first, second] =
            ["part.1", "part.2"].map(|name| String::from_utf8(sandbox.read(name)).unwrap());
        let all = Vec::from_iter(second.split_inclusive('\n'));
        let without = |records: usize| all[..all.len() - records * lines].concat();
        let checked = &["3", "--against", "in.fa"][..];
        for (content, rest, message) in [
            (&second[..], &["2"][..], "part.3: there are more than 2 shards"),
            (&second, &["4"], "part.4"),
            (&second, &["3", "--against", "short.fa"], "the input has ended"),
            (&first, &["3"], "part.2: it is the same as part.1"),
            (&first, checked, "the input has `r1` here"),
            (&second.repeat(2), &["3"], "part.2"),
            (&second[..second.len() - 2], &["3"], "this record is cut short"),
            (&without(2), &["3"], "part.2: it ends before part.1"),
            (&without(1), checked, "part.2: it ends before `r7`"),
            ("", &["3"], "part.2: it"),
            ("{\"id\":\"r1\"}\n", &["3"], "part.2: it does not start as part.1 does"),
            ("Killed\n", &["3"], "part.2: this is not the output"),
        ] {
            fs::write(sandbox.path("part.2"), content).unwrap();
            sandbox.fails(&[&merge, rest].concat(), 1, message);
            assert!(!sandbox.path("all").exists());
        }
    }
    sandbox.fails(&["merge", "part.1", "--shards", "3"], 2, "put {} in place");
    sandbox.fails(&["merge", "part.{}", "--shards", "3", "-o", "part.3"], 2, "overwrite an input");
}

#[test]
fn what_is_written_before_a_fault_does_not_depend_on_the_threads() {
    let sandbox = Sandbox::new().with("in.fa", numbered(30_000) + ">p\nMEELL\n");
    let [one, three] = ["1", "3"].map(|threads| {
        let run = sandbox.command(&["classify", "in.fa", "--threads", threads]).assert().code(1);
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    });
    let ids = column(&one, 0);
    assert!(ids.len() > 29_000 && ids.iter().zip(0..).all(|(id, at)| *id == format!("r{at}")));
    assert_eq!(one, three);
}
