//! Compares two signatures by what they mean to Direct3D.
//!
//! ```
//! let compile = |text| rootsig::compile(text, &Default::default());
//! let diff = compile("CBV(b0), SRV(t0)")?.diff(&*compile("SRV(t0), CBV(b0, space = 1)")?);
//! assert_eq!(diff.changes, [
//!     "parameter 0 (now 1), `CBV(b0)`: `space` changed from 0 to 1",
//!     "parameter 1, `SRV(t0)`: moved to index 0",
//! ]);
//! # Ok::<(), rootsig::Error>(())
//! ```

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use crate::model::{Description, Node, RangeFlags, RootElement, RootFlags, Version};
use crate::schema::{Field, Shape, Values};

/// How two signatures differ, in sentences for people.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diff {
    /// Differences in meaning. If there are none, either signature can stand in for the other.
    pub changes: Vec<String>,
    /// Why the bytes differ, where the meaning does not.
    pub encodings: Vec<String>,
}

/// An element with nothing left implicit, and a table's ranges likewise.
struct Meaning {
    element: RootElement,
    ranges: Vec<Meaning>,
}

impl Meaning {
    fn of(node: Node) -> Self {
        let mut ranges: Vec<Self> = node
            .ranges()
            .map(|(_, &range, offset)| {
                let mut element = with_default_flags(range.into());
                element.set(Field::Offset, offset.try_into().unwrap_or(u32::MAX));
                Self { element, ranges: Vec::new() }
            })
            .collect();
        ranges.sort_by_key(|range| (range.element.get(Field::Offset), range.element.registers()));
        Self { element: with_default_flags(*node.element), ranges }
    }

    /// Equal for equal meanings.
    fn key(&self) -> Vec<(Shape, Vec<u32>)> {
        let words = |it: &Self| {
            let shape = it.element.shape();
            (
                shape,
                shape.fields().iter().map(|&field| meaningful_word(&it.element, field)).collect(),
            )
        };
        [self].into_iter().chain(&self.ranges).map(words).collect()
    }

    /// The element whose register people know this one by.
    fn namesake(&self) -> &RootElement {
        self.ranges.first().map_or(&self.element, |range| &range.element)
    }

    fn title(&self) -> String {
        match &self.ranges[..] {
            [] => format!("`{}`", self.element.title()),
            [first, rest @ ..] => {
                format!(
                    "`{}({}{})`",
                    self.element.title(),
                    first.element.title(),
                    if rest.is_empty() { "" } else { ", …" }
                )
            }
        }
    }
}

/// A field's word, with the two zeros of a float as one.
fn meaningful_word(element: &RootElement, field: Field) -> u32 {
    let word = element.get(field);
    if matches!(field.values(), Values::Float) && f32::from_bits(word) == 0.0 { 0 } else { word }
}

/// States the data flag that the runtime assumes where there is none.
fn with_default_flags(mut element: RootElement) -> RootElement {
    let shape = element.shape();
    if let (Some((field, _)), Some(kind)) = (shape.implied_by_1_0(), shape.kind())
        && element.get(field) & RangeFlags::DATA.bits() == 0
    {
        element.set(field, element.get(field) | kind.default_flags().bits());
    }
    element
}

/// For each old item, the new one that it became. Pairs are made by ever weaker likeness.
struct Pairing<'a> {
    old: &'a [Meaning],
    new: &'a [Meaning],
    became: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    fn new(old: &'a [Meaning], new: &'a [Meaning]) -> Self {
        let mut pairing =
            Self { old, new, became: vec![None; old.len()], is_taken: vec![false; new.len()] };
        let register = |it: &Meaning| {
            (it.element.shape(), it.namesake().shape(), it.namesake().get(Field::Register))
        };
        pairing.pair_by(|index, it| (index, it.key()));
        pairing.pair_by(|_, it| it.key());
        pairing.pair_by(|_, it| {
            (register(it), it.namesake().get(Field::Space), it.element.visibility())
        });
        pairing.pair_by(|_, it| (register(it), it.namesake().get(Field::Space)));
        pairing.pair_by(|_, it| register(it));
        pairing.pair_by(|index, it| (index, it.element.shape()));
        pairing
    }

    fn pair_by<K: Hash + Eq>(&mut self, key: impl Fn(usize, &Meaning) -> K) {
        let mut free: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (index, item) in self.new.iter().enumerate().filter(|&(index, _)| !self.is_taken[index])
        {
            free.entry(key(index, item)).or_default().push_back(index);
        }
        for (index, item) in self.old.iter().enumerate() {
            if self.became[index].is_none()
                && let Some(partner) = free.get_mut(&key(index, item)).and_then(VecDeque::pop_front)
            {
                (self.became[index], self.is_taken[partner]) = (Some(partner), true);
            }
        }
    }
}

