//! The catalog of games and agents, as a resource.

use bevy::prelude::*;

use crate::Catalog;

#[derive(Resource, Deref)]
pub struct Games(pub Catalog);
