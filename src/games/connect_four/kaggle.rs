//! Observations of Kaggle's ConnectX, as JSON or Python prints them: `{"board": […], "mark": 1}`.

use super::picture::{self, Picture};
use crate::model::Error;
use crate::model::text::table::{QUOTES, fields, offset_in};

/// Each object of `text` that has the key `board`.
pub(super) fn pictures(text: &str) -> Result<Vec<Picture<'_>>, Error> {
    let error =
        |part: &str, message: String| Error::new(message).at_offset(text, offset_in(text, part));
    let mut pictures = Vec::new();
    for object in text.split(['{', '}']).skip(1) {
        let word = |key| Some(fields(after_key(object, key)?).next()?.trim_matches(QUOTES));
        let Some(board) = after_key(object, "board") else {
            continue;
        };
        // The list ends before the next key.
        let list = board.split(':').next().unwrap_or_default();
        let list = &list[..list.rfind(']').unwrap_or(0)];
        let rows = picture::rows(&list.replace(['\n', '\r'], " ")).unwrap_or_default();
        let Ok(rows) = <[_; picture::HEIGHT]>::try_from(rows) else {
            let message = "`board` must list 6 rows of 7 cells, top row first";
            return Err(error(board, message.to_owned()));
        };
        pictures.push(Picture {
            rows: rows.map(|row| (offset_in(text, board), row)),
            turn: ["mark", "player", "turn", "to_move", "current_player"]
                .into_iter()
                .find_map(word),
        });
    }
    for (key, own) in [("rows", "6"), ("columns", "7"), ("inarow", "4")] {
        let value = after_key(text, key).and_then(|rest| rest.split([',', '}']).next());
        if let Some(other) = value.filter(|value| value.trim() != own) {
            return Err(error(
                other,
                format!("Connect Four has `{key}` {own}, and no other"),
            ));
        }
    }
    Ok(pictures)
}

/// What follows `"key":` in `object`.
fn after_key<'a>(object: &'a str, key: &str) -> Option<&'a str> {
    QUOTES.into_iter().find_map(|quote| {
        let (_, rest) = object.split_once(&format!("{quote}{key}{quote}"))?;
        rest.trim_start().strip_prefix(':')
    })
}
