//! Imports point one way, games never import each other, and only the window knows Bevy and egui.

use std::path::{Path, PathBuf};

use crate::sandbox::source;

/// A module may use those of its own line and of the lines above.
const LAYERS: [&[&str]; 8] = [
    &["model", "params"],
    &["scene", "search"],
    &["agent"],
    &["games", "run"],
    &["external"],
    &["catalog", "Catalog"],
    &["lab", "export"],
    &["cli", "gui", "lib", "main"],
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// The name that follows each `prefix` in `code`.
fn names_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix).skip(1).filter_map(|rest| {
        rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .next()
    })
}

#[test]
fn imports_point_one_way() {
    let layer = |name: &str| {
        LAYERS
            .iter()
            .position(|layer| layer.contains(&name))
            .unwrap_or_else(|| panic!("`{name}` has no layer"))
    };
    for file in files(&source("src"))
        .iter()
        .filter(|file| !file.ends_with("tests.rs"))
    {
        let path = file.strip_prefix(source("src")).unwrap().with_extension("");
        let parts: Vec<&str> = path.iter().map(|part| part.to_str().unwrap()).collect();
        let text = std::fs::read_to_string(file).unwrap();
        let lines = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .lines();
        let code: String = lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .flat_map(|line| [line, "\n"])
            .collect();
        for used in names_after(&code, "crate::") {
            assert!(
                layer(used) <= layer(parts[0]),
                "{} uses {used}",
                file.display()
            );
        }
        for game in names_after(&code, "games::").filter(|_| parts[0] == "games") {
            assert_eq!(game, parts[1], "{} uses another game", file.display());
        }
        let knows_bevy = parts[0] == "gui" && !["panels", "session"].contains(&parts[1]);
        assert!(
            knows_bevy || !code.contains("bevy"),
            "{} uses Bevy",
            file.display()
        );
        assert!(
            (parts[0] == "gui" && parts[1] != "session") || !code.contains("egui::"),
            "{} uses egui",
            file.display()
        );
    }
}
