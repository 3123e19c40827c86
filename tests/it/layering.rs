//! Inside each library, imports point one way, among the modules of every folder.
//!
//! A module may use what a module around it defines. What that one only imports counts as imported
//! from where it is defined.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::support::{Folder, checkout};

/// The names that lead from a crate's root to a module or an item.
type Names = Vec<String>;

/// Each module of a crate, with the paths that its code has.
#[derive(Default)]
struct Modules(BTreeMap<Names, Vec<Mention>>);

struct Mention {
    path: Names,
    /// The name that the module has for it, if this is a `use`.
    alias: Option<String>,
}

impl Modules {
    fn read(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let mut module = parent.to_vec();
            module.extend((!["lib", "mod"].contains(&name)).then(|| name.to_owned()));
            if path.is_dir() {
                self.read(&path, &module);
            } else if path.extension().is_some_and(|it| it == "rs") {
                self.0.insert(module, mentions(&fs::read_to_string(path).unwrap()));
            }
        }
    }

    /// The module that defines what a path in `module` names.
    fn resolve(&self, module: &[String], path: &[String]) -> Names {
        let Some((first, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, &path[..1]].concat();
        let is_import = |it: &&Mention| it.alias.as_ref() == Some(first) && it.path[0] != *first;
        match first.as_str() {
            "crate" => self.resolve(&[], rest),
            "self" => self.resolve(module, rest),
            "super" => self.resolve(&module[..module.len() - 1], rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            _ => match self.0[module].iter().find(is_import) {
                Some(import) => self.resolve(module, &[&import.path, rest].concat()),
                None => module.to_vec(),
            },
        }
    }

    /// The imports between sibling modules that are part of a cycle, or lie between two.
    fn cycles(&self) -> Vec<String> {
        let mut imports = BTreeSet::new();
        for (user, mentions) in &self.0 {
            for used in mentions.iter().map(|it| self.resolve(user, &it.path)) {
                if let Some(depth) = user.iter().zip(&used).position(|(a, b)| a != b) {
                    imports.insert((user[..=depth].join("::"), used[..=depth].join("::")));
                }
            }
        }
        loop {
            let (users, used): (BTreeSet<_>, BTreeSet<_>) = imports.iter().cloned().unzip();
            let count = imports.len();
            imports.retain(|(from, to)| used.contains(from) && users.contains(to));
            if imports.len() == count {
                return imports.iter().map(|(from, to)| format!("{from} -> {to}")).collect();
            }
        }
    }
}

/// The paths in a file's `use` items, and those that begin with `crate` or `super` elsewhere.
fn mentions(file: &str) -> Vec<Mention> {
    let lines = file.lines().take_while(|line| *line != "mod tests {");
    let code: String = lines.flat_map(|line| [line.split("//").next().unwrap(), " "]).collect();
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let chars: Vec<char> = code.chars().collect();
    let tokens = chars.chunk_by(|&a, &b| is_in_word(a) && is_in_word(b) || [a, b] == [':'; 2]);
    let tokens: Vec<String> = tokens.filter(|it| it != &[' ']).map(String::from_iter).collect();
    let tokens: Vec<&str> = tokens.iter().map(String::as_str).collect();

    let (mut found, mut rest) = (Vec::new(), &tokens[..]);
    loop {
        rest = match rest {
            ["use", tree @ ..] => use_tree(tree, Vec::new(), true, &mut found),
            ["crate" | "super", "::", ..] => use_tree(rest, Vec::new(), false, &mut found),
            [_, rest @ ..] => rest,
            [] => return found,
        }
    }
}

/// Adds each path of a tree such as `a::{b, c::D as E}`, and gives the tokens after it.
fn use_tree<'a>(
    tokens: &'a [&'a str],
    mut path: Names,
    is_use: bool,
    found: &mut Vec<Mention>,
) -> &'a [&'a str] {
    match tokens {
        ["{", ..] => {
            let mut rest = tokens;
            while let ["{" | ",", tree @ ..] = rest {
                rest = use_tree(tree, path.clone(), is_use, found);
            }
            &rest[1..]
        }
        [name, "::", rest @ ..] => {
            path.push(name.to_string());
            use_tree(rest, path, is_use, found)
        }
        [] | ["}", ..] => tokens,
        [name, "as", alias, rest @ ..] | [name @ alias, rest @ ..] => {
            path.push(name.to_string());
            found.push(Mention { path, alias: is_use.then(|| alias.to_string()) });
            rest
        }
    }
}

fn cycles(source: &Path) -> Vec<String> {
    let mut modules = Modules::default();
    modules.read(source, &[]);
    modules.cycles()
}

#[test]
fn no_modules_import_each_other() {
    let sources =
        fs::read_dir(checkout("crates")).unwrap().map(|it| it.unwrap().path().join("src"));
    let found = sources.filter(|source| source.is_dir()).map(|source| (cycles(&source), source));
    let found: Vec<_> = found.filter(|(cycles, _)| !cycles.is_empty()).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_cycle_is_seen_in_any_folder_and_through_a_reexport() {
    let cycles_with = |second: &str| {
        let folder = Folder::new()
            .with("src/lib.rs", "pub use outer::Renamed;")
            .with("src/outer/mod.rs", "pub use a::{A as Renamed,}; struct Shared;")
            .with("src/outer/a.rs", "use super::{Shared, b::{self, B}};")
            .with("src/outer/b.rs", second);
        cycles(&folder.path("src"))
    };
    for second in ["use super::a::A;", "use crate::Renamed;", "fn f() { crate::outer::a::g() }"] {
        assert_eq!(cycles_with(second), ["outer::a -> outer::b", "outer::b -> outer::a"]);
    }
    assert_eq!(cycles_with("use super::Shared; // not super::a"), [""; 0]);
}
