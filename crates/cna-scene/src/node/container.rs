use super::links::check_link;
use super::{Content, Node, WeakNode};
use crate::{SceneError, SceneResult};

handle! {
    /// A node that holds others, and draws them in order: the last is on top.
    Container
}

impl Container {
    /// An empty container.
    pub fn new() -> Self {
        Self(Node::new(Content::Container(Vec::new())))
    }

    /// Puts a node on top of the others, taking it from the container that held it.
    ///
    /// # Errors
    /// If the node would be its own ancestor, or the nesting would be too deep.
    pub fn add_child(&self, child: &Node) -> SceneResult {
        self.insert_child(self.child_count(), child)
    }

    /// As [`add_child`](Self::add_child), but the node ends up at `index`: 0 is the bottom, and the
    /// number of children is the top. This also reorders a child.
    pub fn insert_child(&self, index: usize, child: &Node) -> SceneResult {
        let (count, of) = (self.child_count(), "children");
        if index > count {
            return Err(SceneError::IndexOutOfRange { index, count, of });
        }
        check_link(self, child, SceneError::ChildCycle)?;
        if let Some(parent) = child.parent() {
            parent.remove_child(child);
        }
        child.state_mut().parent = self.downgrade();
        self.change_children(|children| children.insert(index.min(children.len()), child.clone()));
        Ok(())
    }

    /// Removes a child, and returns whether it was one.
    pub fn remove_child(&self, child: &Node) -> bool {
        let Some(index) = self.state().children().iter().rposition(|it| it == child) else {
            return false;
        };
        child.state_mut().parent = WeakNode::default();
        self.change_children(|children| children.remove(index));
        true
    }

    /// Removes the children for which `keep` says no, in one sweep.
    pub fn retain_children(&self, mut keep: impl FnMut(&Node) -> bool) {
        let mut leaving = self.children();
        leaving.retain(|child| !keep(child));
        // `keep` may have moved a child elsewhere.
        leaving.retain(|child| child.parent().as_ref() == Some(self));
        for child in &leaving {
            child.state_mut().parent = WeakNode::default();
        }
        if !leaving.is_empty() {
            self.change_children(|children| {
                children.retain(|child| child.state().parent.0.strong_count() > 0);
            });
        }
    }

    /// Removes every child.
    pub fn clear_children(&self) {
        self.retain_children(|_| false);
    }

    /// Orders the children by a number, lowest at the bottom. Equal ones keep their order.
    pub fn sort_children(&self, mut key: impl FnMut(&Node) -> f32) {
        let mut keyed: Vec<_> = self
            .children()
            .into_iter()
            .map(|it| (key(&it), it))
            .collect();
        // `key` may have added or removed a child, and then its answers no longer fit.
        if !keyed.iter().map(|it| &it.1).eq(self.state().children()) {
            return;
        }
        keyed.sort_by(|first, second| first.0.total_cmp(&second.0));
        let sorted: Vec<_> = keyed.into_iter().map(|it| it.1).collect();
        if sorted != self.state().children() {
            self.change_children(|children| *children = sorted);
        }
    }

    /// Its children, from the bottom.
    pub fn children(&self) -> Vec<Node> {
        self.state().children().to_vec()
    }

    /// How many children it has.
    pub fn child_count(&self) -> usize {
        self.state().children().len()
    }

    fn change_children<T>(&self, change: impl FnOnce(&mut Vec<Node>) -> T) -> T {
        self.change_picture(|state| match &mut state.content {
            Content::Container(children) => change(children),
            _ => unreachable!("a node never changes its kind"),
        })
    }
}

impl Default for Container {
    fn default() -> Self {
        Self::new()
    }
}
