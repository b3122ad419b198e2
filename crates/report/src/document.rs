//! What a report holds.

use crate::{Figure, Table};

/// A whole report.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// The main heading.
    pub title: String,
    /// The sections, in reading order.
    pub sections: Vec<Section>,
}

/// A titled part of a report.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    /// The anchor that links to the section.
    pub id: String,
    /// The heading.
    pub title: String,
    /// The content, in reading order.
    pub blocks: Vec<Block>,
}

/// One piece of a section.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Block {
    /// A paragraph.
    Text(String),
    /// A prominent warning.
    Notice(String),
    /// A bulleted list.
    List(Vec<String>),
    /// A table.
    Table(Table),
    /// A table of any length, which HTML shows a page at a time, with searching and sorting.
    Searchable(Table),
    /// A figure.
    Figure(Figure),
    /// Preformatted text, which is folded away in HTML.
    Listing {
        /// What the text is.
        title: String,
        /// The text, with its line breaks.
        text: String,
    },
}

impl Document {
    /// Makes a document of `sections`.
    pub fn new(title: impl Into<String>, sections: impl IntoIterator<Item = Section>) -> Self {
        Self { title: title.into(), sections: sections.into_iter().collect() }
    }

    /// Every table, in reading order.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks().filter_map(|block| match block {
            Block::Table(table) | Block::Searchable(table) => Some(table),
            _ => None,
        })
    }

    /// Every figure, in reading order.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks().filter_map(|block| match block {
            Block::Figure(figure) => Some(figure),
            _ => None,
        })
    }

    fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections.iter().flat_map(|section| &section.blocks)
    }
}

impl Section {
    /// Makes an empty section.
    pub fn new(id: impl Into<String>, title: impl Into<String>) -> Self {
        Self { id: id.into(), title: title.into(), blocks: Vec::new() }
    }

    /// Appends a block. A string is a paragraph.
    pub fn push(&mut self, block: impl Into<Block>) {
        self.blocks.push(block.into());
    }

    /// The section with one more block.
    #[must_use]
    pub fn with(mut self, block: impl Into<Block>) -> Self {
        self.push(block);
        self
    }
}

impl Block {
    /// Makes a [`Block::Notice`].
    pub fn notice(text: impl Into<String>) -> Self {
        Self::Notice(text.into())
    }

    /// Makes a [`Block::List`].
    pub fn list(items: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// Makes a [`Block::Listing`].
    pub fn listing(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self::Listing { title: title.into(), text: text.into() }
    }
}

impl From<&str> for Block {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Block {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<Figure> for Block {
    fn from(figure: Figure) -> Self {
        Self::Figure(figure)
    }
}
