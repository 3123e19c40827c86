//! What DXC said and wrote, as recorded in `fixtures/shaders`.

use rootsig::container::{Container, Digest};
use serde_json::{Value, json};

use super::{rows, sample, short};
use crate::support::Folder;

/// Each case of a set, with a folder that has its shader as `shader.dxil`.
fn cases(set: &str) -> Vec<(Value, Folder)> {
    let case = |case: Value| {
        let shader = sample(&format!("{set}/{}", case["shader"].as_str().unwrap()));
        (case, Folder::new().with("shader.dxil", shader))
    };
    rows(&format!("{set}/cases.jsonl")).into_iter().map(case).collect()
}

#[test]
fn verify_refuses_what_dxc_refuses_for_the_same_reason() {
    for (case, folder) in cases("verify") {
        let Some(complaint) = case["dxc"].as_str() else { continue };
        let code = match complaint {
            _ if complaint.contains("DENY") => "error[denied-stage]",
            _ if complaint.contains("root descriptor") => "error[needs-table]",
            _ => "error[unbound]",
        };
        let signature = case["signature"].as_str().unwrap();
        short(&folder, &["verify", "shader.dxil", "-s", signature]).exits(1).says(code);
    }
}

#[test]
fn what_dxc_accepts_is_attached_extracted_and_stripped() {
    for (case, folder) in cases("verify").into_iter().filter(|(case, _)| case["fits"] == true) {
        let signature = case["signature"].as_str().unwrap();
        let attach = ["attach", "shader.dxil", "-s", signature, "--compat", "dxc", "-o", "out"];
        folder.rootsig(&attach).succeeds();
        let attached = folder.read("out");
        let attached = Container::parse(&attached).unwrap();
        assert_eq!(attached.digest(), Digest::Valid);
        let blob = rootsig_dxil::extract(&attached, Digest::Valid).unwrap();
        let hex: String = blob.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hex, case["container"], "{}", case["id"]);
        assert_eq!(rootsig_dxil::strip(&attached), folder.read("shader.dxil"));
    }
}

#[test]
fn both_strategies_give_dxcs_places() {
    for (case, folder) in cases("packing") {
        for (strategy, sides) in case["layouts"].as_object().unwrap() {
            let arguments = ["pack", "shader.dxil", "--strategy", strategy, "--format", "json"];
            let packed = folder.rootsig(&arguments).succeeds().json();
            for (side, wanted) in sides.as_object().unwrap() {
                let elements = packed[side]["elements"].as_array().unwrap().iter();
                let places: Value =
                    elements.map(|it| json!([it["start_row"], it["start_col"]])).collect();
                assert_eq!(&places, wanted, "{} {strategy} {side}", case["id"]);
            }
        }
    }
}

#[test]
fn dxcs_parts_are_decoded_and_written_again_exactly() {
    for (case, folder) in cases("packing") {
        let run = folder.rootsig(&["inspect", "shader.dxil", "--format", "json"]).succeeds();
        for part in run.json()["parts"].as_array().unwrap() {
            let key = match part["name"].as_str().unwrap() {
                "PSV0" => "psv",
                "ISG1" | "OSG1" | "PSG1" => "signature",
                _ => continue,
            };
            assert_eq!(part[key]["layout"], "dxc", "{} {}", case["id"], part["name"]);
        }
        folder.write("shader.json", &run.stdout);
        let rebuilt = folder.rootsig(&["assemble", "shader.json", "--sign"]).succeeds().stdout;
        assert_eq!(rebuilt, folder.read("shader.dxil"), "{}", case["id"]);
    }
}
