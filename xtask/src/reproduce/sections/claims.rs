//! Whether each claim holds, by rules that are the same for all of them.

use anyhow::Context;
use ribolearn::{figures::metric_label, report::Table};

use super::scope;
use crate::reproduce::{
    experiment::{Claim, Test},
    job::Arm,
    manifest::Manifest,
    results::{Finding, Row},
    study::Study,
};

/// How far below the paper's figure ours may be, and still reach it.
const TOLERANCE: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Fails,
    Unclear,
    Holds,
}

/// None if the experiments test no claim.
pub fn table(
    study: &Study,
    findings: &[Finding],
    manifest: &Manifest,
) -> anyhow::Result<Option<Table>> {
    let columns = ["Claim", "Under the paper's protocol", "Leak-free", "Data", "Settings"];
    let mut table =
        Table::new("claims", "What the papers state or imply", columns).with_note(format!(
            "A figure is reached if ours is at most {TOLERANCE} below it, and unclear if only our \
         interval gets that far. One method beats another if the 95% interval of its lead, on the \
         same resamples, is above 0, and it is unclear if the interval includes 0. The rival shown \
         is the one least favourable to the claim."
        ));
    for finding in findings {
        for claim in &finding.plan.config.claims {
            let judged = |arm| {
                judge(claim, &finding.rows, arm, manifest.seed).with_context(|| {
                    format!("{}: the runs cannot test `{}`", finding.plan.config.name, claim.text)
                })
            };
            let published = claim.untestable.clone().map_or_else(|| judged(Arm::Published), Ok)?;
            let data = scope::data(finding, manifest);
            let settings = scope::summarize_settings(study, finding);
            table.push(
                [claim.text.clone(), published, judged(Arm::LeakFree)?, data, settings]
                    .map(Into::into),
            );
        }
    }
    table.notes.push(
        "Full settings are the papers' epochs and searches. Each experiment's table lists what was \
         reduced.".to_owned(),
    );
    Ok((!table.rows.is_empty()).then_some(table))
}

fn judge(Claim { test, figure, .. }: &Claim, rows: &[Row], arm: Arm, seed: u64) -> Option<String> {
    let (Test::Reaches(label) | Test::Best(label) | Test::Worst(label)) = test;
    let row = rows.iter().find(|row| row.label == *label)?;
    let ours = row.arms.get(&arm)?;
    let metric = ours.scores.headline();
    let (value, interval) = ours.metrics[metric];

    let (verdict, against) = if let Test::Reaches(_) = test {
        let paper = figure.or(row.run.paper.get(metric).copied())?;
        (Verdict::of_reaching(value, interval?.1, paper), format!("the paper's {paper}"))
    } else {
        let mut rivals = Vec::new();
        for rival in rows.iter().filter(|rival| rival.label != *label) {
            let theirs = rival.arms.get(&arm)?;
            let (ahead, behind) =
                if let Test::Best(_) = test { (ours, theirs) } else { (theirs, ours) };
            let (lead, interval) = ahead.scores.lead(&behind.scores, seed)?;
            let against = format!("{} for {}", rival.headline(arm), rival.label);
            rivals.push((Verdict::of_lead(interval), lead, against));
        }
        let least = rivals.into_iter().min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        (least.0, least.2)
    };
    let (verdict, metric) = (verdict.word(), metric_label(metric));
    Some(format!("{verdict}. {metric} {}, against {against}", row.headline(arm)))
}

impl Verdict {
    fn of_reaching(value: f64, high: f64, paper: f64) -> Self {
        match paper - TOLERANCE {
            least if value >= least => Self::Holds,
            least if high >= least => Self::Unclear,
            _ => Self::Fails,
        }
    }

    fn of_lead((low, high): (f64, f64)) -> Self {
        match (low > 0.0, high < 0.0) {
            (true, _) => Self::Holds,
            (_, true) => Self::Fails,
            _ => Self::Unclear,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Fails => "Does not hold",
            Self::Unclear => "Unclear",
            Self::Holds => "Holds",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Verdict::*, *};

    #[test]
    fn a_claim_fails_only_if_its_whole_interval_is_against_it() {
        let reaching = [(0.73, 0.75), (0.70, 0.73), (0.69, 0.71)];
        assert_eq!(
            reaching.map(|(ours, high)| Verdict::of_reaching(ours, high, 0.74)),
            [Holds, Unclear, Fails]
        );
        let leads = [(0.01, 0.05), (-0.01, 0.05), (0.0, 0.0), (-0.05, -0.01)];
        assert_eq!(leads.map(Verdict::of_lead), [Holds, Unclear, Unclear, Fails]);
    }
}
