//! Explanations as a page.

use ribolearn::{
    pipeline::{Explanation, Model, NO_CLASS, Screen, Status, Subgraph},
    report::{Block, Cell, Chart, Document, Figure, Molecule, Nucleotide, Outline, Section, Table},
    structure::{Layout, Structure},
};

const METHOD: &str = "A position's weight is how far the log-odds of the called class fall, on \
    average, when a short window over it is replaced with N and the record is folded and scored \
    again: red positions support the call, and blue ones count against it. A subgraph's effect is \
    the same fall for its nucleotides alone. A fall of 2.3 divides the odds by 10. Each drawing has \
    its own colour scale. A record called on the minus strand is drawn and numbered as its reverse \
    complement. The weights describe the model, and are no evidence of function.";

pub struct Entry {
    pub id: String,
    pub length: usize,
    pub explanation: Explanation,
}

pub fn document(model: &Model, entries: &[Entry]) -> Document {
    let columns = entries.iter().take(1).flat_map(Entry::facts).map(|(heading, _)| heading);
    let row = |entry: &Entry| {
        [entry.id.as_str().into()].into_iter().chain(entry.facts().map(|(_, value)| value))
    };
    let caption = format!("Calls of the model of recipe {}", model.recipe().name);
    let calls = Table::new("calls", caption, ["Id"].into_iter().chain(columns))
        .with_rows(entries.iter().map(row));
    let summary = Section::new("summary", "Summary").with(calls).with(METHOD);
    let screen = &model.recipe().records;
    let sections = entries.iter().zip(1..).map(|(entry, number)| entry.section(number, screen));
    Document::new("What drove each call", [summary].into_iter().chain(sections))
}

impl Entry {
    /// The columns of the summary, which also head the record's own section.
    fn facts(&self) -> impl Iterator<Item = (&'static str, Cell)> + use<> {
        let call = &self.explanation.call;
        let text = |text: Option<String>| text.map_or(Cell::Blank, Cell::from);
        [
            ("Class", call.class.as_deref().unwrap_or(NO_CLASS).into()),
            ("Probability", call.probability.map(f64::from).into()),
            ("Length", self.length.into()),
            ("Status", call.status.to_string().into()),
            ("Strand", text(call.strand.map(|strand| strand.to_string()))),
            ("Runner-up", text(call.runner_up.clone())),
            ("Nearest family", text(call.nearest_family.clone())),
        ]
        .into_iter()
    }

    fn section(&self, number: usize, screen: &Screen) -> Section {
        let name = format!("record-{number}");
        let facts = self.facts().filter(|(_, value)| *value != Cell::Blank);
        let facts = Vec::from_iter(facts.map(|(heading, value)| format!("{heading}: {value}")));
        let mut section = Section::new(&name, &self.id).with(facts.join(" · "));
        section.blocks.extend(self.reason(screen).map(Block::Notice));
        let Some(structure) = &self.explanation.structure else { return section };

        let chart = Chart::Molecule(molecule(structure, &self.explanation));
        section.push(Figure::new(&name, format!("The predicted structure of {}", self.id), chart));
        if !self.explanation.subgraphs.is_empty() {
            section.push(subgraphs(&name, &self.explanation.subgraphs));
        }
        let text = format!("{}\n{}", structure.sequence(), structure.dot_bracket());
        section.with(Block::listing("Sequence and structure", text))
    }

    /// Why the record has no weights.
    fn reason(&self, screen: &Screen) -> Option<String> {
        let Explanation { call, structure, .. } = &self.explanation;
        let refused = |takes| format!("Not classified: the model takes {takes}.");
        Some(match call.status {
            Status::TooShort => refused(format!("at least {} nt", screen.min_length)),
            Status::TooLong => refused(format!("at most {} nt", screen.max_length)),
            Status::Ambiguous => {
                refused(format!("at most {:.0}% ambiguity codes", 100.0 * screen.max_ambiguous))
            }
            Status::Ok if structure.is_none() => {
                format!("Not explained: the limit is {} nt a record.", Explanation::MAX_LENGTH)
            }
            Status::Ok if call.class.is_none() => {
                "No class fits this record, so there is no call to weigh positions for.".into()
            }
            Status::Ok => return None,
        })
    }
}

fn molecule(structure: &Structure, explanation: &Explanation) -> Molecule {
    let Layout { nucleotides, backbone, rungs, knots, .. } = Layout::new(structure);
    let weights = explanation.weights.iter().copied().chain(std::iter::repeat(0.0));
    let nucleotides = (structure.sequence().as_str().chars().zip(nucleotides).zip(weights))
        .map(|((letter, at), weight)| Nucleotide { letter, at, weight })
        .collect();
    let outlines = marked(&explanation.subgraphs)
        .map(|(label, subgraph)| Outline { label, members: subgraph.positions.clone() })
        .collect();
    let weight_label = "Weight: fall in log-odds when knocked out".into();
    Molecule { nucleotides, backbone, rungs, knots, outlines, weight_label }
}

fn subgraphs(name: &str, subgraphs: &[Subgraph]) -> Table {
    let row = |(mark, subgraph): (String, &Subgraph)| {
        let texts = [mark, subgraph.pattern.to_string(), ranges(&subgraph.positions)];
        texts.map(Cell::from).into_iter().chain([subgraph.effect.into()])
    };
    let columns = ["Outline", "Subgraph", "Positions", "Effect"];
    Table::new(name, "The subgraphs that support the call most", columns)
        .with_rows(marked(subgraphs).map(row))
        .with_note("Names follow backbone links and pairs alike, in either direction.")
}

fn marked(subgraphs: &[Subgraph]) -> impl Iterator<Item = (String, &Subgraph)> {
    (1..).map(|rank| format!("S{rank}")).zip(subgraphs)
}

/// Such as `3–5, 18`, counted from 1.
fn ranges(positions: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{}–{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    };
    Vec::from_iter(positions.chunk_by(|a, b| a + 1 == *b).map(range)).join(", ")
}
