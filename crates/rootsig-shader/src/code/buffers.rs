//! The structs that one signature has, and what it calls them.

use std::collections::{BTreeMap, HashMap, HashSet};

use rootsig::ResourceKind;
use rootsig::sort::StableSort;
use rootsig::text::quote;

use super::host_types::HostTypes;
use super::identifiers::{Objection, Scope, spelling};
use super::record;
use super::remarks::{Owner, Remarks};
use super::structs::Structs;
use crate::buffer::Type;
use crate::resource::{Resource, Shape};

/// One of the names that a signature has for a struct.
pub(super) struct StructName {
    pub identifier: String,
    /// The struct's index among the file's.
    pub index: usize,
}

/// The struct of a whole buffer, of its element, or of the shader record.
struct Root {
    index: usize,
    /// The buffer's name.
    owner: String,
    /// Whether that is a name for the struct too.
    is_alias: bool,
    is_dense: bool,
}

pub(super) struct Buffers<'a> {
    pub structs: &'a mut Structs,
    types: Option<&'a HostTypes>,
    roots: Vec<Root>,
}

impl<'a> Buffers<'a> {
    pub fn new(structs: &'a mut Structs, types: Option<&'a HostTypes>) -> Self {
        Self { structs, types, roots: Vec::new() }
    }

    /// Adds a resource's struct, if it has one. The index is given only for a constant buffer's.
    pub fn add(
        &mut self,
        name: &str,
        resource: &Resource,
        owner: Owner,
        remarks: &mut Remarks,
    ) -> Option<usize> {
        let is_dense = resource.shape == Shape::StructuredBuffer;
        let index = match &resource.element {
            Some(Type::Struct(it)) if it.bytes > 0 => self.structs.of_element(name, it, self.types),
            Some(_) => {
                remarks.assumed_layout(owner, &resource.buffer);
                return None;
            }
            None if is_dense => Err("its elements are not known".to_owned()),
            None if resource.kind != ResourceKind::Cbv || resource.buffer.bytes == Some(0) => {
                return None;
            }
            None => self.structs.of_buffer(name, &resource.buffer, self.types),
        };
        remarks.renamed_members(owner, self.structs);
        let index = index.map_err(|reason| remarks.no_struct(owner, &reason)).ok()?;
        remarks.assumed_layout(owner, &resource.buffer);
        let is_alias = !is_dense && !owner.declaration.is_some_and(|it| it.is_from_heap);
        self.roots.push(Root { index, owner: name.to_owned(), is_alias, is_dense });
        (!is_dense).then_some(index)
    }

    pub fn add_record(&mut self, index: usize) {
        self.roots.push(Root {
            index,
            owner: record::NAME.to_owned(),
            is_alias: true,
            is_dense: false,
        });
    }

    /// In the order of the structs. Of one struct's names, the first is that of its type.
    pub fn finish(self, mut scope: Scope, remarks: &mut Remarks) -> Vec<StructName> {
        let wanted = self.wanted();
        let claims = scope.claim_all(&wanted.iter().map(|it| &*it.0).collect::<Vec<_>>());
        let aliases = self.roots.iter().filter(|it| it.is_alias);
        let aliases: HashSet<&String> = aliases.map(|it| &it.owner).collect();
        let mut names = Vec::new();
        for ((name, index), claim) in wanted.iter().zip(claims) {
            let own = &self.structs.all[*index].name;
            // A template's instance has no name of its own to keep.
            let objection = claim.objection.filter(|_| claim.identifier != spelling(name));
            let is_alias = name != own && aliases.contains(name);
            let (subject, reason) = match name == own || is_alias {
                true => (name, objection.map(Objection::reason)),
                false => (own, Some("the signature has several structs of that name")),
            };
            if let Some(reason) = reason {
                let (owner, subject) = (remarks.owner(subject), quote(subject));
                remarks.renamed(owner, &format!("the struct {subject}"), &claim.identifier, reason);
            }
            names.push((is_alias, StructName { identifier: claim.identifier, index: *index }));
        }
        names.stable_sort_by_key(|(is_alias, it)| (it.index, *is_alias));
        names.into_iter().map(|(_, name)| name).collect()
    }

    /// Names with their structs, in the order in which they choose: those of constant buffers, of
    /// the structs inside those, and of the other types.
    fn wanted(&self) -> Vec<(String, usize)> {
        let name_of = |index: usize| &self.structs.all[index].name;
        let (users, nested) = self.reach();
        let aliases = self.roots.iter().filter(|it| it.is_alias).map(|it| (&it.owner, it.index));
        let inner = users.keys().filter(|it| nested.contains(it)).map(|&it| (name_of(it), it));
        let mut seen = HashSet::new();
        let first = aliases.chain(inner).filter(|&it| seen.insert(it));
        let mut wanted: Vec<_> = first.map(|(name, index)| (name.clone(), index)).collect();

        // A name that could mean several is given to none, so code that takes it for one is stale.
        let mut counts: HashMap<_, usize> = HashMap::new();
        for (&index, user) in &users {
            *counts.entry((name_of(index), None)).or_default() += 1;
            *counts.entry((name_of(index), Some(user.is_dense))).or_default() += 1;
        }
        for (&index, user) in &users {
            let name = name_of(index);
            let name = match (counts[&(name, None)], counts[&(name, Some(user.is_dense))]) {
                _ if seen.contains(&(name, index)) => continue,
                (1, _) => name.clone(),
                (_, 1) if user.is_dense => format!("{name}_element"),
                (_, 1) => format!("{name}_constants"),
                _ => format!("{name}_{}", user.owner),
            };
            wanted.push((name, index));
        }
        wanted
    }

    /// Every struct, with a buffer that has it; and those that are inside constant buffers.
    fn reach(&self) -> (BTreeMap<usize, &Root>, HashSet<usize>) {
        let (mut users, mut nested, mut seen) = (BTreeMap::new(), HashSet::new(), HashSet::new());
        for root in &self.roots {
            let mut pending = vec![root.index];
            while let Some(index) = pending.pop() {
                if !seen.insert((index, root.is_dense)) {
                    continue;
                }
                users.entry(index).or_insert(root);
                let fields = self.structs.all[index].fields();
                for (inner, _) in fields.filter_map(|it| it.data_type.inner_struct()) {
                    // What a shader record holds is a whole buffer.
                    let is_nested = !root.is_dense && self.structs.all[index].name != record::NAME;
                    nested.extend(is_nested.then_some(inner));
                    pending.push(inner);
                }
            }
        }
        (users, nested)
    }
}
