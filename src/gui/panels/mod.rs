//! The menu, and the panels of the Watch view.

mod boards;
mod diagram;
mod explanation;
mod hotspots;
mod legend;
mod menu;
mod players;
mod plot;
mod poking;
mod search;
mod settings;
mod setup;
mod status;
mod stepping;
mod timeline;
mod transport;
mod why;

use bevy::prelude::App;

pub use self::boards::show as show_boards;
pub use self::explanation::show as show_explanation;
pub use self::legend::show as show_legend;
pub use self::menu::show as show_menu;
pub use self::settings::show as show_settings;
pub use self::transport::show as show_transport;

pub fn plugin(app: &mut App) {
    app.init_resource::<legend::Legend>()
        .init_resource::<hotspots::Hotspots>()
        .init_resource::<poking::Poking>()
        .init_resource::<search::SearchPanel>();
}
