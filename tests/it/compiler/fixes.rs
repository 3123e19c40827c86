//! A safe fix has one reading. Any other is only suggested.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rootsig::diagnostic::{Code, Diagnostic, Edit, Fix};
use rootsig::{Compat, Registers, RootSignature, Version};

use super::{diagnostics, options};
use crate::round_trips::generate::{check, signature};
use crate::support::compile;

fn apply(text: &str, fix: &Fix) -> String {
    let mut edits: Vec<Edit> = fix.edits.clone();
    edits.sort_by_key(|edit| edit.place);
    rootsig::format::apply(text, &edits)
}

fn fixes(text: &str) -> Vec<Fix> {
    diagnostics(text, &options("1.2", &[])).into_iter().flat_map(|it| it.fixes).collect()
}

fn meaning(text: &str) -> Option<RootSignature> {
    rootsig::compile(text, &options("1.2", &[])).ok()
}

/// The text after safe fixes, made one at a time until none is left.
fn fixed(text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..20 {
        let Some(fix) = fixes(&text).into_iter().find(|fix| fix.is_safe) else { return text };
        text = apply(&text, &fix);
    }
    panic!("the fixes never end: {text}");
}

#[test]
fn what_has_one_reading_is_mended() {
    for (wrong, meant) in [
        ("CBV(b0) SRV(t0),, UAV(u0)", "CBV(b0), SRV(t0), UAV(u0)"),
        ("CBV b0), SRVt0), UAV(u0, space 1)", "CBV(b0), SRV(t0), UAV(u0, space = 1)"),
        ("DescriptorTableSRV(t0))", "DescriptorTable(SRV(t0))"),
        ("SRV(T1), UAV(u 2), RootCBV(b0)", "SRV(t1), UAV(u2), CBV(b0)"),
        ("CBV(register(b1, space2))", "CBV(b1, space = 2)"),
        ("CBV(b0, space1), SRV(t0, space == 2)", "CBV(b0, space = 1), SRV(t0, space = 2)"),
        ("CBV(b0, space(1)), SRV(t0, space: 2)", "CBV(b0, space = 1), SRV(t0, space = 2)"),
        ("CBV(b0, spcae = (0x10))", "CBV(b0, space = 16)"),
        ("Sampler(s0, maxLOD = FLT_MAX)", "StaticSampler(s0, maxLOD = 3.402823466e+38)"),
        ("Static Sampler(s0, max LOD = 1)", "StaticSampler(s0, maxLOD = 1)"),
        (
            "DescriptorTabel(SRV(t0, numDescriptor = unbouned, ofset = APPEND))",
            "DescriptorTable(SRV(t0, numDescriptors = unbounded, \
             offset = DESCRIPTOR_RANGE_OFFSET_APPEND))",
        ),
        (
            "RootConstants(b0, Num32BitValues = 4u, RegisterSpace = 1)",
            "RootConstants(b0, num32BitConstants = 4, space = 1)",
        ),
        ("RootFlags(D3D12_ROOT_SIGNATURE_FLAG_NONE)", "RootFlags(0)"),
        (
            "RootFlags(ALLOW STREAM OUTPUT | D3D12_ROOT_SIGNATURE_FLAG_LOCAL_ROOT_SIGNATURE)",
            "RootFlags(ALLOW_STREAM_OUTPUT | LOCAL_ROOT_SIGNATURE)",
        ),
        (
            "RootFlags(ALLOW_STREAM_OUTPUT + LOCAL_ROOT_SIGNATURE)",
            "RootFlags(ALLOW_STREAM_OUTPUT | LOCAL_ROOT_SIGNATURE)",
        ),
        ("CBV(b0, visibility = Pixel)", "CBV(b0, visibility = SHADER_VISIBILITY_PIXEL)"),
        ("CBV(b0, SHADER_VISIBILITY_HULL)", "CBV(b0, visibility = SHADER_VISIBILITY_HULL)"),
    ] {
        assert_eq!(fixed(wrong), meant);
    }
}

