//! The level that a drawing began from, in a game whose maps hold more than the cells.

use crate::model::Level;
use crate::run::Setup;
use crate::scene::Blueprint;

pub struct Source {
    setup: Setup,
    /// With the properties as the user has set them. The rest is as it was loaded.
    pub blueprint: Blueprint,
}

impl Source {
    pub fn of(setup: Setup) -> Option<Self> {
        let blueprint = setup
            .start
            .controls()
            .blueprint(&setup.level.map, &setup.rules)?;
        Some(Self { setup, blueprint })
    }

    /// The level with these `rows`, and with the name and description of `about`.
    pub fn changed(&self, about: &Level, rows: Vec<Vec<char>>) -> Level {
        self.build(&self.setup.level.map, about, rows)
    }

    /// The same, as a new level that keeps only the properties which the editor shows.
    pub fn fresh(&self, about: &Level, rows: Vec<Vec<char>>) -> Level {
        self.build("", about, rows)
    }

    fn build(&self, map: &str, about: &Level, rows: Vec<Vec<char>>) -> Level {
        let blueprint = Blueprint {
            name: about.name.clone(),
            description: about.description.clone(),
            rows,
            properties: self.blueprint.properties.clone(),
            note: String::new(),
        };
        let built = self
            .setup
            .start
            .controls()
            .build(map, &self.setup.rules, &blueprint);
        let Level { map, rules, .. } = built.unwrap_or_default();
        Level {
            map,
            rules,
            ..about.clone()
        }
    }
}
