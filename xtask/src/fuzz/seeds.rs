//! The files that mutation starts from.

use std::{fs, io::Read};

use ribolearn::core::text::decompress;

use super::{Target, model};
use crate::in_workspace;

const STRUCTURES: [&str; 5] = [
    ">a knot\nGGAACCAACCAAGG\n((..[[..))..]] (-3.10)\n>b\nACGU\n....\n",
    "# aligned\n>a\n-GGAACCAACC..AAGG\n(((..[[..)))...]]\n{(,.....)}....... [ -3.4]\n",
    "GGAACC\nAACCAA\nGG\nAA::<<\n__aa,,\n>>\nGAC\n(.)\n",
    "Filename: a.bpseq\nOrganism: none\n1 G 5\n2 A 0\n3 A 0\n4 A 0\n5 C 1\n",
    "# a\n1 G 3\n2 G 4\n3 C 1\n4 C 2\n# b\n1 N 0\n",
];

const SEQUENCES: [&str; 4] = [
    "# STOCKHOLM 1.0\n#=GF AC RF00005\n#=GF CL CL00001\n#=GS a DE tRNA\n\na GCGG.AU\nb UG--CCU\n\
     #=GC SS_cons <<...>>\n\na UUAGCU\nb RYN~~~\n//\n",
    "# STOCKHOLM 1.0\n#=GF ID x\na/1-4 acgu\n#=GR a/1-4 PP 9999\n//\n# STOCKHOLM 1.0\nb N\n//\n",
    "@a tRNA\nGCGG\nAU\n+\n@III\nII\n@b\nTGCC\n+b\n#;+I\n",
    ">ENST00000264162.7|ENSG00000115850.10|-|-|LCT-201|LCT|6279|\n1 acgt ac\n>NM_1 x (LCT), mRNA\nA-C\n",
];

const TABLES: [&str; 3] = [
    ",id,gc,length,class\n0,a,0.5,70,tRNA\n1,\"b, c\",NA,22,miRNA\n2,d,1e-3,0,\n",
    "My RNAs\r\n\r\nname;ENSG00000000003;Label\r\na;0,5;1\r\nb;-1,25;0\r\nTotal;1;\r\n",
    "# plain\n+1 1:0.5 3:2\n-1\n2.0 0:1e3 2:0 # note\n",
];

fn fixture(name: &str) -> anyhow::Result<Vec<u8>> {
    let (file, mut bytes) = (fs::File::open(in_workspace("fixtures").join(name))?, Vec::new());
    decompress(Box::new(file))?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn of(target: Target) -> anyhow::Result<Vec<Vec<u8>>> {
    Ok(match target {
        Target::Structures => STRUCTURES.map(Vec::from).into(),
        Target::Sequences => SEQUENCES.map(Vec::from).into(),
        Target::Tables => {
            let ours = ["format-4.parquet", "format-4.npz", "format-4.svm"].map(fixture);
            ours.into_iter().chain(TABLES.map(|text| Ok(text.into()))).collect::<Result<_, _>>()?
        }
        // The manual spells out every setting.
        Target::Recipes => {
            let manual = fs::read_to_string(in_workspace("docs/recipes.md"))?
                + &fs::read_to_string(in_workspace("docs/features.md"))?;
            let blocks = manual.split("```").filter_map(|block| block.strip_prefix("toml"));
            blocks.map(Vec::from).collect()
        }
        Target::Models => {
            let (mut bytes, mut models) = (Vec::new(), Vec::new());
            for name in [
                "format-1.model",
                "format-2.models.xz",
                "format-3.model.xz",
                "format-4.model",
                "format-4.structures.model.xz",
                "format-5.model.xz",
            ] {
                bytes.extend(fixture(name)?);
            }
            let mut rest = &bytes[..];
            while let Some(model) = model::first(rest) {
                rest = &rest[model.len()..];
                models.push(model.to_vec());
            }
            models
        }
    })
}
