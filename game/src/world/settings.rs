//! Notices a change of settings. The inspector and a game write fields directly, and tell nobody.

use std::{any::Any, fmt::Debug};

/// Ticks between reviews of what settings name: a tag, a clip or a mesh changes with no sign.
const TICKS_BETWEEN_REVIEWS: u8 = 15;

/// A script's field, or a group of them.
pub(crate) trait Setting: Any + Debug + Send {
    fn copy(&self) -> Box<dyn Setting>;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + Clone + Debug + PartialEq + Send> Setting for T {
    fn copy(&self) -> Box<dyn Setting> {
        Box::new(self.clone())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        // A value with a NaN in it is not even equal to itself, but it prints the same.
        let has_nan = |value: &T| !T::eq(value, value);
        let prints_the_same = |other: &T| format!("{self:?}") == format!("{other:?}");
        let is_equal = |other: &T| self == other || (has_nan(self) && prints_the_same(other));
        other.downcast_ref().is_some_and(is_equal)
    }
}

/// Keeps a copy of some settings, to compare them with. Give it the same list in every call.
#[derive(Debug, Default)]
pub(crate) struct SettingsWatcher {
    copies: Vec<Box<dyn Setting>>,
    ticks_to_review: u8,
}

impl SettingsWatcher {
    /// Whether any has changed since the last call. The first call says so too.
    pub(crate) fn has_changed(&mut self, settings: &[&dyn Setting]) -> bool {
        let mut pairs = settings.iter().zip(&self.copies);
        let is_same = settings.len() == self.copies.len()
            && pairs.all(|(setting, copy)| Setting::equals(*setting, &**copy as &dyn Any));
        if !is_same {
            self.copies = settings.iter().map(|it| Setting::copy(*it)).collect();
        }
        !is_same
    }

    /// For settings whose meaning depends on the scene. Call it once a tick: it is true after a
    /// change, and from time to time without one.
    pub(crate) fn needs_review(&mut self, settings: &[&dyn Setting]) -> bool {
        let is_due = self.has_changed(settings) || self.ticks_to_review == 0;
        if is_due {
            self.ticks_to_review = TICKS_BETWEEN_REVIEWS;
        }
        self.ticks_to_review -= 1;
        is_due
    }

    /// Has the next [`Self::needs_review`] say yes.
    pub(crate) fn review_soon(&mut self) {
        self.ticks_to_review = 0;
    }
}

impl Clone for SettingsWatcher {
    /// A copied script looks at its settings afresh.
    fn clone(&self) -> Self {
        Self::default()
    }
}
