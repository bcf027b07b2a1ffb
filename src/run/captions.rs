//! Who plays, in people's words: "Minimin · Depth 8", and not `minimin depth=8`.

use itertools::Itertools;

use super::{Player, Run};
use crate::model::text::in_words;
use crate::params::{Param, Value};

/// What stands between a player's title and each of its settings.
const SEPARATOR: &str = " · ";

/// A player's `caption` without its title, if it names any setting.
pub fn without_title(caption: &str) -> Option<&str> {
    Some(caption.split_once(SEPARATOR)?.1)
}

impl Run {
    /// Who plays at `tick`, with their settings.
    pub(crate) fn caption(&self, tick: usize) -> String {
        match &self.players_at(tick)[..] {
            [first, second] if first == second => format!("{}, on both sides", first.caption()),
            players => players.iter().map(Player::caption).join("  against  "),
        }
    }

    /// The same with only the settings in which they differ from the players of the other `runs`.
    pub(crate) fn caption_among(&self, runs: &[&Self], tick: usize) -> String {
        let is_same_game = |run: &&&Self| run.setup().game.name == self.setup().game.name;
        let mut captions = Vec::new();
        for (seat, player) in self.players_at(tick).iter().enumerate() {
            let rivals = runs.iter().filter(is_same_game);
            let rivals = rivals.map(|run| run.player_at(seat, tick));
            let rivals = rivals.filter(|rival| *rival != player).collect_vec();
            if !rivals.is_empty() {
                captions.push(player.caption_against(&rivals));
            }
        }
        if captions.is_empty() {
            self.caption(tick)
        } else {
            captions.join("  against  ")
        }
    }
}

impl Player {
    /// Its name for people. A program's command stays as it was typed.
    pub(crate) fn title(&self) -> String {
        let is_in_identifier = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
        if self.name.chars().all(is_in_identifier) {
            in_words(&self.name)
        } else {
            self.name.clone()
        }
    }

    /// The name with the main settings, and any other that differs from its default.
    pub(crate) fn caption(&self) -> String {
        self.titled_with(|param, value| self.is_main(param) || !param.is_default(value))
    }

    /// Whether `param` is one of the first few, not counting switches that are off.
    fn is_main(&self, param: &Param) -> bool {
        const ALWAYS_NAMED: usize = 2;
        let usual = self.settings.entries().iter().filter(|(param, value)| {
            !param.advanced && !param.is_weight() && *value != Value::Switch(false)
        });
        usual
            .take(ALWAYS_NAMED)
            .any(|(main, _)| main.name == param.name)
    }

    /// The name, with the settings in which it differs from `rivals` of the same name.
    fn caption_against(&self, rivals: &[&Self]) -> String {
        self.titled_with(|param, value| {
            let mut namesakes = rivals.iter().filter(|rival| rival.name == self.name);
            let is_usually_off = *value == Value::Switch(false) && param.is_default(value);
            !is_usually_off
                && namesakes.any(|rival| {
                    let theirs = rival.settings.get(&param.name).map(Value::to_string);
                    let is_overridden = !rival.settings.has_effect(param);
                    theirs != Some(value.to_string()) || (is_overridden && self.is_main(param))
                })
        })
    }

    fn titled_with(&self, is_named: impl Fn(&Param, &Value) -> bool) -> String {
        let entries = self.settings.entries().iter();
        let named = entries
            .filter(|(param, value)| self.settings.has_effect(param) && is_named(param, value));
        let phrases = named.map(|(param, value)| param.phrase(value));
        [self.title()].into_iter().chain(phrases).join(SEPARATOR)
    }
}

#[cfg(test)]
mod tests {
    use crate::Catalog;
    use crate::run::testing::start;

    #[test]
    fn a_caption_has_labels_and_leaves_out_what_has_no_effect() {
        let cave = Catalog::new().game("cave").unwrap();
        let astar = |settings| start(&cave, "rockfall", "astar", settings, 0);
        let (usual, plain) = (astar(&[]), astar(&[("plain", "true")]));
        assert_eq!(usual.caption(0), "A* · Heuristic: distance · Rock-safe");
        assert_eq!(plain.caption(0), "A* · Plain A* · Heuristic: distance");
        let careless = astar(&[("check_simulation", "false"), ("turn_cost", "3")]);
        let both = [&usual, &careless];
        let expected = "A* · Turn cost 3 · Check by simulation: off";
        assert_eq!(careless.caption_among(&both, 0), expected);
        assert_eq!(plain.caption_among(&[&usual, &plain], 0), "A* · Plain A*");
        assert_eq!(usual.caption_among(&[&usual, &plain], 0), "A* · Rock-safe");
    }
}
