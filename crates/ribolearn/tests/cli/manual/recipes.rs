//! docs/recipes.md lists every setting with its default.

use ribolearn::pipeline::{Classifier, Recipe, genes::GeneRecipe};

/// The TOML blocks of one section.
fn blocks(heading: &str) -> Vec<toml::Table> {
    let manual = super::read("docs/recipes.md");
    let section = manual.split("\n## ").find(|section| section.lines().next() == Some(heading));
    let section = section.expect("the manual has the section");
    let blocks = section.split("```").filter_map(|block| block.strip_prefix("toml"));
    blocks.map(|block| block.parse().expect("the block is TOML")).collect()
}

#[test]
fn every_setting_for_sequences_is_listed_with_its_default() {
    let defaults = toml::to_string(&Recipe::default()).unwrap();
    let committee = toml::to_string(&Recipe::find("default").unwrap()).unwrap();
    let mut committee: toml::Table = committee.parse().unwrap();
    committee.remove("records");
    assert_eq!(blocks("Recipes for sequences"), [committee, defaults.parse().unwrap()]);
}

#[test]
fn every_setting_for_genes_is_listed_with_its_default() {
    let written = |text: &str| toml::Table::try_from(text.parse::<GeneRecipe>().unwrap());
    let listed = blocks("Recipes for genes");
    assert_eq!(listed[0], written("").unwrap());
    let others = [
        "[autoencoder]",
        "[importance]",
        "[selection]",
        "[wrapper]",
        "wrapper.search = 'genetic'",
        "kmers.k = 3\n[similarity]",
    ];
    assert_eq!(listed.len(), 1 + others.len());
    for (block, text) in listed[1..].iter().zip(others) {
        let (key, table) = block.iter().next().unwrap();
        assert_eq!(*table, written(text).unwrap()[key]);
    }
}

#[test]
fn every_classifier_is_listed_with_its_defaults() {
    let classifier = |text: &str| text.parse::<Recipe>().map(|recipe| recipe.classifier.unwrap());
    let mut listed = blocks("Classifiers");
    listed.extend(blocks("Recipes for genes").into_iter().take(1));
    let mut names = Vec::new();
    for (name, settings) in listed.iter().flat_map(|block| block["classifier"].as_table().unwrap())
    {
        let defaults = classifier(&format!("classifier = '{name}'")).unwrap();
        let written: toml::Table = toml::to_string(&defaults).unwrap().parse().unwrap();
        assert_eq!(*settings, written[name]);
        names.push(format!("`{name}`"));
    }
    let unknown = classifier("classifier = 'x'").unwrap_err().to_string();
    let known = unknown.split_once("one of").unwrap().1.split(',').map(str::trim);
    for name in known.filter(|name| !["`grid`", "`cnn`"].contains(name)) {
        assert!(names.iter().any(|listed| listed == name), "{name}");
    }
    for block in blocks("Grid search") {
        assert!(matches!(classifier(&block.to_string()), Ok(Classifier::Grid(_))));
    }
}
