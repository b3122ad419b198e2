//! The public files, and whom to credit for them.

use super::Check;

/// A file that can be downloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dataset<'a> {
    /// What users call it.
    pub name: &'a str,
    /// Its name in the cache and on a mirror, which needs no percent-encoding.
    pub file: &'a str,
    /// Its address at its provider.
    pub url: &'a str,
    /// Who made it, and on what terms.
    pub credit: &'a str,
    /// How a good copy is recognised.
    pub check: Check<'a>,
}

impl Dataset<'static> {
    /// The entry of the [`CATALOGUE`] with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        CATALOGUE.iter().find(|dataset| dataset.name == name)
    }
}

macro_rules! gencode {
    ($name:literal, $file:literal) => {
        Dataset {
            name: $name,
            file: $file,
            url: concat!(
                "https://ftp.ebi.ac.uk/pub/databases/gencode/Gencode_human/release_44/",
                $file
            ),
            credit: "GENCODE, human release 44",
            check: Check::GzipWithMd5Sums,
        }
    };
}

macro_rules! nrc {
    ($name:literal, $file:literal, $original:literal, $sha256:literal) => {
        Dataset {
            name: $name,
            file: $file,
            url: concat!(
                "https://raw.githubusercontent.com/IcarPA-TBlab/nrc/",
                "fc89b13d1278d0e23e34b2e94cc89c3fe913bf9d/data/ECCB2017/",
                $original
            ),
            credit: "Fiannaca et al. 2017, BioData Mining 10:27; GPL-3.0, sequences from Rfam",
            check: Check::Sha256($sha256),
        }
    };
}

/// Every file that `ribolearn data` knows.
pub const CATALOGUE: &[Dataset<'static>] = &[
    Dataset {
        name: "brainspan",
        file: "brainspan.zip",
        url: "https://www.brainspan.org/api/v2/well_known_file_download/267666525",
        credit: "BrainSpan atlas, Miller et al. 2014, Nature 508:199; the Allen Institute's terms",
        check: Check::Zip { member: "expression_matrix.csv" },
    },
    gencode!("gencode-pc", "gencode.v44.pc_transcripts.fa.gz"),
    gencode!("gencode-lncrna", "gencode.v44.lncRNA_transcripts.fa.gz"),
    Dataset {
        name: "sfari",
        file: "sfari_genes.csv",
        url: "https://gene.sfari.org//wp-content/themes/sfari-gene/utilities/\
              download-csv.php?api-endpoint=genes",
        credit: "SFARI Gene; the Simons Foundation's terms",
        check: Check::Csv { column: "gene-symbol" },
    },
    Dataset {
        name: "rfam-seed",
        file: "Rfam.seed.gz",
        url: "https://ftp.ebi.ac.uk/pub/databases/Rfam/15.1/Rfam.seed.gz",
        credit: "Rfam 15.1, Kalvari et al. 2021, Nucleic Acids Res 49:D192; CC0",
        check: Check::Gzip,
    },
    nrc!(
        "nrc-train",
        "nrc_train_6320.fa",
        "dataset_Rfam_6320_13classes.fasta",
        "ee6b760f4a31e79fa78a25528d0bae10b672ecdd640efaa3816a27a4e1b4f019"
    ),
    nrc!(
        "nrc-test",
        "nrc_test_2600.fa",
        "dataset_Rfam_validated_2600_13classes.fasta",
        "4af288aa17dc5cbe05aecd49bce23462610831f495cc5adf1006c1bfd577b8f2"
    ),
    nrc!(
        "nrc-test-12",
        "nrc_test_2400.fa",
        "dataset_Rfam_validated_2400_12classes.fasta",
        "9059da206f1f4e3907ab867ad765d8d826ba33958b9e93c363db5940d0bc88d1"
    ),
    Dataset {
        name: "deepasdpred-labels",
        file: "labels_deepasdpred.csv",
        url: "https://raw.githubusercontent.com/Onebear-X/DeepASDPred/\
              eeda00891c80f17c2cbb1a3f52633f9f62b74fc8/\
              feature%20extraction/expression%2Bseq_ASD%2BDisease.csv",
        credit: "DeepASDPred, Fan et al. 2023, BMC Bioinformatics; no licence stated",
        check: Check::Sha256("1607efa85d4c75f96b5932bd750976760dddb10b99ed5d9f18ddcce447439298"),
    },
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use ureq::http::Uri;

    use super::*;

    #[test]
    fn entries_are_distinct_and_their_addresses_are_encoded() {
        let keys = CATALOGUE.iter().flat_map(|dataset| [dataset.name, dataset.file, dataset.url]);
        assert_eq!(BTreeSet::from_iter(keys).len(), 3 * CATALOGUE.len());
        for Dataset { file, url, .. } in CATALOGUE {
            assert_eq!(url.parse::<Uri>().unwrap().scheme_str(), Some("https"));
            assert!(file.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte)));
        }
    }
}
