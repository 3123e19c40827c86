//! The editor sees mistaken text as the compiler does.

use rootsig::Options;
use rootsig::editor::Analysis;

/// The labels offered, and the hover text, at the `^`.
fn at_cursor(marked: &str) -> (Vec<String>, String) {
    let offset = marked.find('^').unwrap();
    let text = marked.replace('^', "");
    let options = Options::default();
    let analysis = Analysis::new(&text, &options);
    let labels = analysis.complete(offset).into_iter().map(|it| it.label).collect();
    (labels, analysis.hover(offset).map_or(String::new(), |(_, hover)| hover))
}

#[test]
fn a_range_is_one_in_a_table_whose_keyword_has_a_mistake() {
    for table in ["DescriptorTable(", "DescriptorTabel(", "Descriptor Table(", "DescriptorTable "] {
        let (labels, _) = at_cursor(&format!("{table}SRV(t0, ^))"));
        assert_eq!(labels, ["numDescriptors", "space", "offset", "flags"], "{table}");
        let (_, hover) = at_cursor(&format!("{table}S^RV(t0, ))"));
        assert!(hover.starts_with("`SRV`: A range") && hover.contains("in the table"), "{hover}");
        assert!(!hover.contains("root descriptor"), "{hover}");
    }
}

#[test]
fn parentheses_in_a_value_do_not_end_its_element() {
    let (labels, _) = at_cursor("RootConstants(b0, num32BitConstants = sizeof(Push), ^)");
    assert_eq!(labels, ["space", "visibility"]);
}

#[test]
fn an_element_whose_keyword_has_a_slip_is_completed() {
    assert_eq!(at_cursor("CVB(b0, space = 1, ^)").0, ["visibility", "flags"]);
}
