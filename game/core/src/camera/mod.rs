//! Where a follow camera goes.
