//! Tells which new item each old one became, by ever weaker likeness.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use super::meaning::Meaning;
use crate::model::ResourceKind;
use crate::schema::{Field, Shape};

/// An item's fate, by its indices in the two lists.
pub(super) enum Pair {
    Kept { from: usize, to: usize },
    Removed(usize),
    Added(usize),
}

/// Each old item in order, and then the new ones that were added.
pub(super) fn pair(old: &[Meaning], new: &[Meaning]) -> Vec<Pair> {
    let mut pairing =
        Pairing { old, new, became: vec![None; old.len()], is_taken: vec![false; new.len()] };
    let register = |it: &Meaning| (it.namesake().shape(), it.namesake().get(Field::Register));
    let space = |it: &Meaning| it.namesake().get(Field::Space);
    let buffer =
        |it: &Meaning| it.element.registers().map(|own| (as_buffer(it.element.shape()), own));
    pairing.pair_by(|index, it| Some((index, it.key())));
    pairing.pair_by(|_, it| Some(it.key()));
    pairing.pair_by(|_, it| Some((register(it), space(it), it.element.visibility())));
    pairing.pair_by(|_, it| Some((buffer(it)?, it.element.visibility())));
    pairing.pair_by(|_, it| Some((register(it), space(it))));
    pairing.pair_by(|_, it| buffer(it));
    pairing.pair_by(|_, it| Some(register(it)));
    pairing.pair_by(|index, it| Some((index, it.element.shape())));

    let kept = pairing.became.iter().enumerate().map(|(from, became)| match *became {
        Some(to) => Pair::Kept { from, to },
        None => Pair::Removed(from),
    });
    let added = (0..new.len()).filter(|&index| !pairing.is_taken[index]).map(Pair::Added);
    kept.chain(added).collect()
}

/// Root constants and a root CBV are one thing to a shader.
fn as_buffer(shape: Shape) -> Shape {
    if shape == Shape::Constants { Shape::Descriptor(ResourceKind::Cbv) } else { shape }
}

struct Pairing<'a> {
    old: &'a [Meaning],
    new: &'a [Meaning],
    became: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing<'_> {
    /// Pairs the items that are still free and have equal keys.
    fn pair_by<K: Hash + Eq>(&mut self, key: impl Fn(usize, &Meaning) -> Option<K>) {
        let mut free: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (index, item) in self.new.iter().enumerate() {
            if !self.is_taken[index]
                && let Some(key) = key(index, item)
            {
                free.entry(key).or_default().push_back(index);
            }
        }
        for (index, item) in self.old.iter().enumerate() {
            if self.became[index].is_none()
                && let Some(partner) =
                    key(index, item).and_then(|it| free.get_mut(&it)?.pop_front())
            {
                self.became[index] = Some(partner);
                self.is_taken[partner] = true;
            }
        }
    }
}
