//! Registers inspector editors for our own types.
//!
//! The engine's helpers panic on a type that is already registered. These leave it as it is, so
//! registering twice is harmless and a host game keeps its own editors.

mod compact;

use compact::{Compact, RowLayout};
use fyrox::{
    core::reflect::{FieldValue, Reflect},
    gui::inspector::editors::{
        collection::{CollectionItem, VecCollectionPropertyEditorDefinition},
        enumeration::{EnumPropertyEditorDefinition, InspectableEnum},
        inherit::InheritablePropertyEditorDefinition,
        inspectable::InspectablePropertyEditorDefinition,
        PropertyEditorDefinition, PropertyEditorDefinitionContainer,
    },
};
use std::str::FromStr;
use strum::{ParseError, VariantNames};

/// Each method covers the type itself and an `InheritableVariable` of it.
pub(crate) struct Editors<'a>(pub &'a PropertyEditorDefinitionContainer);

impl Editors<'_> {
    /// A struct, shown as a group of fields.
    pub(crate) fn group<T: Reflect + FieldValue>(&self) -> &Self {
        let editor = InspectablePropertyEditorDefinition::<T>::new();
        self.add(Compact::new(RowLayout::Group, editor))
            .inheritable::<T>()
    }

    /// A struct in a list, shown as its number and its first field, with the others folded.
    pub(crate) fn one_line<T: Reflect + FieldValue>(&self) -> &Self {
        let editor = InspectablePropertyEditorDefinition::<T>::new();
        self.add(Compact::new(RowLayout::OneLine, editor))
            .inheritable::<T>()
    }

    /// An enum, shown as a drop-down list with the chosen variant's fields below it.
    pub(crate) fn choice<T>(&self) -> &Self
    where
        T: InspectableEnum + FieldValue + VariantNames + AsRef<str> + FromStr<Err = ParseError>,
    {
        let editor = EnumPropertyEditorDefinition::<T>::new();
        self.add(Compact::new(RowLayout::Choice, editor))
            .inheritable::<T>()
    }

    /// A `Vec<T>`. `T` needs an editor of its own.
    pub(crate) fn list<T: CollectionItem + FieldValue>(&self) -> &Self {
        let editor = VecCollectionPropertyEditorDefinition::<T>::new();
        self.add(Compact::new(RowLayout::List, editor))
            .inheritable::<Vec<T>>()
    }

    /// An `InheritableVariable<T>`, for a `T` that has an editor.
    pub(crate) fn inheritable<T: Reflect + FieldValue>(&self) -> &Self {
        self.add(InheritablePropertyEditorDefinition::<T>::new())
    }

    fn add(&self, editor: impl PropertyEditorDefinition + 'static) -> &Self {
        let known = self.0.definitions().contains_key(&editor.value_type_id());
        if !known {
            self.0.insert(editor);
        }
        self
    }
}
