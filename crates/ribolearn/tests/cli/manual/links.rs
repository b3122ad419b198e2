//! Links between the pages lead somewhere.

use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{files, in_workspace, read};

/// The anchor of each heading, as GitHub makes it.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(words) | Event::Code(words) => heading += &words,
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn links(page: &str) -> Vec<String> {
    let text = read(page);
    let links = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    links.filter(|link| !link.contains("://")).map(String::from).collect()
}

fn resolves(page: &str, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.into() } else { Path::new(page).with_file_name(file) };
    let target = target.to_string_lossy();
    in_workspace(&target).exists()
        && (anchor.is_empty() || anchors(&read(&target)).iter().any(|found| found == anchor))
}

#[test]
fn every_link_and_anchor_resolves() {
    let of_crates = files("crates", "").into_iter().map(|folder| folder + "/README.md");
    let mut broken = Vec::new();
    for page in of_crates.chain(files(".", ".md")).chain(files("docs", ".md")) {
        let dead = links(&page).into_iter().filter(|link| !resolves(&page, link));
        broken.extend(dead.map(|link| format!("{page}: {link}")));
    }
    assert!(broken.is_empty(), "{broken:#?}");
    assert!(!resolves("README.md", "docs/commands.md#absent") && !resolves("README.md", "absent"));
}

#[test]
fn the_readme_links_to_every_page() {
    let links = links("README.md");
    let unlisted = files("docs", ".md").into_iter().filter(|page| !links.contains(page));
    assert_eq!(Vec::from_iter(unlisted), [""; 0]);
}
