//! A level as the editor holds it, for a game whose maps are more than a grid.

use crate::params::Settings;

/// What the editor can change of a level. See [`Editing::Blueprint`](super::Editing::Blueprint).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blueprint {
    /// The name that the map gives the level, or nothing.
    pub name: String,
    /// Likewise its description.
    pub description: String,
    /// The cells, in the brushes' letters. The rows are equally long.
    pub rows: Vec<Vec<char>>,
    /// The properties to offer. Their defaults are the level's own values.
    pub properties: Settings,
    /// What the user should know before saving, such as what is left out.
    pub note: String,
}
