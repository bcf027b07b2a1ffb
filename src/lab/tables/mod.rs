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
        self.marked(tables)
    }

    /// Those tables, and the ones that there is room for only in a report or the window.
    pub fn all_tables(&self) -> Vec<Table> {
        let mut further = Vec::new();
        if !self.columns.is_timed {
            further.extend(thinking(self));
        }
        further.extend(grids::measures(self));
        [self.tables(), self.marked(further)].concat()
    }

    /// If games are missing, every line says so. A note would not reach a table's CSV or LaTeX, nor
    /// a line that is copied out.
    fn marked(&self, mut tables: Vec<Table>) -> Vec<Table> {
        if let Some(gap) = &self.gap {
            for table in &mut tables {
                table.add_column("incomplete", std::iter::repeat(gap.brief()));
            }
        }
        tables
    }
}
