//! What is rendered, read back by other parsers and by a browser.

mod browser;
mod figures;
mod html;
mod markdown;
mod molecules;
mod samples;
mod tables;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Short texts made of the pieces that some format reads as markup.
fn awkward_texts(count: usize) -> impl Iterator<Item = String> {
    let pieces: Vec<_> =
        r#"a 5S é 1. 2) _ __ * ` ``` \ | [ ] (x) ! < > <b> & &amp; ]]> # - --- + = ~ $ : " ' @ ,"#
            .split(' ')
            .chain([" ", " ", " ", "\n", "\n\n", "\t", "    "])
            .collect();
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    (0..count).map(move |index| {
        let length = 1 + index % if index % 5 == 0 { 150 } else { 6 };
        (0..length).map(|_| pieces[rng.random_range(0..pieces.len())]).collect()
    })
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
