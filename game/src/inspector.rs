//! Registers inspector editors for our own types.
//!
//! The engine's helpers panic on a type that is already registered. These leave it as it is, so
//! registering twice is harmless and a host game keeps its own editors.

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
        self.add(InspectablePropertyEditorDefinition::<T>::new())
            .inheritable::<T>()
    }

    /// An enum, shown as a drop-down list with the chosen variant's fields below it.
    pub(crate) fn choice<T>(&self) -> &Self
    where
        T: InspectableEnum + FieldValue + VariantNames + AsRef<str> + FromStr<Err = ParseError>,
    {
        self.add(EnumPropertyEditorDefinition::<T>::new())
            .inheritable::<T>()
    }

    /// A `Vec<T>`. `T` needs an editor of its own.
    pub(crate) fn list<T: CollectionItem + FieldValue>(&self) -> &Self {
        self.add(VecCollectionPropertyEditorDefinition::<T>::new())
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
