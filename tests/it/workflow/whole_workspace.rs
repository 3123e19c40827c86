//! What the server says of files other than the one that is edited.

use serde_json::{Value, json};

use super::client::{Client, range, strings, whole_file};
use crate::support::Folder;

const HEADER: &str = "#define RS \"SRV(t0)\"\n";
const SHADER: &str = "#include \"rs.hlsli\"\nStructuredBuffer<int> r : register(t0);\n\
                      [RootSignature(RS)] void main() { r[0]; }\n";

fn watching() -> Value {
    json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}})
}

/// With the header open, and a closed shader that includes it.
fn client(capabilities: Value) -> Client {
    let folder = Folder::new().with("rs.hlsli", HEADER).with("a.hlsl", SHADER);
    let mut client = Client::with(folder.with("other.rootsig", "CBV(t0)"), capabilities);
    client.open("rs.hlsli", HEADER);
    client
}

fn edit_and_save(client: &mut Client, name: &str, text: &str) {
    client.replace(name, text);
    client.save(name, text);
}

fn tell_of(client: &mut Client, name: &str, kind: u32) {
    let change = json!({"uri": client.uri(name), "type": kind});
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": [change]}));
}

#[test]
fn saving_a_header_checks_its_closed_includers_and_no_other_file() {
    for capabilities in [json!({}), watching()] {
        let mut client = client(capabilities);
        client.replace("rs.hlsli", &HEADER.replace("t0", "t1"));
        client.catch_up();
        assert!(!client.history.contains(&client.uri("a.hlsl")));
        client.save("rs.hlsli", &HEADER.replace("t0", "t1"));
        assert_eq!(client.codes("a.hlsl"), ["unbound"]);
        assert!(!client.history.contains(&client.uri("other.rootsig")));

        // From then on they follow each edit.
        client.replace("rs.hlsli", HEADER);
        assert!(client.codes("a.hlsl").is_empty());
        client.close("rs.hlsli");
        assert_eq!(client.codes("a.hlsl"), ["unbound"]);
    }
}

#[test]
fn an_edit_after_a_save_is_answered_before_the_includers_are_checked() {
    let mut client = client(json!({}));
    client.open("b.rootsig", "");
    client.replace("rs.hlsli", &HEADER.replace("t0", "t1"));
    client.catch_up();
    client.history.clear();

    let frame = |method: &str, name: &str| {
        let params = json!({"textDocument": {"uri": client.uri(name)}, "contentChanges": []});
        let body = json!({"method": method, "params": params}).to_string();
        format!("Content-Length: {}\r\n\r\n{body}", body.len())
    };
    let both =
        frame("textDocument/didSave", "rs.hlsli") + &frame("textDocument/didChange", "b.rootsig");
    client.send_bytes(both.as_bytes());
    client.catch_up();
    assert_eq!(client.history, [client.uri("b.rootsig"), client.uri("a.hlsl")]);
}

#[test]
fn a_followed_file_can_be_opened_changed_on_disk_and_deleted() {
    let mut client = client(watching());
    edit_and_save(&mut client, "rs.hlsli", &HEADER.replace("t0", "t1"));
    assert_eq!(client.codes("a.hlsl"), ["unbound"]);
    client.open("a.hlsl", &SHADER.replace("t0", "t1"));
    assert!(client.codes("a.hlsl").is_empty());
    client.close("a.hlsl");
    assert_eq!(client.codes("a.hlsl"), ["unbound"]);

    client.folder.write("a.hlsl", SHADER.replace("(RS)", "(RS \", CBV(t0)\")"));
    tell_of(&mut client, "a.hlsl", 2);
    assert_eq!(client.codes("a.hlsl"), ["wrong-register"]);
    std::fs::remove_file(client.folder.path("a.hlsl")).unwrap();
    tell_of(&mut client, "a.hlsl", 3);
    assert!(client.codes("a.hlsl").is_empty());
}

#[test]
fn includers_are_followed_as_they_and_their_folders_come_and_go() {
    const CREATED: u32 = 1;
    const DELETED: u32 = 3;
    let mut client = client(watching());
    let rename = |client: &mut Client, old: &str, new: &str| {
        std::fs::rename(client.folder.path(old), client.folder.path(new)).unwrap();
        tell_of(client, old, DELETED);
        tell_of(client, new, CREATED);
    };
    edit_and_save(&mut client, "rs.hlsli", &HEADER.replace("t0", "t1"));
    client.catch_up();
    rename(&mut client, "a.hlsl", "b.hlsl");
    assert_eq!((client.codes("a.hlsl").len(), client.codes("b.hlsl").len()), (0, 1));

    client.folder.write("v1.0/c.hlsl", SHADER.replace("rs.hlsli", "../rs.hlsli"));
    tell_of(&mut client, "v1.0/c.hlsl", CREATED);
    assert_eq!(client.codes("v1.0/c.hlsl"), ["unbound"]);
    rename(&mut client, "v1.0", "v2.0");
    assert_eq!((client.codes("v1.0/c.hlsl").len(), client.codes("v2.0/c.hlsl").len()), (0, 1));

    std::fs::remove_dir_all(client.folder.path("v2.0")).unwrap();
    tell_of(&mut client, "v2.0", DELETED);
    assert!(client.codes("v2.0/c.hlsl").is_empty());
}

