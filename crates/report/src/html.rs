//! One self-contained page.

use minijinja::{Environment, Value, context, value::Serde};

use crate::{
    Block, Cell, Document, Error, Figure, Table,
    sparkline::is_sparkline,
    text::{distinct, printable},
};

impl Document {
    /// The document as one page, which requests nothing. Only a [`Block::Searchable`] brings a script.
    pub fn html(&self) -> Result<String, Error> {
        let anchor = |id: &str| id.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
        let anchors = distinct(self.sections.iter().map(|section| anchor(&section.id)));
        let mut sections = Vec::new();
        for (section, id) in self.sections.iter().zip(anchors) {
            let blocks = section
                .blocks
                .chunk_by(|a, b| matches!((a, b), (Block::Figure(_), Block::Figure(_))))
                .map(|run| run.iter().map(block).collect())
                .collect::<Vec<Vec<_>>>();
            sections.push(context! { id, title => &section.title, runs => blocks });
        }
        let style = Value::from_safe_string(include_str!("html/page.css").into());
        let mut blocks = self.sections.iter().flat_map(|section| &section.blocks);
        let script = blocks.any(|block| matches!(block, Block::Searchable(_)));
        let script = script.then(|| Value::from_safe_string(include_str!("html/search.js").into()));
        // The name's ending turns escaping on.
        let page = Environment::new().render_named_str(
            "page.html",
            include_str!("html/page.html"),
            context! { title => &self.title, style, script, sections },
        )?;
        Ok(printable(&page) + "\n")
    }
}

fn block(block: &Block) -> Value {
    match block {
        Block::Text(text) => context! { kind => "text", text },
        Block::Notice(text) => context! { kind => "notice", text },
        Block::List(items) => context! { kind => "list", items => Serde(items) },
        Block::Table(content) => table(content),
        Block::Searchable(content) => searchable(content),
        Block::Figure(content) => figure(content),
        Block::Listing { title, text } => context! { kind => "listing", title, text },
    }
}

fn table(table: &Table) -> Value {
    let row = |row: &Vec<&Cell>| row.iter().map(|cell| cell.parts()).collect::<Vec<_>>();
    let groups: Vec<Vec<_>> =
        table.groups().iter().map(|rows| rows.iter().map(row).collect()).collect();
    context! {
        kind => "table",
        caption => &table.caption,
        columns => Serde(table.all_columns()),
        groups => Serde(groups),
        notes => Serde(&table.notes),
    }
}

/// The rows travel as JSON, since a browser lays out thousands of them too slowly.
fn searchable(table: &Table) -> Value {
    let columns = table.all_columns();
    let text = |row: &Vec<Cell>, at| row.get(at).map(Cell::to_string).unwrap_or_default();
    let rows =
        table.rows.iter().map(|row| Vec::from_iter((0..columns.len()).map(|at| text(row, at))));
    let rows = Vec::from_iter(rows);
    let columns = columns.iter().enumerate().map(|(at, column)| {
        let any = |test: fn(&str) -> bool| rows.iter().any(|row| test(&row[at]));
        let cells = match () {
            () if column.aligns_right => "right",
            () if any(is_sparkline) => "bars",
            () if any(|text| text.chars().count() > 40) => "sentence",
            () => "",
        };
        context! { heading => column.heading, cells }
    });
    let columns = Vec::from_iter(columns);
    // Without a `<`, nothing can end the element that holds the data.
    let data = serde_json::Value::from(rows).to_string().replace('<', "\\u003c");
    let (data, notes) = (Value::from_safe_string(data), Serde(&table.notes));
    context! { kind => "searchable", caption => &table.caption, columns, data, notes }
}

fn figure(figure: &Figure) -> Value {
    let (svg, width) = figure.draw();
    let svg = Value::from_safe_string(svg);
    context! { kind => "figure", caption => &figure.caption, svg, width }
}
