//! A library's exports, which share their resources out between two signatures.

use std::collections::HashMap;

use rootsig::Purpose;
use rootsig::diagnostic::{Code, Setting};
use rootsig_shader::{Finding, Stage};

use super::{Run, Status};
use crate::associate::Association;

impl Run<'_> {
    pub(super) fn library(&mut self) {
        let associations = self.associations;
        let members = associations.members();
        // Without one of them, an export may seem to get another.
        let declared = self.file.module.library.as_ref().map_or(0, |it| it.signatures.len());
        if members.iter().any(|it| it.signature.entry.signature().is_none())
            || self.file.subobjects.len() < declared
        {
            return self.limit_all("one of its library's signatures has errors");
        }
        let statuses: HashMap<usize, usize> =
            associations.all.iter().enumerate().map(|(status, it)| (it.shader, status)).collect();
        let state = associations.state_object();
        let findings = match members {
            [] => state.check_ray_tracing(),
            _ => state.verify(&self.file.name()),
        };
        for mut finding in findings {
            let status = finding.shader.and_then(|shader| statuses.get(&shader).copied());
            let association = status.map(|status| &associations.all[status]);
            if finding.shader.is_some() && status.is_none() {
                continue;
            }
            if finding.diagnostic.code == Code::NotVerified {
                self.limit_all(&finding.diagnostic.message);
            }
            if self.options.purpose == Purpose::Check
                && self.is_left_to_program(&finding, association)
            {
                let lack = finding.diagnostic.title.as_deref().unwrap_or("it does not fit");
                let reason = format!("{lack}, unless the program gives it another signature");
                status
                    .into_iter()
                    .for_each(|it| self.verified.statuses[it].limit(Status::Unchecked, &reason));
                continue;
            }
            self.reword(&mut finding, association);
            let signature = finding.signature.map(|number| &members[number].signature);
            let is_about_signatures = finding.diagnostic.code == Code::WrongAssociation;
            self.add(finding, status.filter(|_| !is_about_signatures), signature);
        }
    }

    /// Whether a program could fix it by adding a signature, or by choosing between two.
    fn is_left_to_program(&self, finding: &Finding, association: Option<&Association>) -> bool {
        let Some(Association { shader, global, local, .. }) = association else { return false };
        let has_record =
            self.file.module.shaders[*shader].stage.and_then(Stage::record_kind).is_some();
        match finding.diagnostic.code {
            Code::Unbound => global.is_none() || local.is_none() && has_record,
            Code::NeedsHeapFlag | Code::PipelineFlags => global.is_none(),
            code => code == Code::WrongAssociation,
        }
    }

    fn reword(&self, finding: &mut Finding, association: Option<&Association>) {
        let resource = finding.shader.zip(finding.resource);
        let resource = resource.map(|(shader, it)| &self.file.module.shaders[shader].resources[it]);
        let diagnostic = &mut finding.diagnostic;
        match diagnostic.code {
            // Each of the two signatures is right by itself.
            Code::Overlap | Code::Conflict if self.options.purpose == Purpose::Check => {
                diagnostic.code = Code::WrongAssociation;
            }
            Code::Unbound
                if association.is_some_and(|it| it.global.is_none())
                    && resource.is_some_and(|it| it.registers().is_some()) =>
            {
                diagnostic.message += "; if the program has a global signature, give it";
                *diagnostic = diagnostic.clone().with_remedy(Setting::Signature, None);
            }
            _ => {}
        }
    }

    fn limit_all(&mut self, reason: &str) {
        self.verified.statuses.iter_mut().for_each(|it| it.limit(Status::Partial, reason));
    }
}
