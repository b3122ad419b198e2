//! What must hold for any text: it is refused, or it is the same once written and read again.

use std::{fmt::Debug, io::Cursor, str::FromStr};

use ribolearn::{
    expr::{SampleFormat, SampleTable},
    pipeline::{Recipe, genes::GeneRecipe},
    seq::{self, Input},
    structure::{self, Structure},
};
use serde::Serialize;

fn input(bytes: &[u8]) -> Result<Input, seq::Error> {
    Input::new("in", Cursor::new(bytes.to_vec()))
}

pub fn structures(bytes: &[u8]) -> Result<(), String> {
    let read = |bytes: &[u8]| {
        let reader = structure::Reader::new(input(bytes).map_err(|error| error.to_string())?);
        let records = reader.map(|record| record.map(|record| record.structure));
        records.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())
    };
    for one in read(bytes)? {
        assert!(one.pairs().all(|(i, j)| one.partner(j) == Some(i)));
        // Letters without other brackets would pass for more sequence.
        let Ok(one) = Structure::from_pairs(one.sequence().clone(), one.pairs()) else { continue };
        let written = format!(">a\n{}\n{}\n", one.sequence(), one.dot_bracket());
        assert_eq!(read(written.as_bytes()), Ok(vec![one]));
    }
    Ok(())
}

pub fn sequences(bytes: &[u8]) -> Result<(), String> {
    let read = |bytes: &[u8]| {
        let records = seq::Reader::new(input(bytes)?)?.with_lineages();
        let parts = |(record, _): (seq::Record, _)| (record.gene(), record.id, record.sequence);
        records.map(|record| record.map(parts)).collect::<Result<Vec<_>, _>>()
    };
    for (_, id, sequence) in read(bytes).map_err(|error| error.to_string())? {
        let again = read(format!(">{id}\n{sequence}\n").as_bytes()).expect("it is FASTA");
        assert!(matches!(&again[..], [one] if one.1 == id && one.2 == sequence), "{again:?}");
    }
    Ok(())
}

pub fn tables(bytes: &[u8]) -> Result<(), String> {
    let read = |bytes: &[u8]| SampleTable::read("in", Box::new(Cursor::new(bytes.to_vec())));
    // As text, in which NaN equals itself.
    let values = |table: &SampleTable| format!("{:?}", table.matrix().values());
    let is_recognised = SampleTable::recognises(bytes);
    let (table, mut written) = (read(bytes).map_err(|error| error.to_string())?, Vec::new());
    table.write(SampleFormat::Npz, &mut written).expect("memory takes any small table");
    assert_eq!(values(&read(&written).expect("it was just written")), values(&table));
    is_recognised.then_some(()).ok_or_else(|| "it is not recognised".into())
}

pub fn recipes(bytes: &[u8]) -> Result<(), String> {
    let text = String::from_utf8_lossy(bytes);
    match (recipe::<Recipe>(&text), recipe::<GeneRecipe>(&text)) {
        // The other kind stops at its first key, which says less.
        (Err(one), Err(other)) => Err(if one.contains("unknown field") { other } else { one }),
        _ => Ok(()),
    }
}

fn recipe<R>(text: &str) -> Result<(), String>
where
    R: FromStr<Err: ToString> + Serialize + PartialEq + Debug,
{
    let read = |text: &str| text.parse::<R>().map_err(|error| error.to_string());
    let recipe = read(text)?;
    assert_eq!(read(&toml::to_string(&recipe).expect("a recipe is TOML")), Ok(recipe));
    Ok(())
}