#[test]
fn what_has_another_reading_is_only_suggested() {
    for (wrong, suggestions) in [
        ("SRV(u0)", &["SRV(t0)", "UAV(u0)"][..]),
        ("UAV(2)", &["UAV(u2)"]),
        ("CBV(b010)", &["CBV(b10)", "CBV(b8)"]),
        ("Sampler(s0)", &["DescriptorTable(Sampler(s0))", "StaticSampler(s0)"]),
        ("Sampler(s0, offset = 4)", &["DescriptorTable(Sampler(s0, offset = 4))"]),
        ("ConstantBuffer(b1)", &["CBV(b1)"]),
        ("VBV(b1)", &["CBV(b1)"]),
        ("SamplerState(s0)", &["StaticSampler(s0)"]),
        ("DescriptorTable(SamplerState(s0))", &["DescriptorTable(Sampler(s0))"]),
        ("DescriptorTable(RootSRV(t0))", &["DescriptorTable(SRV(t0))"]),
        ("DescriptorTable(SRV(t2-t5))", &["DescriptorTable(SRV(t2, numDescriptors = 4))"]),
        ("DescriptorTable(SRV(t0, count = 2))", &["DescriptorTable(SRV(t0, numDescriptors = 2))"]),
        ("RootConstants(b0, 4)", &["RootConstants(b0, num32BitConstants = 4)"]),
        ("RootConstants(b0, num64BitConstants = 4)", &["RootConstants(b0, num32BitConstants = 4)"]),
        ("StaticSampler(s0, mipLOD = 1)", &["StaticSampler(s0, minLOD = 1)"]),
        ("CBV(b0, visibility = FRAGMENT)", &["CBV(b0, visibility = SHADER_VISIBILITY_PIXEL)"]),
        ("RootFlags(0x40)", &["RootFlags(ALLOW_STREAM_OUTPUT)"]),
        (", CBV(b0)", &[" CBV(b0)"]),
        ("CBV(b0", &["CBV(b0)"]),
        // Each of these is nearest in spelling to a name that it does not mean.
        (
            "RootFlags(DENY_TASK_SHADER_ROOT_ACCESS)",
            &["RootFlags(DENY_AMPLIFICATION_SHADER_ROOT_ACCESS)"],
        ),
        (
            "StaticSampler(s0, comparisonFunc = COMPARISON_GEQUAL)",
            &["StaticSampler(s0, comparisonFunc = COMPARISON_GREATER_EQUAL)"],
        ),
        ("RootFlags(GLOBAL_ROOT_SIGNATURE)", &[]),
        ("DescriptorTable(SRV(t0, numDescriptors = bounded))", &[]),
    ] {
        let fixes = fixes(wrong);
        assert!(fixes.iter().all(|fix| !fix.is_safe), "{wrong}");
        assert_eq!(fixes.iter().map(|fix| apply(wrong, fix)).collect::<Vec<_>>(), suggestions);
        suggestions.iter().for_each(|text| _ = compile(text));
    }
}

#[test]
fn a_broken_rule_comes_with_the_ways_to_keep_it() {
    for (wrong, suggestions) in [
        ("CBV(b0), CBV(b1), CBV(b0)", &["CBV(b0), CBV(b1), CBV(b2)"][..]),
        (
            "DescriptorTable(SRV(t0, numDescriptors = 4)), SRV(t3)",
            &[
                "DescriptorTable(SRV(t0, numDescriptors = 4)), SRV(t4)",
                "DescriptorTable(SRV(t0, numDescriptors = 3)), SRV(t3)",
            ],
        ),
        (
            "DescriptorTable(SRV(t0, numDescriptors = unbounded)), SRV(t0)",
            &["DescriptorTable(SRV(t0, numDescriptors = unbounded)), SRV(t0, space = 1)"],
        ),
        (
            "StaticSampler(s0, minLOD = 4, maxLOD = 2)",
            &["StaticSampler(s0, minLOD = 2.0, maxLOD = 4.0)"],
        ),
        (
            "StaticSampler(s0, comparisonFunc = COMPARISON_GREATER)",
            &[
                "StaticSampler(s0, comparisonFunc = COMPARISON_GREATER, \
                 filter = FILTER_COMPARISON_ANISOTROPIC)",
                "StaticSampler(s0)",
            ],
        ),
        (
            "StaticSampler(s0, flags = UINT_BORDER_COLOR)",
            &["StaticSampler(s0, flags = UINT_BORDER_COLOR, \
               borderColor = STATIC_BORDER_COLOR_OPAQUE_WHITE_UINT)"],
        ),
    ] {
        let fixes = fixes(wrong);
        assert!(fixes.iter().all(|fix| !fix.is_safe), "{wrong}");
        assert_eq!(fixes.iter().map(|fix| apply(wrong, fix)).collect::<Vec<_>>(), suggestions);
        for text in suggestions {
            assert_eq!(super::codes(text, &options("1.2", &[])), [""; 0], "{text}");
        }
    }
}

