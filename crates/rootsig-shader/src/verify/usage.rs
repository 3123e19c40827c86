//! Which parameters shaders have used.

use std::collections::HashMap;

use rootsig::Visibility;
use rootsig::diagnostic::{Code, Diagnostic};
use rootsig::limits::MAX_DIAGNOSTICS;

use super::slots::Slots;
use crate::stage::Stage;

/// The narrowest visibility that would serve each parameter's users so far, by the signature's
/// number and the parameter's index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Usage(HashMap<(usize, usize), Visibility>);

impl Usage {
    pub(super) fn record(&mut self, slots: &Slots, parameter: usize, stage: Option<Stage>) {
        self.widen((slots.number, parameter), stage.map_or(Visibility::ALL, Stage::visibility));
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&parameter, &visibility)| self.widen(parameter, visibility));
    }

    fn widen(&mut self, parameter: (usize, usize), visibility: Visibility) {
        let narrowest = self.0.entry(parameter).or_insert(visibility);
        if *narrowest != visibility {
            *narrowest = Visibility::ALL;
        }
    }

    /// Notes on the signature's parameters that no shader has used, or only one stage.
    pub fn notes(&self, slots: &Slots) -> Vec<Diagnostic> {
        let notes = (0..slots.parameters.len()).filter_map(|index| self.note(slots, index));
        notes.take(MAX_DIAGNOSTICS).collect()
    }

    fn note(&self, slots: &Slots, index: usize) -> Option<Diagnostic> {
        let parameter = &slots.parameters[index];
        let (code, remark) = match self.0.get(&(slots.number, index)) {
            None => (Code::UnusedParameter, "is used by none of these shaders".to_owned()),
            Some(&only) if only != Visibility::ALL && only != parameter.visibility => {
                let stage = only.stage_name();
                let remark = format!(
                    "is used only by the {stage} stage; it could have `visibility = {only}`"
                );
                (Code::WideVisibility, remark)
            }
            Some(_) => return None,
        };
        let subject = slots.mention_parameter(Some(index));
        let message = format!("{subject} (`{}`) {remark}", parameter.keyword);
        Some(Diagnostic::new(code, parameter.span, message))
    }
}
