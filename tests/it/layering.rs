//! Inside each library, imports point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::checkout;

/// The code of a module and of those inside it, without comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n")
}

/// The first name of each path that begins with `crate::`, in a list or not.
fn imports(code: &str) -> BTreeSet<String> {
    let first_word = |text: &str| {
        text.trim_start()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap()
            .to_owned()
    };
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(first_word).collect()
}

#[test]
fn no_modules_import_each_other() {
    for library in fs::read_dir(checkout("crates")).unwrap() {
        let Ok(entries) = fs::read_dir(library.as_ref().unwrap().path().join("src")) else {
            continue;
        };
        let mut modules = BTreeMap::<String, BTreeSet<String>>::new();
        for path in entries.map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let mut imported = imports(&code(&path));
            imported.remove(name);
            modules.entry(name.to_owned()).or_default().extend(imported);
        }
        // Leaves are taken off until none is left, or only cycles and their users.
        while let Some(leaf) = modules.iter().find_map(|(name, imported)| {
            imported.iter().all(|other| !modules.contains_key(other)).then(|| name.clone())
        }) {
            modules.remove(&leaf);
        }
        assert!(modules.is_empty(), "{library:?}: {modules:#?}");
    }
}
