use ribolearn_report::{Chart, Figure, Molecule, Nucleotide, Outline};
use roxmltree::{Document as Xml, Node};

fn svg(molecule: Molecule) -> String {
    Figure::new("name", "Caption", Chart::Molecule(molecule)).svg().expect("it renders")
}

/// A strand that rises to the right.
fn strand(letters: &str, weight: impl Fn(usize) -> f64) -> Molecule {
    let at = |index: usize| (0.8 * index as f64, 0.6 * index as f64);
    let nucleotide = |(index, letter)| Nucleotide { letter, at: at(index), weight: weight(index) };
    Molecule {
        nucleotides: letters.chars().enumerate().map(nucleotide).collect(),
        backbone: (0..letters.len()).map(at).collect(),
        ..Molecule::default()
    }
}

fn text<'a>(xml: &'a Xml, text: &str) -> Node<'a, 'a> {
    let is_it = |node: &Node| node.has_tag_name("text") && node.text() == Some(text);
    xml.descendants().find(is_it).expect("the text is there")
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).and_then(|text| text.parse().ok()).expect("a number")
}

#[test]
fn letters_sit_on_dots_coloured_by_the_sign_and_size_of_their_weights() {
    let svg = svg(strand("ACGU", |index| [4.0, 2.0, 0.0, -4.0][index]));
    let xml = Xml::parse(&svg).unwrap();
    let dots =
        ["A", "C", "G", "U"].map(|letter| text(&xml, letter).prev_sibling_element().unwrap());
    let redness = dots.map(|dot| {
        let [_, red, _, blue] =
            u32::from_str_radix(&dot.attribute("fill").unwrap()[1..], 16).unwrap().to_be_bytes();
        i32::from(red) - i32::from(blue)
    });
    assert!(redness.is_sorted_by(|a, b| *a > b + 50) && redness[2].abs() < 5, "{redness:?}");
    assert!(number(dots[0], "cx") < number(dots[3], "cx"));
    assert!(number(dots[0], "cy") > number(dots[3], "cy"));
    assert!(svg.contains(">−4.0<") && svg.contains(">+4.0<"));
}

#[test]
fn a_position_number_counts_from_one_and_points_at_its_nucleotide() {
    let svg = svg(strand("AAAAAAAAAGAAA", |_| 0.0));
    let xml = Xml::parse(&svg).unwrap();
    let line = text(&xml, "10").prev_sibling_element().unwrap().attribute("d").unwrap();
    let ends = Vec::from_iter(line[1..].split([',', ' ']).map(|n| n.parse::<f64>().unwrap()));
    let dot = text(&xml, "G").prev_sibling_element().unwrap();
    let distance = (ends[0] - number(dot, "cx")).hypot(ends[1] - number(dot, "cy"));
    assert!(distance < 1.2 * number(dot, "r"));
}

#[test]
fn a_long_molecule_fits_a_page() {
    let svg = svg(strand(&"A".repeat(3_000), |_| 1.0));
    assert!(number(Xml::parse(&svg).unwrap().root_element(), "width") < 1_100.0);
}

#[test]
fn odd_parts_are_left_out_or_kept_as_text() {
    let mut odd = strand("<&\0A", |index| [f64::NAN, f64::INFINITY, 1e-300, 0.0][index]);
    odd.nucleotides[3].at.0 = f64::NAN;
    (odd.rungs, odd.knots) = (vec![(0, 9)], vec![(0, 3)]);
    odd.outlines =
        [vec![0, 3, 9], vec![]].map(|members| Outline { label: "<b>".into(), members }).into();
    for svg in [svg(odd), svg(Molecule::default())] {
        assert!(Xml::parse(&svg).is_ok() && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}
