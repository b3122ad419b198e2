//! The binary on each backend that is compiled in. With `wgpu`, these fail if there is no adapter.

use std::{error::Error, fs};

use assert_cmd::cargo::cargo_bin_cmd;

const RECIPE: &str = "
[classifier.cnn]
kernels = [2]
width = 3
hidden = 8
training = { epochs = 1, learning_rate = 0.5 }
";

fn list_devices() -> impl Iterator<Item = &'static str> {
    ["flex", "ndarray", "wgpu"]
        .into_iter()
        .filter(|name| name.parse::<ribolearn::nn::Device>().is_ok())
}

/// Runs the binary on `device`, and returns its standard output and error.
fn run_on_device(device: &str, directory: &tempfile::TempDir, arguments: &str) -> [String; 2] {
    let mut command = cargo_bin_cmd!("ribolearn");
    command.current_dir(directory).args(arguments.split(' ')).args(["--device", device]);
    let output = command.assert().success().get_output().clone();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into())
}

fn get_column(table: &str, index: usize) -> Vec<&str> {
    table.lines().skip(1).filter_map(|line| line.split('\t').nth(index)).collect()
}

#[test]
fn a_network_is_trained_applied_and_cross_validated() -> Result<(), Box<dyn Error>> {
    let directory = tempfile::tempdir()?;
    let classes = ["left", "right"].repeat(12);
    let mut table = String::from("id,class,a,b,c,d,e,f,g,h\n");
    for (row, class) in classes.iter().enumerate() {
        let get_value =
            |column: usize| f32::from(row % 2 == column / 4) + (row + column) as f32 / 100.0;
        let values = Vec::from_iter((0..8).map(|column| get_value(column).to_string()));
        table += &format!("row{row},{class},{}\n", values.join(","));
    }
    fs::write(directory.path().join("table.csv"), table)?;
    fs::write(directory.path().join("recipe.toml"), RECIPE)?;
    for device in list_devices() {
        run_on_device(device, &directory, "train table.csv --recipe recipe.toml -o table.model");
        let [calls, _] =
            run_on_device(device, &directory, "classify table.csv --model table.model");
        assert_eq!(get_column(&calls, 1), classes, "{device}");
        let arguments = "evaluate table.csv --recipe recipe.toml --folds 3 --json";
        let [report, log] = run_on_device(device, &directory, arguments);
        // Only concurrent fits are numbered.
        assert_eq!(log.contains("fit 3: epoch 1"), device == "wgpu", "{device}: {log}");
        let report: serde_json::Value = serde_json::from_str(&report)?;
        assert_eq!(report["metrics"]["accuracy"], 1.0, "{device}: {report}");
    }
    Ok(())
}

#[test]
fn the_built_in_model_classifies() -> Result<(), Box<dyn Error>> {
    let directory = tempfile::tempdir()?;
    fs::write(directory.path().join("textbook.fa"), include_str!("../../../fixtures/textbook.fa"))?;
    for device in list_devices() {
        let [calls, _] = run_on_device(device, &directory, "classify textbook.fa");
        assert_eq!(get_column(&calls, 1), ["tRNA", "5S_rRNA", "miRNA"], "{device}");
    }
    Ok(())
}
