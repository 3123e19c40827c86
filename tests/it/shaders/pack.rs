//! `rootsig pack`, on JSON.

use serde_json::{Value, json};

use super::short;
use crate::support::{Folder, Run};

fn pack(document: impl ToString, flags: &[&str]) -> Run {
    let folder = Folder::new().with("in.json", document.to_string());
    short(&folder, &[&["pack", "in.json"], flags].concat())
}

/// The first row and column of each of a vertex shader's outputs.
#[track_caller]
fn places(elements: Value) -> Value {
    let packed = pack(elements, &["--format", "json"]).succeeds().json();
    let elements = packed["output"]["elements"].as_array().unwrap();
    elements.iter().map(|it| json!([it["start_row"], it["start_col"]])).collect()
}

#[test]
fn the_grid_is_drawn_with_the_other_strategys_rows() {
    let output = [("A", 1), ("B", 2), ("C", 2), ("D", 3)]
        .map(|(name, cols)| json!({"semantic": name, "cols": cols}));
    let document = json!({"stage": "vertex", "output": output});
    let expected = "\
vertex output: 3 rows with prefix-stable; optimized would use 2
  row  x  y  z  w
  0    A  B  B  .
  1    C  C  .  .
  2    D  D  D  .
";
    assert_eq!(pack(&document, &[]).succeeds().text(), expected);
    let expected = "\
vertex output: 2 rows with optimized; prefix-stable would use 3
  row  x  y  z  w
  0    D  D  D  A
  1    B  B  C  C
";
    assert_eq!(pack(&document, &["--strategy", "optimized"]).succeeds().text(), expected);
}

#[test]
fn json_has_all_three_signatures_and_nulls_for_no_register() {
    let output =
        json!([{"semantic": "SV_Target2", "cols": 4}, {"semantic": "sv_depth", "cols": 1}]);
    let packed = pack(json!({"stage": "pixel", "output": output}), &["--format", "json"]).json();
    let empty = json!({"rows_used": 0, "elements": []});
    assert_eq!([&packed["input"], &packed["patch_or_primitive"]], [&empty; 2]);
    assert_eq!(packed["output"]["rows_used"], 3);
    let place = |index: usize| {
        ["index", "start_row", "start_col"]
            .map(|key| packed["output"]["elements"][index][key].clone())
    };
    assert_eq!(json!([place(0), place(1)]), json!([[2, 2, 0], [0, null, null]]));
}

#[test]
fn a_row_has_one_width_and_one_interpolation_mode() {
    for (key, value, place) in [
        ("type", "float", [0, 1]),
        ("type", "min16float", [0, 1]),
        ("type", "float16_t", [1, 0]),
        ("type", "uint", [1, 0]),
        ("interpolation", "linear", [0, 1]),
        ("interpolation", "centroid", [1, 0]),
    ] {
        let pair = json!([{"semantic": "A", "cols": 1}, {"semantic": "B", "cols": 1, key: value}]);
        assert_eq!(places(pair), json!([[0, 0], place]), "{value}");
    }
}

#[test]
fn an_element_without_room_is_named() {
    let elements =
        json!([{"semantic": "A", "cols": 4, "rows": 31}, {"semantic": "B3", "cols": 1, "rows": 2}]);
    let run = pack(elements, &[]).exits(1).says("error[unpackable]: `B3` does not fit");
    assert!(run.text().ends_with("no room: B3\n"), "{}", run.text());
    pack(json!([{"semantic": "A", "cols": 1, "rows": u32::MAX}]), &[])
        .exits(1)
        .says("`A` does not");
}

#[test]
fn bad_elements_are_refused() {
    for (element, text) in [
        (json!({"semantic": "A"}), "missing field `cols`"),
        (json!({"semantic": "A", "cols": 5}), "`A` has 5 columns"),
        (json!({"semantic": "A", "cols": 1, "rows": 0}), "`A` has no rows"),
        (json!({"semantic": "A", "cols": 1, "stream": 1}), "`A` is in stream 1"),
        (json!({"semantic": "A", "cols": 1, "row": 1}), "unknown field `row`"),
        (json!({"semantic": "A", "cols": 1, "type": "half"}), "`float16` or `float32`"),
        (json!({"semantic": "", "cols": 1}), "has no name"),
        (json!({"semantic": "SV_Positon", "cols": 4}), "did you mean `SV_Position`?"),
        (json!({"semantic": "SV_Depth", "cols": 1}), "cannot be in a vertex shader's `output`"),
    ] {
        assert_eq!(pack(json!([element]), &[]).exits(1).says(text).text(), "");
    }
    let many = vec![json!({"semantic": "A", "cols": 1}); 1025];
    pack(json!(many), &[]).exits(1).says("limit of 1024");
}

#[test]
fn json_as_windows_saves_it_reads_the_same() {
    let text = "\u{feff}[\r\n\t{\"semantic\": \"UV\", \"cols\": 2}\r\n]\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = pack(json!([{"semantic": "UV", "cols": 2}]), &[]).succeeds().stdout;
    for bytes in [text.as_bytes(), &utf16] {
        let run = Folder::new().with("in.json", bytes).rootsig(&["pack", "in.json"]).succeeds();
        assert_eq!(run.stdout, clean);
    }
}

#[test]
fn a_name_cannot_control_the_terminal() {
    let run = pack(json!([{"semantic": "A\u{1b}[2J", "cols": 1}]), &[]).succeeds();
    assert!(run.text().contains("[2J") && !run.text().contains('\u{1b}'), "{}", run.text());
}
