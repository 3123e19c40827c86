//! What an editor shows about a file: completions, hover, definitions, references, hints and an
//! outline. It opens no file and knows no protocol.
//!
//! ```
//! use rootsig_ide::Snapshot;
//! use rootsig_input::{Input, Request};
//!
//! let text = r#"
//!     Texture2D albedo : register(t3);
//!     [RootSignature("CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 4))")]
//!     float4 main() : SV_Target { return albedo.Load(0); }
//! "#;
//! let (snapshot, _) = Snapshot::standalone(Input::new("a.hlsl", text), Request::default());
//! let file = snapshot.file();
//!
//! let cursor = text.find("t3").unwrap();
//! assert!(file.hover(cursor).unwrap().1.to_plain().contains("Parameter 1, offset 3, all stages"));
//! let range = file.definitions(cursor).unwrap().1[0].span().unwrap();
//! assert_eq!(&text[range.range()], "SRV(t0, numDescriptors = 4)");
//! ```

mod binding_map;
mod build;
mod complete;
mod explain;
mod fix_all;
mod hints;
mod hover;
mod import;
mod navigate;
mod outline;
mod preview;
mod prose;
mod resolved;
mod snapshot;
mod subject;
mod unfinished;
mod view;

use std::collections::{BTreeMap, HashSet};

pub use build::Choice;
pub use fix_all::fix_all;
pub use hints::{Hint, HintKind};
pub use import::{Imported, import};
pub use outline::{Heading, HeadingKind};
pub use preview::Preview;
pub use prose::Prose;
use rootsig::diagnostic::Span;
use rootsig::editor::Role;
pub use snapshot::{Includer, Snapshot};
pub use unfinished::{needs_a_word, with_closing_quote};
pub use view::View;

/// A file, as all the inputs that are it or include it have it. Offsets and spans are the file's.
pub struct File<'a> {
    includers: Vec<Includer<'a>>,
    /// All the includers' signatures, whether or not the file has anything of them.
    views: Vec<View<'a>>,
}

impl Snapshot {
    /// The input's own file, as it alone has it.
    pub fn file(&self) -> File<'_> {
        let own = self.examined.analysis.as_ref().and_then(|it| self.includer(&it.source));
        File::new(own.into_iter().collect())
    }
}

impl<'a> File<'a> {
    /// Where `includers` differ and only one can be shown, that is the first.
    pub fn new(includers: Vec<Includer<'a>>) -> Self {
        let mut views: Vec<View> = includers.iter().flat_map(|&it| View::all_of(it)).collect();
        // A header's macro is seen through the signatures that it is a part of.
        let parts: HashSet<Span> = views.iter().flat_map(View::parts).collect();
        views.retain(|view| !view.is_macro_among(&parts));
        Self { includers, views }
    }

    /// What each word of a signature is.
    pub fn roles(&self) -> BTreeMap<Span, Role> {
        let mut roles = BTreeMap::new();
        for view in self.spelt_views() {
            let analysis = view.analysis();
            let words = analysis.roles();
            roles.extend(words.filter_map(|(span, role)| Some((view.exactly(span)?, role))));
        }
        roles
    }

    fn text(&self) -> &'a str {
        self.includers.first().map_or("", |it| it.source.text())
    }

    /// The signature whose text has a cursor, and the offset in that text.
    fn view_at(&self, offset: usize) -> Option<(&View<'a>, usize)> {
        self.views.iter().find_map(|view| Some((view, view.offset_in_text(offset)?)))
    }

    /// The signatures that have text in the file; of those from one macro, only the first.
    fn spelt_views(&self) -> impl Iterator<Item = &View<'a>> {
        let mut seen = HashSet::new();
        self.views.iter().filter(move |view| seen.insert(view.spelling()) && view.has_text_here())
    }
}
