//! Completion offers what is legal at the cursor, and nothing else.

use serde_json::{Value, json};

use super::client::{Client, edited, range, strings};
use crate::support::Folder;

/// What each item would insert at the `^`.
fn offers(name: &str, marked: &str) -> Vec<String> {
    strings(&Client::new().ask_at("completion", name, marked), "/textEdit/newText")
}

fn offers_in_text(marked: &str) -> Vec<String> {
    offers("a.rootsig", marked)
}

#[test]
fn elements_depend_on_the_place() {
    assert_eq!(
        offers_in_text("RootFlags(0), CBV(b0), ^"),
        [
            "CBV(b1)",
            "SRV(t0)",
            "UAV(u0)",
            "DescriptorTable(",
            "StaticSampler(s0)",
            "RootConstants(b1, num32BitConstants = "
        ]
    );
    assert_eq!(offers_in_text("DescriptorTable(Sampler(s0), ^"), ["Sampler(s1)", "visibility = "]);
    assert_eq!(
        offers_in_text("DescriptorTable(SRV(t0), ^)"),
        ["CBV(b0)", "SRV(t1)", "UAV(u0)", "visibility = "]
    );
}

#[test]
fn a_range_after_an_unbounded_one_comes_with_what_it_needs() {
    let offered = offers_in_text("DescriptorTable(SRV(t0, numDescriptors = unbounded), ^");
    assert_eq!(offered[..2], ["CBV(b0, offset = ", "SRV(t0, space = 1, offset = "]);
}

#[test]
fn arguments_are_offered_once() {
    assert_eq!(offers_in_text("CBV(b0, ^, space = 1)"), ["visibility = ", "flags = "]);
}

#[test]
fn flags_must_go_with_those_already_there() {
    assert_eq!(
        offers_in_text("DescriptorTable(SRV(t0, flags = DATA_STATIC | ^"),
        ["DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS"]
    );
    let local = "LOCAL_ROOT_SIGNATURE".to_owned();
    assert!(offers("a.hlsl", "LocalRootSignature s = {\"RootFlags(^)\"};").contains(&local));
    assert!(!offers("a.hlsl", "GlobalRootSignature s = {\"RootFlags(^)\"};").contains(&local));
}

#[test]
fn some_places_take_no_word() {
    for marked in ["CBV(b0) ^", "CBV(b0, space = ^", "RootFlags(0 | ^", "CBV(b0), // ^"] {
        assert!(offers_in_text(marked).is_empty(), "{marked}");
    }
}

#[test]
fn the_target_decides_which_arguments_exist() {
    for (target, has_flags) in [("1.1", false), ("1.2", true)] {
        let folder = Folder::new().with("rootsig.toml", format!("target = '{target}'"));
        let items = Client::with(folder, json!({})).ask_at(
            "completion",
            "a.rootsig",
            "StaticSampler(s0, ^",
        );
        assert_eq!(strings(&items, "/label").contains(&"flags".to_owned()), has_flags);
    }
}

#[test]
fn the_register_is_the_lowest_that_is_free() {
    for (marked, expected) in [
        ("CBV(b0), CBV(b2), CBV(^", "b1"),
        ("CBV(b^), RootConstants(b0, num32BitConstants = 1)", "b1"),
        ("CBV(b0), CBV(^, space = 1)", "b0"),
        ("DescriptorTable(SRV(t0, numDescriptors = 4)), SRV(^", "t4"),
        ("SRV(t1), DescriptorTable(SRV(^, numDescriptors = 2))", "t2"),
        ("SRV(t0), DescriptorTable(SRV(t5, numDescriptors = unbounded)), SRV(^", "t1"),
        ("DescriptorTable(SRV(t0, numDescriptors = unbounded)), SRV(^", "t0, space = 1"),
        (
            "DescriptorTable(SRV(t0, numDescriptors = unbounded)), SRV(^, space = 0)",
            "visibility = ",
        ),
    ] {
        assert_eq!(offers_in_text(marked)[0], expected, "{marked}");
    }
}

#[test]
fn unfinished_hlsl_is_completed() {
    for marked in [
        "[RootSignature(\"CBV(b0), CBV(^",
        "[RootSignature(\"CBV(b0), CBV(^)]\nvoid main() {}",
        "#define RS \"CBV(b0), \" \\\n    \"CBV(^\nfloat x;",
        "#define PART \"CBV(^\"\n#define RS \"CBV(b0), \" PART\n",
    ] {
        assert_eq!(offers("a.hlsl", marked)[0], "b1", "{marked}");
    }
}

