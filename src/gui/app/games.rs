//! The games and agents on offer.

use bevy::prelude::*;

use crate::Catalog;

#[derive(Resource, Deref)]
pub struct Games(pub Catalog);
