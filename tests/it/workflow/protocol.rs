//! The server's life cycle, positions and URIs, and messages that are wrong.

use serde_json::{Value, json};

use super::client::{Client, range, whole_file};
use super::shader;
use crate::support::Folder;

#[test]
fn requests_are_taken_between_initialize_and_shutdown() {
    let mut client = Client::uninitialized(Folder::new());
    assert_eq!(client.request("shutdown", Value::Null)["error"]["code"], -32002);
    let answer = client.request("initialize", json!({"capabilities": {}}));
    assert_eq!(answer["result"]["serverInfo"]["name"], "rootsig");
    assert_eq!(client.request("textDocument/rename", json!({}))["error"]["code"], -32601);
    assert_eq!(client.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    client.notify("exit", Value::Null);
    assert_eq!(client.finish(), Some(0));
}

#[test]
fn exit_without_shutdown_fails() {
    let mut client = Client::new();
    client.notify("exit", Value::Null);
    assert_eq!(client.finish(), Some(1));
}

#[test]
fn the_server_ends_with_its_input() {
    assert_eq!(Client::new().finish(), Some(0));
}

#[test]
fn bad_messages_are_answered_and_survived() {
    let mut client = Client::new();
    client.send("{\"id\": ");
    client.send(r#"{"id": "mine", "method": 3}"#);
    client.send_bytes(b"Content-Length: 2\r\n\r\n\xFF\xFE");
    client.send_bytes(b"Content-Length: 99999999999\r\n\r\n");
    client.send_bytes(b"Content-Length: many\r\n\r\nno header at all\r\n\r\n");
    client.notify("textDocument/didOpen", json!({"textDocument": 7}));
    assert_eq!(client.request("textDocument/hover", json!([]))["error"]["code"], -32602);

    let errors: Vec<Value> =
        client.inbox[..4].iter().map(|it| json!([it["id"], it["error"]["code"]])).collect();
    assert_eq!(
        json!(errors),
        json!([[null, -32700], ["mine", -32600], [null, -32700], [null, -32600]])
    );
    assert_eq!(client.inbox[4]["method"], "window/logMessage");
    client.open("a.rootsig", "CBV(t0)");
    assert_eq!(client.codes("a.rootsig"), ["wrong-register"]);
}

#[test]
fn a_file_that_is_not_open_has_nothing_to_show() {
    let mut client = Client::new();
    client.replace("a.hlsl", "text");
    assert_eq!(client.ask("documentSymbol", "a.hlsl", json!({})), Value::Null);
}

#[test]
fn columns_count_in_the_agreed_encoding() {
    let text = "/* é😀 */ CBV(t0)";
    for (offered, agreed, column) in [
        (json!(null), "utf-16", 14),
        (json!(["utf-32", "utf-16", "utf-8"]), "utf-16", 14),
        (json!(["utf-8", "utf-16"]), "utf-8", 17),
    ] {
        let capabilities = json!({"general": {"positionEncodings": offered}});
        let mut client = Client::with(Folder::new(), capabilities);
        assert_eq!(client.capabilities["positionEncoding"], agreed);
        client.open("a.rootsig", text);
        assert_eq!(client.diagnostics("a.rootsig")[0]["range"], range(0, column, column + 2));
        client.change("a.rootsig", json!([{"range": range(0, column, column + 1), "text": "b"}]));
        assert!(client.codes("a.rootsig").is_empty());
    }
}

#[test]
fn a_byte_order_mark_in_a_buffer_takes_up_its_columns() {
    for (encoding, column) in [("utf-16", 5), ("utf-8", 7)] {
        let capabilities = json!({"general": {"positionEncodings": [encoding]}});
        let mut client = Client::with(Folder::new(), capabilities);
        client.open("a.rootsig", "\u{FEFF}CBV(t0),\nSRV(b0)");
        let ranges = client.diagnostics("a.rootsig").into_iter().map(|mut it| it["range"].take());
        assert_eq!(ranges.collect::<Vec<_>>(), [range(0, column, column + 2), range(1, 4, 6)]);
    }
}

#[test]
fn a_buffer_that_cannot_be_read_says_why() {
    let mut client = Client::new();
    client.open("a.hlsl", "f\0l\0o\0a\0t");
    assert_eq!(client.codes("a.hlsl"), ["encoding"]);
}

#[test]
fn lines_end_in_any_of_three_ways() {
    let mut client = Client::new();
    client.open("a.rootsig", "CBV(b0),\rSRV(t0),\r\nUAV(u0),\nCBV(t1)");
    assert_eq!(client.diagnostics("a.rootsig")[0]["range"], range(3, 4, 6));
    client.change("a.rootsig", json!([{"range": range(1, 0, 99), "text": "SRV(b0),"}]));
    assert_eq!(client.diagnostics("a.rootsig")[0]["range"], range(1, 4, 6));
}

#[test]
fn every_position_of_every_prefix_gets_an_answer() {
    let text = "#define R \"CBV(b0,\\\n/*😀*/ space=1), \\x53RV(t0)\"\n[RootSignature(R \",\")]";
    let mut client = Client::new();
    for (end, _) in text.char_indices() {
        client.open("a.hlsl", &text[..end]);
        for method in
            ["inlayHint", "codeAction", "documentSymbol", "semanticTokens/full", "formatting"]
        {
            client.ask(method, "a.hlsl", json!({"range": whole_file()}));
        }
        for (line, character) in (0..4).flat_map(|line| [0, 3, 12, 24, 99].map(|it| (line, it))) {
            let params = json!({"position": {"line": line, "character": character}});
            client.ask("hover", "a.hlsl", params.clone());
            client.ask("completion", "a.hlsl", params);
        }
    }
    assert_eq!(client.inbox, [] as [Value; 0]);
}

#[test]
fn percent_encoded_uris_lead_to_files_and_back() {
    let folder = Folder::new().with("my game/é#1.hlsli", "#define RS \"CBV(t0)\"\n");
    let mut client = Client::with(folder, json!({}));
    client.open("my game/a.hlsl", "#include \"é#1.hlsli\"\n[RootSignature(RS)] void main() {}");
    assert!(client.uri("my game/é#1.hlsli").ends_with("/my%20game/%C3%A9%231.hlsli"));
    assert_eq!(client.codes("my game/é#1.hlsli"), ["wrong-register"]);
}

#[test]
fn windows_uris_are_matched_however_they_are_spelt() {
    let (header, includer) = ("file:///q%3A/My%20Game/rs.hlsli", "file:///Q:/My%20Game/src/a.hlsl");
    let mut client = Client::new();
    client.open(header, "#define REGISTER \"t0\"\n");
    client.open(includer, &format!("#include \"..\\RS.hlsli\"\n{}", shader("CBV(\" REGISTER \")")));
    assert!(client.codes(includer).is_empty());
    let related = &client.diagnostics(header)[0]["relatedInformation"];
    assert_eq!(related[0]["location"]["uri"], includer);
}

#[test]
fn a_buffer_without_a_file_goes_by_its_language() {
    let mut client = Client::new();
    let document =
        json!({"uri": "untitled:1", "languageId": "rootsig", "version": 1, "text": "CBV(t0)"});
    client.notify("textDocument/didOpen", json!({"textDocument": document}));
    assert_eq!(client.codes("untitled:1"), ["wrong-register"]);
}