#[test]
fn a_macro_is_completed_from_its_opening_quote() {
    for marked in ["#define RS \"^\"", "#define RS \"^", "# define RS \\\r\n\t\" ^\""] {
        assert_eq!(offers("a.hlsl", marked), offers_in_text("^"), "{marked}");
    }
    assert_eq!(offers("a.hlsl", "#define RS \\\n    \"rootf^\""), ["RootFlags("]);
    // Quick typing can get ahead of the request that the quote made.
    let items = Client::new().ask_at("completion", "a.hlsl", "#define RS \"^CB\"");
    assert_eq!(
        edited("#define RS \"CB\"", &json!([items[0]["textEdit"]])),
        "#define RS \"CBV(b0)\""
    );
}

#[test]
fn the_list_opens_unasked_only_where_no_line_would_end() {
    let mut client = Client::new();
    let triggers = strings(&client.capabilities["completionProvider"]["triggerCharacters"], "");
    let mut opens_after = |typed: &str| {
        let text = format!("#define RS \"{typed}");
        let last = &text[text.len() - 1..];
        let position = json!({"line": 0, "character": text.len()});
        let context = json!({"triggerKind": 2, "triggerCharacter": last});
        client.open("a.hlsl", &format!("{text}\""));
        let items =
            client.ask("completion", "a.hlsl", json!({"position": position, "context": context}));
        triggers.contains(&last.to_owned()) && items.get(0).is_some()
    };
    for typed in ["CBV(b0),", "CBV(b0), ", "DescriptorTable(", "CBV(b0, flags = DATA_STATIC | "] {
        assert!(!opens_after(typed), "{typed}");
    }
    assert!(!opens_after("CBV(b0), \""), "a closing quote");
    for typed in ["", "CBV(b0), \" \"", "CBV(b0, visibility ="] {
        assert!(opens_after(typed), "{typed}");
    }
}

#[test]
fn a_value_that_is_offered_at_the_equals_sign_is_spaced_like_it() {
    let mut client = Client::new();
    for (typed, expected) in [("CBV(b0, flags =", " DATA_"), ("CBV(b0, flags=", "DATA_")] {
        let position = json!({"line": 0, "character": typed.len()});
        let context = json!({"triggerKind": 2, "triggerCharacter": "="});
        client.open("a.rootsig", typed);
        let params = json!({"position": position, "context": context});
        let items = client.ask("completion", "a.rootsig", params);
        let text = items[0]["textEdit"]["newText"].as_str().unwrap();
        assert!(text.starts_with(expected), "{text}");
    }
}

#[test]
fn an_argument_with_named_values_opens_their_list_if_the_editor_can() {
    let reopening = |capabilities: Value, marked: &str| {
        let mut client = Client::with(Folder::new(), capabilities);
        let mut items = client.ask_at("completion", "a.rootsig", marked);
        items.as_array_mut().unwrap().retain(|item| item.get("command").is_some());
        strings(&items, "/label")
    };
    let able =
        json!({"experimental": {"commands": {"commands": ["editor.action.triggerSuggest"]}}});
    assert_eq!(reopening(able.clone(), "CBV(b0, ^)"), ["visibility", "flags"]);
    assert!(reopening(able, "CBV(b0, v^ = SHADER_VISIBILITY_ALL)").is_empty());
    assert!(reopening(json!({}), "CBV(b0, ^)").is_empty());
}

#[test]
fn documentation_is_markdown_only_if_the_editor_shows_it() {
    for (format, is_markdown) in [("markdown", true), ("plaintext", false)] {
        let item = json!({"completionItem": {"documentationFormat": [format]}});
        let mut client = Client::with(Folder::new(), json!({"textDocument": {"completion": item}}));
        let items = client.ask_at("completion", "a.rootsig", "^");
        assert_eq!(items[0]["documentation"]["kind"] == "markdown", is_markdown);
        assert_eq!(items[0]["documentation"].is_string(), !is_markdown);
    }
}

#[test]
fn completing_in_an_open_literal_leaves_the_buffer_as_it_was() {
    let mut client = Client::new();
    client.ask_at("completion", "a.hlsl", "[RootSignature(\"CBV(b0)^)] void main() {}");
    client.change("a.hlsl", json!([]));
    assert_eq!(client.codes("a.hlsl"), ["not-a-string"]);
}