#[test]
fn first_suggestions_part_any_signature_from_a_copy_of_its_bindings() {
    let parted = Cell::new(0);
    check(100, texts(), |text| {
        let is_overlap = |it: &Diagnostic| it.code == Code::Overlap;
        let overlaps = |text: &str| -> Vec<Diagnostic> {
            diagnostics(text, &options("1.2", &[])).into_iter().filter(is_overlap).collect()
        };
        let elements = meaning(&text).unwrap().elements().to_vec();
        let bound = elements.iter().filter_map(|it| it.registers()).take(3);
        let copy = |it: Registers| {
            let (keyword, letter) = (it.kind.keyword(), it.kind.letter());
            format!(", DescriptorTable({keyword}({letter}{}, space = {}))", it.first, it.space)
        };
        let copies: Vec<String> = bound.map(copy).collect();
        let mut text = text.trim_end().to_owned() + &copies.concat();
        for _ in 0..copies.len() {
            let Some(overlap) = overlaps(&text).into_iter().next() else { break };
            text = apply(&text, overlap.fixes.first().unwrap_or_else(|| panic!("{text}")));
            parted.update(|count| count + 1);
        }
        assert!(overlaps(&text).is_empty(), "{text}");
    });
    assert!(parted.get() > 100, "only {parted:?} were parted");
}

/// Words that a person might write on purpose, in place of one word of a name.
const OTHER_WORDS: &str = "GLOBAL TASK FRAGMENT COMPUTE NULL FULL TEXEL VOXEL ANY CALL EVER EVEN \
    LEAST LOSS UNEQUAL LEQUAL GEQUAL NEQUAL NO NOR INT SINT ISOTROPIC \
    BILINEAR NONLINEAR MAX MID MIN MIP TWICE INPUT OUTPUT ALLOW DENY \
    DISALLOW INDIRECTLY NONVOLATILE UNSET DYNAMIC DENORMALIZED RTV DSV VBV \
    IBV SRV UAV CBV bounded unbound 16 64 Byte onset place pace slice X \
    Depth Sub Local";

/// Where each name is in a text. A register is no name.
fn names(text: &str) -> Vec<(usize, &str)> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let is_name = |word: &&str| word.bytes().take(2).filter(u8::is_ascii_alphabetic).count() == 2;
    words
        .filter(is_name)
        .map(|word| (word.as_ptr() as usize - text.as_ptr() as usize, word))
        .collect()
}

/// The text with one of its names changed.
fn with_name(text: &str, which: Index, change: impl Fn(&str) -> String) -> String {
    let &(start, name) = which.get(&names(text));
    [&text[..start], &change(name), &text[start + name.len()..]].concat()
}

/// The words of a name: `num`, `32`, `Bit`, `Constants`.
fn words(name: &str) -> Vec<&str> {
    let continues = |a: &u8, b: &u8| match a.is_ascii_digit() {
        true => b.is_ascii_digit(),
        false => b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase(),
    };
    name.as_bytes().chunk_by(continues).map(|word| str::from_utf8(word).unwrap()).collect()
}

fn texts() -> impl Strategy<Value = String> {
    signature(Version::V1_2).prop_map(|it| it.decompile(Compat::Llvm).unwrap())
}

