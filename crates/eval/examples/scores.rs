//! The metrics of some calls, and the areas under the curves of some scores.

use ribolearn_eval::{BinaryError, Confusion, Ranking};

fn main() -> Result<(), BinaryError> {
    let truth = ["tRNA", "tRNA", "tRNA", "miRNA", "miRNA", "rRNA", "rRNA", "rRNA"];
    let calls = ["tRNA", "tRNA", "miRNA", "miRNA", "miRNA", "rRNA", "rRNA", "tRNA"];
    let confusion = Confusion::from_pairs(truth.into_iter().zip(calls));
    for (name, value) in confusion.metrics().named() {
        println!("{name}\t{value:.3}");
    }
    println!("accuracy's 95% interval\t{:.3?}", confusion.accuracy_interval());

    let ranking = Ranking::new([(0.9, true), (0.7, false), (0.6, true), (0.2, false)])?;
    println!("roc_auc\t{:.3}\npr_auc\t{:.3}", ranking.roc_auc(), ranking.pr_auc());
    Ok(())
}
