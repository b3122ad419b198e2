//! GitHub Markdown.

mod escape;

use escape::{inline, link, prose};

use crate::{Block, Cell, Document, Error, Table, text::printable};

impl Document {
    /// The document as GitHub Markdown, with each figure linked at `{figure_folder}/{name}.svg`.
    pub fn markdown(&self, figure_folder: &str) -> Result<String, Error> {
        let mut parts = vec![heading("#", &self.title)];
        for section in &self.sections {
            parts.push(heading("##", &section.title));
            for block in &section.blocks {
                parts.push(markdown(block, figure_folder)?);
            }
        }
        Ok(paragraphs(parts))
    }
}

impl Table {
    /// The caption, the table and its notes as GitHub Markdown.
    pub fn markdown(&self) -> Result<String, Error> {
        let columns = self.all_columns();
        let headings = line(columns.iter().map(|column| inline(column.heading)));
        let alignment =
            columns.iter().map(|column| if column.aligns_right { "--:|" } else { "---|" });
        let group = |rows: &Vec<Vec<&Cell>>| -> String {
            rows.iter().map(|row| line(row.iter().map(|cell| inline(&cell.to_string())))).collect()
        };
        // Markdown has no rule within a table, so an empty row stands for one.
        let rule = line(columns.iter().map(|_| String::new()));
        let body = self.groups().iter().map(group).collect::<Vec<_>>().join(&rule);

        let mut parts = vec![prose(&self.caption, "", "")];
        if !columns.is_empty() {
            parts.push(format!("{headings}|{}\n{body}", alignment.collect::<String>()));
        }
        parts.extend(self.notes.iter().map(|note| prose(note, "", "")));
        Ok(paragraphs(parts))
    }
}

fn markdown(block: &Block, figure_folder: &str) -> Result<String, Error> {
    Ok(match block {
        Block::Text(text) => prose(text, "", ""),
        Block::Notice(text) => format!("> [!WARNING]\n{}", prose(text, "> ", "> ")),
        Block::List(items) => items.iter().map(|item| prose(item, "- ", "  ")).collect(),
        Block::Table(table) | Block::Searchable(table) => table.markdown()?,
        Block::Figure(figure) => {
            let folder = if figure_folder.is_empty() { "." } else { figure_folder };
            let target = link(&format!("{}/{}.svg", folder.trim_end_matches('/'), figure.name));
            let image = format!("![{}]({target})\n", inline(&figure.name));
            paragraphs(vec![image, prose(&figure.caption, "", "")])
        }
        Block::Listing { title, text } => {
            let longest_run = text.split(|c| c != '`').map(str::len).fold(2, usize::max);
            let fence = "`".repeat(longest_run + 1);
            let code = format!("{fence}text\n{}\n{fence}\n", printable(text).trim_end());
            paragraphs(vec![prose(title, "", ""), code])
        }
    })
}

fn heading(level: &str, title: &str) -> String {
    format!("{level} {}\n", inline(title).replace('#', "\\#"))
}

fn line(cells: impl Iterator<Item = String>) -> String {
    let padded = |cell: String| if cell.is_empty() { " |".into() } else { format!(" {cell} |") };
    format!("|{}\n", cells.map(padded).collect::<String>())
}

fn paragraphs(mut parts: Vec<String>) -> String {
    parts.retain(|part| !part.trim().is_empty());
    parts.join("\n")
}