#[derive(Clone, Debug)]
enum Slip {
    Drop,
    Add(char),
    Change(char),
    Swap,
    /// These change a punctuation mark, where the rest change a letter of a name.
    DropMark,
    AddMark(char),
    ChangeMark(char),
}

fn slips() -> impl Strategy<Value = Slip> {
    let letter = || prop_oneof![8 => proptest::char::range('a', 'z'), 1 => select(&['_', ' '])];
    let mark = || select(&['(', ')', ',', '=', '|', ' ', ':', '+']);
    prop_oneof![
        Just(Slip::Drop),
        letter().prop_map(Slip::Add),
        letter().prop_map(Slip::Change),
        Just(Slip::Swap),
        Just(Slip::DropMark),
        mark().prop_map(Slip::AddMark),
        mark().prop_map(Slip::ChangeMark),
    ]
}

fn mistype(text: &str, slip: &Slip, which: Index, letter: Index) -> String {
    let marks: Vec<usize> = text.match_indices(['(', ')', ',', '=', '|']).map(|it| it.0).collect();
    let mark = *which.get(&marks);
    let splice = |text: &str, at: usize, dropped: usize, added: &str| {
        [&text[..at], added, &text[at + dropped..]].concat()
    };
    let in_name = |dropped: usize, added: &dyn Fn(&str) -> String| {
        with_name(text, which, |name| {
            let at = letter.index(name.len() + 1 - dropped);
            splice(name, at, dropped, &added(&name[at..at + dropped]))
        })
    };
    match slip {
        Slip::Drop => in_name(1, &|_| String::new()),
        Slip::Add(added) => in_name(0, &|_| added.to_string()),
        Slip::Change(added) => in_name(1, &|_| added.to_string()),
        Slip::Swap => in_name(2, &|pair| pair.chars().rev().collect()),
        Slip::DropMark => splice(text, mark, 1, ""),
        Slip::AddMark(added) => splice(text, mark, 0, &added.to_string()),
        Slip::ChangeMark(added) => splice(text, mark, 1, &added.to_string()),
    }
}

#[test]
fn safe_fixes_restore_a_mistyped_signature_or_leave_it_wrong() {
    let restored = Cell::new(0);
    let mistakes = proptest::collection::vec((slips(), any::<Index>(), any::<Index>()), 12);
    check(200, (texts(), mistakes), |(text, mistakes)| {
        for (slip, which, letter) in mistakes {
            let wrong = mistype(&text, &slip, which, letter);
            if let (None, Some(fixed)) = (meaning(&wrong), meaning(&fixed(&wrong))) {
                assert!(Some(fixed) == meaning(&text), "{wrong}");
                restored.update(|count| count + 1);
            }
        }
    });
    assert!(restored.get() > 600, "only {restored:?} were restored");
}

#[test]
fn safe_fixes_give_no_meaning_to_a_word_that_has_another() {
    let suggested = Cell::new(0);
    let swap = (any::<Index>(), any::<Index>(), select(OTHER_WORDS.split(' ').collect::<Vec<_>>()));
    check(200, (texts(), proptest::collection::vec(swap, 12)), |(text, swaps)| {
        for (which, word, other) in swaps {
            let wrong = with_name(&text, which, |name| {
                let mut words = words(name);
                *word.get_mut(&mut words) = other;
                words.concat()
            });
            if meaning(&wrong).is_none() {
                assert!(meaning(&fixed(&wrong)).is_none(), "{wrong}");
                suggested.update(|count| count + usize::from(!fixes(&wrong).is_empty()));
            }
        }
    });
    assert!(suggested.get() > 200, "only {suggested:?} were near enough for a suggestion");
}

#[test]
fn a_keyword_that_its_register_contradicts_is_only_suggested() {
    for text in ["SVR(u1)", "DescriptorTable(UVA(t0))"] {
        assert!(!fixes(text).is_empty() && fixes(text).iter().all(|fix| !fix.is_safe), "{text}");
    }
}