#[test]
fn a_file_that_comes_to_include_a_header_is_found_at_the_next_save() {
    let mut client = client(watching());
    client.folder.write("b.hlsl", "");
    edit_and_save(&mut client, "rs.hlsli", &HEADER.replace("t0", "t1"));
    client.catch_up();
    client.folder.write("b.hlsl", SHADER);
    tell_of(&mut client, "b.hlsl", 2);
    edit_and_save(&mut client, "rs.hlsli", &HEADER.replace("t0", "t2"));
    assert_eq!(client.codes("b.hlsl"), ["unbound"]);
}

#[test]
fn includers_are_sought_in_the_editors_folder_and_through_other_headers() {
    let folder = Folder::new()
        .with("lib/rs.hlsli", HEADER)
        .with("lib/all.hlsli", "#include \"rs.hlsli\"\n")
        .with("src/a.hlsl", SHADER.replace("rs.hlsli", "../lib/all.hlsli"));
    let mut client = Client::uninitialized(folder);
    client.request("initialize", json!({"workspaceFolders": [{"uri": client.uri("")}]}));
    client.open("lib/rs.hlsli", HEADER);
    edit_and_save(&mut client, "lib/rs.hlsli", &HEADER.replace("t0", "t1"));
    assert_eq!(client.codes("src/a.hlsl"), ["unbound"]);
}

#[test]
fn a_broken_signature_is_marked_where_it_is_used() {
    let mut client = client(json!({}));
    client.open("a.hlsl", SHADER);
    client.replace("rs.hlsli", &HEADER.replace("t0", "b0"));
    let [mark] = &client.diagnostics("a.hlsl")[..] else { panic!() };
    assert_eq!((&mark["range"], &mark["severity"]), (&range(2, 15, 17), &json!(1)));
    assert_eq!(mark["code"], "wrong-register");
    assert!(mark["message"].as_str().unwrap().contains("has an error in `rs.hlsli`"));
    let error = json!({"uri": client.uri("rs.hlsli"), "range": range(0, 16, 18)});
    assert_eq!(mark["relatedInformation"][0]["location"], error);

    // A warning breaks nothing.
    client.replace("rs.hlsli", "#define RS \"SRV(t0), RootConstants(num32BitConstants = 63, b0)\"");
    assert_eq!(client.codes("rs.hlsli"), ["root-cost"]);
    assert!(client.codes("a.hlsl").is_empty());
}

#[test]
fn an_attribute_from_a_macro_is_marked_at_that_macro() {
    let header = "#define SIGNED [RootSignature(\"CBV(t0)\")]\n";
    let mut client = Client::with(Folder::new().with("rs.hlsli", header), json!({}));
    client.open("a.hlsl", "#include \"rs.hlsli\"\nSIGNED void main() {}");
    assert_eq!(client.diagnostics("a.hlsl")[0]["range"], range(1, 0, 6));
}

#[test]
fn many_open_includers_all_follow_an_edit() {
    let names: Vec<String> = (0..40).map(|index| format!("s{index}.hlsl")).collect();
    let mut client = client(json!({}));
    for name in &names {
        client.open(name, SHADER);
        client.catch_up();
    }
    client.replace("rs.hlsli", &HEADER.replace("t0", "t1"));
    // One that was left for later is checked as soon as it is asked about.
    let actions = client.ask("codeAction", &names[0], json!({"range": whole_file()}));
    assert!(actions[0]["edit"]["changes"].get(client.uri("rs.hlsli")).is_some(), "{actions}");
    for name in &names {
        assert_eq!(client.codes(name), ["unbound"], "{name}");
    }
}

#[test]
fn a_macro_stays_a_part_while_its_user_waits_to_be_checked() {
    let header = "#define OPENING \"DescriptorTable(SRV(t0)\"\n";
    let mut client = Client::with(Folder::new().with("rs.hlsli", header), json!({}));
    client.open("user.hlsl", "#include \"rs.hlsli\"\n[RootSignature(OPENING \")\")] void f() {}");
    for index in 0..8 {
        client.open(&format!("s{index}.hlsl"), "#include \"rs.hlsli\"\n");
    }
    client.open("rs.hlsli", header);
    assert!(client.codes("rs.hlsli").is_empty());
    client.history.clear();
    client.replace("rs.hlsli", &format!("// moved\n{header}"));
    assert!(client.codes("rs.hlsli").is_empty());
    assert_eq!(client.history, [client.uri("rs.hlsli")]);

    client.close("user.hlsl");
    assert!(!client.codes("rs.hlsli").is_empty());
}

#[test]
fn every_extension_that_is_read_is_watched() {
    let folder =
        Folder::new().with("rootsig.toml", "extensions = ['sl', '{a']").with("rs.def", HEADER);
    let mut client = Client::with(folder, watching());
    client.open("a.sl", &SHADER.replace("rs.hlsli", "rs.def"));
    client.catch_up();
    let registrations = client.inbox.iter().flat_map(|it| it["params"]["registrations"].as_array());
    let watchers = registrations.flatten().map(|it| &it["registerOptions"]["watchers"]);
    let globs: Vec<String> = watchers.flat_map(|it| strings(it, "/globPattern")).collect();
    assert!(globs[1].contains(",rootsig,slang,slangh,"), "{globs:?}");
    assert_eq!(globs[2..], ["**/*", "**/*.def", "**/*.sl"]);

    client.folder.write("rs.def", HEADER.replace("t0", "t1"));
    tell_of(&mut client, "rs.def", 2);
    assert_eq!(client.codes("a.sl"), ["unbound"]);
}