#[test]
fn nothing_is_offered_outside_signatures() {
    let mut client = Client::new();
    for marked in [
        "[RootSignature(\"CBV(b0)\")] void main(^) {}",
        "printf(\"CBV(^",
        "#include \"Ro^\"",
        "#define TITLE \"Hello\"^",
        "#define TITLE \"\"^",
        "#define TITLE \"Hello^\"",
    ] {
        assert_eq!(client.ask_at("completion", "a.hlsl", marked), Value::Null, "{marked}");
    }
}

#[test]
fn an_item_replaces_the_word_and_places_the_cursor() {
    let snippets =
        json!({"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}});
    let mut client = Client::with(Folder::new(), snippets);
    for (marked, expected) in [("SRV(t0), C^B", "SRV(t0), CBV(b0$0)"), ("C^B(b3)", "CBV(b3)")] {
        let item = client.ask_at("completion", "a.rootsig", marked)[0].take();
        assert_eq!(edited(&marked.replace('^', ""), &json!([item["textEdit"]])), expected);
        assert_eq!(item["insertTextFormat"] == 2, expected.contains('$'));
    }
}

#[test]
fn an_item_replaces_only_the_word_that_is_being_typed() {
    let mut client = Client::new();
    for (marked, label, expected) in [
        ("CBV(b0), ^\" \\\n  \"SRV(t0)", "SRV", "CBV(b0), SRV(t1)\" \\\n  \"SRV(t0)"),
        ("CBV(b0), U^\" \\\n  \"SRV(t0)", "UAV", "CBV(b0), UAV(u0)\" \\\n  \"SRV(t0)"),
        ("RootF^CBV(b0)", "RootFlags", "RootFlags(CBV(b0)"),
        ("RootF^CVB(b0)", "RootFlags", "RootFlags(CVB(b0)"),
        ("CBV(b0, ^space = 1)", "flags", "CBV(b0, flags = space = 1)"),
        (
            "RootFlags(LOCAL^DENY_HULL_SHADER_ROOT_ACCESS)",
            "ALLOW_STREAM_OUTPUT",
            "RootFlags(ALLOW_STREAM_OUTPUTDENY_HULL_SHADER_ROOT_ACCESS)",
        ),
        ("CBV(b0, flags = DATA_^STATIC)", "DATA_VOLATILE", "CBV(b0, flags = DATA_VOLATILE)"),
    ] {
        let [marked, expected] = [marked, expected].map(|it| format!("#define RS \"{it}\""));
        let items = client.ask_at("completion", "a.hlsl", &marked);
        let item = items.as_array().unwrap().iter().find(|item| item["label"] == label);
        let edits = json!([item.expect(&marked)["textEdit"]]);
        assert_eq!(edited(&marked.replace('^', ""), &edits), expected);
    }
}

#[test]
fn no_item_edits_another_literal() {
    for marked in ["CBV(b0, flags = DATA_STATIC\" \"^)", "CBV(b0), S^\" \"RV(t0)"] {
        assert!(offers("a.hlsl", &format!("#define RS \"{marked}\"")).is_empty(), "{marked}");
    }
}

#[test]
fn a_register_that_is_typed_is_not_taken_for_the_start_of_another() {
    let taken = "DescriptorTable(SRV(t0, numDescriptors = 10))";
    assert!(offers_in_text(&format!("{taken}, SRV(t1^")).is_empty());
    // An editor filters the list that it got at the first letter.
    let items = Client::new().ask_at("completion", "a.rootsig", &format!("{taken}, SRV(t^"));
    assert_eq!((&items[0]["label"], &items[0]["filterText"]), (&json!("t10"), &json!("t")));
}

#[test]
fn an_editor_that_can_decides_whether_the_rest_of_the_word_goes() {
    let support = json!({"completion": {"completionItem": {"insertReplaceSupport": true}}});
    let mut client = Client::with(Folder::new(), json!({"textDocument": support}));
    let edit = client.ask_at("completion", "a.rootsig", "S^tat")[0]["textEdit"].take();
    assert_eq!((&edit["insert"], &edit["replace"]), (&range(0, 0, 1), &range(0, 0, 4)));
}

#[test]
fn a_value_has_a_kind_that_the_client_knows() {
    for (known, kind) in [(json!([12, 20]), 20), (Value::Null, 12)] {
        let support = json!({"completion": {"completionItemKind": {"valueSet": known}}});
        let mut client = Client::with(Folder::new(), json!({"textDocument": support}));
        let items = client.ask_at("completion", "a.rootsig", "CBV(b0, visibility = ^)");
        assert_eq!(items[0]["kind"], kind);
    }
}
