//! Where in the tree a token stands.

use crate::schema::{Field, Shape};
use crate::syntax::{Call, Items, Token, Tree, TreeNode};

/// What encloses a token. A call's `)` counts as outside it, like the text that follows.
#[derive(Clone, Copy, Default)]
pub(super) struct Site<'t> {
    /// The innermost call.
    pub call: Option<Call<'t>>,
    /// The field that the argument around it sets.
    pub field: Option<Field>,
}

impl<'t> Site<'t> {
    pub fn of(token: &Token, tree: &'t Tree) -> Self {
        let mut site = Self::default();
        let mut items = tree.items();
        while let Some(node) = node_holding(token, items) {
            match node {
                TreeNode::Call(call) if call.close() != Some(token) => {
                    site.call = Some(call);
                    items = call.items();
                }
                TreeNode::Argument(argument) => {
                    site.field = site.shape().and_then(|shape| argument.field(shape, tree.text));
                    break;
                }
                TreeNode::Call(_) | TreeNode::Stray(_) => break,
            }
        }
        site
    }

    pub fn shape(&self) -> Option<Shape> {
        self.call?.shape
    }
}

fn node_holding<'t>(token: &Token, items: Items<'t>) -> Option<TreeNode<'t>> {
    let offset = token.span().start();
    items.map(|item| item.node).find(|node| node.span().range().contains(&offset))
}
