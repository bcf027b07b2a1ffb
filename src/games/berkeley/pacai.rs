//! The `.board` files of pacai, UC Santa Cruz's version of the projects: a JSON header, a line of
//! dashes, and a layout in which `0` is Pac-Man.

use serde_json::Value as Json;

use crate::model::text::excerpt;
use crate::model::text::table::offset_in;
use crate::model::{Cell, Error};

/// `text` with blank lines in place of its header, and the cell that the header names as a
/// search's target.
pub(super) fn without_header(text: &str) -> Result<(String, Option<Cell>), Error> {
    let is_dashes =
        |line: &&str| line.trim().len() >= 3 && line.trim().chars().all(|letter| letter == '-');
    let Some(dashes) = text.lines().find(is_dashes) else {
        return Ok((text.to_owned(), None));
    };
    let (header, rest) = text.split_at(offset_in(text, dashes));
    let options = if header.trim().is_empty() {
        Json::Null
    } else {
        serde_json::from_str(header).map_err(|error| {
            let message = "the header above the dashes is not valid JSON; mend it or remove both";
            Error::new(message).at(error.line().max(1), error.column().max(1))
        })?
    };
    if let Some(class) = options["class"].as_str()
        && class.contains("gridworld")
    {
        let class = excerpt(class);
        let message = format!("this is a board of `{class}`, which is no Pac-Man game");
        return Err(Error::new(message).at(1, 1));
    }
    let coordinate = |name: &str| i32::try_from(options["search_target"][name].as_i64()?).ok();
    let target = coordinate("col").zip(coordinate("row"));
    let layout = "\n".repeat(header.lines().count()) + &rest[dashes.len()..];
    Ok((layout, target.map(|(x, y)| Cell::new(x, y))))
}
