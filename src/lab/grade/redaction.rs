//! Taking out of feedback what is not the student's: the marker's paths, and an opponent's words.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::class::Class;
use crate::run::{Failure, Player, Run, Tick};

pub const ANOTHER_ENTRY: &str = "another submission";
/// Stands for a folder of the marker's.
const FOLDER: &str = "...";
/// These are the same on every machine, and say nothing of the marker.
const COMMON: [&str; 4] = ["/usr", "/bin", "/lib", "/etc"];
/// Java begins its log with this variable, which may hold a password of the marker's.
const JAVA_OPTIONS: &str = "Picked up JAVA_TOOL_OPTIONS";

pub struct Redaction {
    /// The longest comes first, so that a folder is replaced before one that holds it.
    folders: Vec<String>,
}

impl Redaction {
    pub fn of(class: &Class) -> Self {
        let agents = class.players.iter().map(|player| &player.name);
        let words = agents.flat_map(|name| name.split([' ', ':', '\'', '"']));
        let named = words.chain(class.command.names()).map(Path::new);
        let installed = class.isolation.installed_folders();
        let paths = named.chain(installed.iter().map(AsRef::as_ref));
        let folders = paths
            .filter_map(Path::parent)
            .chain(class.private.folders());
        let is_telling = |folder: &&Path| {
            let is_common = COMMON.iter().any(|common| folder.starts_with(common));
            folder.is_absolute() && folder.parent().is_some() && !is_common
        };
        let folders = folders
            .filter(is_telling)
            .map(|folder| folder.display().to_string())
            .unique()
            .sorted_by_key(|folder| Reverse(folder.len()))
            .collect();
        Self { folders }
    }

    pub fn text(&self, text: &str) -> String {
        let lines = text.split_inclusive('\n');
        let text = String::from_iter(lines.filter(|line| !line.starts_with(JAVA_OPTIONS)));
        self.folders
            .iter()
            .fold(text, |text, folder| text.replace(folder, FOLDER))
    }

    /// `run` for the author of the entry in `seat`. Of its opponent only the moves are left, and
    /// the name if that is one of the study's own agents.
    pub fn run(&self, run: &Run, seat: usize, is_against_entry: bool) -> Run {
        let mut setup = (**run.setup()).clone();
        setup.level.name = self.text(&setup.level.name);
        let player = |(its_seat, player): (usize, &Player)| {
            if its_seat != seat && is_against_entry {
                Player::absent(ANOTHER_ENTRY, &BTreeMap::new())
            } else {
                Player::absent(&self.text(&player.name), &player.settings.to_text())
            }
        };
        let players = run.players_at(0).iter().enumerate().map(player).collect();
        let mut copy = Run::new(setup, players);
        let mut states_so_far = 0_u64;
        for (index, tick) in run.ticks().iter().enumerate() {
            let mut kept = Tick {
                states_so_far,
                estimate: None,
                event: None,
                remarks: None,
                ..*tick
            };
            if copy.latest().player() == seat {
                states_so_far += tick.states_so_far - run.states_before(index);
                kept = Tick {
                    states_so_far,
                    ..tick.clone()
                };
                if let Some(remarks) = kept.remarks.as_mut().map(Arc::make_mut) {
                    remarks.note = self.text(&remarks.note);
                }
            }
            copy.append_noting(kept, |_| {});
        }
        if let Some(failure) = run.failure() {
            copy.fail(Failure {
                verdict: failure.verdict,
                detail: self.text(&failure.detail),
                log: self.text(&failure.log),
            });
        }
        copy
    }
}
