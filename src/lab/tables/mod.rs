//! The tables that a tally gives.

mod comparisons;
mod findings;
mod grids;
mod records;

pub use self::findings::findings;
pub use self::records::losses;
use self::records::thinking;
use super::{Table, Tally};

impl Tally {
    /// The summary first, and then whichever other tables say something. They are the same for the
    /// same games, unless the rows were asked to hold their times.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = vec![records::summary(self)];
        tables.extend(records::ranking(self));
        tables.extend(comparisons::tables(self));
        tables.extend(records::head_to_head(self));
        tables.extend(records::ratings(self));
        tables.extend(grids::win_rates(self));
        tables.extend(records::losses_by_side(self));
        if self.columns.is_timed {
            tables.extend(thinking(self));
        }
        tables
    }

    /// Those tables, and the ones that there is room for only in a report or the window.
    pub fn all_tables(&self) -> Vec<Table> {
        let mut tables = self.tables();
        if !self.columns.is_timed {
            tables.extend(thinking(self));
        }
        tables.extend(grids::measures(self));
        tables
    }
}
