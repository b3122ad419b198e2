//! Prints the sequence file that its argument names, or else a messy sample, as plain FASTA.

use std::{
    error::Error,
    io::{self, BufWriter, Write},
    path::Path,
    process::ExitCode,
};

use ribolearn_seq::{Input, Reader};

const SAMPLE: &str = "\u{feff}> hairpin miRNA\r\n\r\ngggaaa--ccc\r\ntt";

fn tidy() -> Result<(), Box<dyn Error>> {
    let input = match std::env::args_os().nth(1) {
        Some(path) => Input::open(Path::new(&path))?,
        None => Input::new("sample", SAMPLE.as_bytes())?,
    };
    let mut output = BufWriter::new(io::stdout().lock());
    for record in Reader::new(input)? {
        let record = record?;
        writeln!(output, ">{}\n{}", record.header(), record.sequence)?;
    }
    Ok(output.flush()?)
}

fn main() -> ExitCode {
    tidy()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