/// Describes how one list became another. `name` gives an item's name from its old and new index.
fn compare_lists(
    old: &[Meaning],
    new: &[Meaning],
    is_ordered: bool,
    name: &dyn Fn(String, &Meaning) -> String,
    changes: &mut Vec<String>,
) {
    let pairing = Pairing::new(old, new);
    for (index, (item, &became)) in old.iter().zip(&pairing.became).enumerate() {
        let Some(new_index) = became else {
            changes.push(format!("{}: removed", name(index.to_string(), item)));
            continue;
        };
        let has_moved = is_ordered && new_index != index;
        let subject = name(
            if has_moved { format!("{index} (now {new_index})") } else { index.to_string() },
            item,
        );
        let before = changes.len();
        compare(item, &new[new_index], &subject, changes);
        if has_moved && changes.len() == before {
            changes.push(format!("{}: moved to index {new_index}", name(index.to_string(), item)));
        }
    }
    for (index, item) in new.iter().enumerate().filter(|&(index, _)| !pairing.is_taken[index]) {
        changes.push(format!("{}: added", name(index.to_string(), item)));
    }
}

fn compare(old: &Meaning, new: &Meaning, subject: &str, changes: &mut Vec<String>) {
    for &field in old.element.shape().fields() {
        if meaningful_word(&old.element, field) != meaningful_word(&new.element, field) {
            let (name, from, to) =
                (field.name(), old.element.spell(field), new.element.spell(field));
            changes.push(format!("{subject}: `{name}` changed from {from} to {to}"));
        }
    }
    if !(old.ranges.is_empty() && new.ranges.is_empty()) {
        compare_lists(
            &old.ranges,
            &new.ranges,
            false,
            &|_, range| format!("{subject}, range {}", range.title()),
            changes,
        );
    }
}

impl Description {
    /// How `new` differs from this signature.
    pub fn diff(&self, new: &Self) -> Diff {
        let mut changes = Vec::new();
        let flag_changes =
            [(self.flags() - new.flags(), "removed"), (new.flags() - self.flags(), "added")];
        for (flags, change) in
            flag_changes.into_iter().filter(|(flags, _)| *flags != RootFlags::empty())
        {
            changes.push(format!("root flags `{flags}`: {change}"));
        }
        let [old_parameters, new_parameters] =
            [self, new].map(|it| it.parameters().map(Meaning::of).collect::<Vec<_>>());
        compare_lists(
            &old_parameters,
            &new_parameters,
            true,
            &|index, it| format!("parameter {index}, {}", it.title()),
            &mut changes,
        );
        let [old_samplers, new_samplers] =
            [self, new].map(|it| it.samplers().map(Meaning::of).collect::<Vec<_>>());
        compare_lists(&old_samplers, &new_samplers, false, &|_, it| it.title(), &mut changes);

        let encodings = if changes.is_empty() { self.encodings(new) } else { Vec::new() };
        Diff { changes, encodings }
    }

    fn samplers(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(|node| node.element.shape() == Shape::Sampler)
    }

    /// Why two signatures of one meaning are written differently.
    fn encodings(&self, other: &Self) -> Vec<String> {
        let mut reasons = Vec::new();
        if self.version != other.version {
            reasons
                .push(format!("one is version {} and the other {}", self.version, other.version));
        }
        let [ours, theirs] = [self, other].map(|it| {
            it.parameters()
                .chain(it.samplers())
                .flat_map(|node| node.clauses.iter().chain([node.element]))
        });
        for (ours, theirs) in ours.zip(theirs) {
            let differs = |field: &&Field| ours.get(**field) != theirs.get(**field);
            let is_same_element =
                ours.registers() == theirs.registers() && ours.visibility() == theirs.visibility();
            for field in
                ours.shape().fields().iter().filter(|field| !is_same_element || differs(field))
            {
                let reason = match field {
                    _ if !is_same_element => {
                        "static samplers or a table's ranges are in another order"
                    }
                    Field::Offset => {
                        "one states a range's offset where the other appends the range"
                    }
                    _ if field.since() > Version::V1_0 => {
                        "one leaves default flags out, as DXC does, and the other states them, \
                         as LLVM does"
                    }
                    _ => "one has 0.0 where the other has -0.0",
                };
                if !reasons.iter().any(|known| known == reason) {
                    reasons.push(reason.to_owned());
                }
            }
        }
        reasons
    }
}
