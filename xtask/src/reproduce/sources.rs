//! The data files: downloaded, found in a folder, or generated.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use ribolearn::{
    core::Progress,
    data::{Cache, Check, Dataset},
};
use serde::Serialize;

use super::{
    data_file::{DataFile, Origin},
    study::{Role, Source},
};
use crate::{fixtures, save};

/// Where files are looked for within `--data`.
const FOLDERS: [&str; 3] = ["", "ncrna", "asd"];

#[derive(Clone, Serialize)]
pub struct Sources(pub BTreeMap<Role, DataFile>);

type Needed<'a> = [(Role, &'a Source)];

impl Sources {
    pub fn download(needed: &Needed, progress: &dyn Progress) -> anyhow::Result<Self> {
        let cache = Cache::locate(None, None)?;
        let fetch = |&(role, source): &(Role, &Source)| {
            let dataset = source.dataset()?;
            match cache.download(dataset, progress) {
                Ok(path) => {
                    Ok((role, DataFile::new(path, Origin::Public, &source.about, dataset.credit)?))
                }
                Err(error) if error.is_offline() => {
                    let absent = needed.iter().filter_map(|(_, source)| source.dataset().ok());
                    let absent = absent.map(|one| (one, cache.path(one)));
                    let reason = error.to_string();
                    let reason = reason.lines().next().unwrap_or_default();
                    bail!(
                        "{reason}\nFetch these some other way, or name a folder of them with --data:{}",
                        shopping_list(absent.filter(|(_, path)| !path.exists()))
                    )
                }
                Err(error) => Err(error.into()),
            }
        };
        needed.iter().map(fetch).collect::<Result<_, _>>().map(Self)
    }

    pub fn find(needed: &Needed, folder: &Path) -> anyhow::Result<Self> {
        ensure!(folder.is_dir(), "{}: no such folder", folder.display());
        let locate = |name: &str| locate(folder, name);
        let (mut found, mut absent) = (BTreeMap::new(), Vec::new());
        for &(role, source) in needed {
            let dataset = source.dataset()?;
            let mut names =
                [dataset.file].into_iter().chain(source.also.iter().map(String::as_str));
            let stand_in =
                || source.stand_in.as_ref().and_then(|one| Some((locate(&one.file)?, one)));
            if let Some(path) = names.find_map(locate) {
                let sha256 =
                    if let Check::Sha256(sha256) = dataset.check { Some(sha256) } else { None };
                let file = DataFile::new(path, Origin::Public, &source.about, dataset.credit)?;
                found.insert(role, file.confirmed_by(sha256));
            } else if let Some((path, one)) = stand_in() {
                let file = DataFile::new(path, Origin::StandIn, &one.about, &one.credit)?;
                found.insert(role, file.confirmed_by(Some(&one.sha256)));
            } else {
                absent.push((dataset, folder.join(dataset.file)));
            }
        }
        ensure!(absent.is_empty(), "data files are missing:{}", shopping_list(absent));
        Ok(Self(found))
    }

    pub fn generate(needed: &Needed, folder: &Path) -> anyhow::Result<Self> {
        let [training, test, smaller_test] = fixtures::families::benchmark()?;
        let [labels, expression, transcripts] = fixtures::genes::files()?;
        let write = |&(role, _): &(Role, &Source)| {
            let (name, text) = match role {
                Role::Training => ("training.fa", &training),
                Role::Test => ("test.fa", &test),
                Role::SmallerTest => ("smaller_test.fa", &smaller_test),
                Role::Labels => ("labels.csv", &labels),
                Role::Expression => ("expression.tsv", &expression),
                Role::Transcripts => ("transcripts.fa", &transcripts),
            };
            let path = folder.join(format!("synthetic_{name}"));
            save(&path, text)?;
            Ok((role, DataFile::new(path, Origin::Synthetic, "synthetic data", "Generated")?))
        };
        needed.iter().map(write).collect::<anyhow::Result<_>>().map(Self)
    }

    /// `text` with each file's path cut to its name, since a report is read on other machines.
    pub fn without_folders(&self, text: &str) -> String {
        let cut =
            |text: String, one: &DataFile| text.replace(&*one.path.to_string_lossy(), &one.file);
        self.0.values().fold(text.to_owned(), cut)
    }

    /// The files of `roles`, which must have been asked for.
    pub fn of(&self, roles: &[Role]) -> Vec<&DataFile> {
        roles.iter().map(|role| &self.0[role]).collect()
    }
}

/// The file `name` within the folder of `--data`, compressed or not.
pub fn locate(folder: &Path, name: &str) -> Option<PathBuf> {
    let names = [name.to_owned(), format!("{name}.gz"), name.replace(".gz", "")];
    let mut paths =
        FOLDERS.iter().flat_map(|at| names.iter().map(move |name| folder.join(at).join(name)));
    paths.find(|path| path.exists())
}

fn shopping_list<'a>(absent: impl IntoIterator<Item = (&'a Dataset<'a>, PathBuf)>) -> String {
    let entry = |(dataset, path): (&Dataset, PathBuf)| {
        format!("\n  save {}\n    as {}", dataset.url, path.display())
    };
    absent.into_iter().map(entry).collect()
}

impl Source {
    fn dataset(&self) -> anyhow::Result<&'static Dataset<'static>> {
        Dataset::named(&self.download).with_context(|| format!("no download `{}`", self.download))
    }
}
