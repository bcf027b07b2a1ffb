//! The shape of the code: imports point one way and form no circle, games never import each other,
//! only the upper layers know Bevy and egui, and no panel takes the whole app.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use syn::visit::{self, Visit};

use crate::imports::{Crate, Target};
use crate::sandbox::source;

/// A module may use those of its own line and of the lines above. A file belongs to the longest of
/// these paths that it lies under.
const LAYERS: [&[&str]; 10] = [
    &["model", "params"],
    &["scene", "search"],
    &["agent", "search/views"],
    &["games", "run"],
    &["run/programs"],
    &["catalog"],
    &["lab", "share"],
    &["ecs", "platform"],
    &["ecs/plugin"],
    &["cli", "gui", "bindings", "lib"],
];

/// The folders that hold what two games share.
const SHARED_BY_GAMES: [&str; 2] = ["cave_common", "pacman_common"];

fn mazemind() -> Crate {
    Crate::read(&|file| std::fs::read_to_string(source("src").join(file)).ok())
}

/// A crate of these files, each with its name and its text.
fn crate_of(files: &[(&str, &str)]) -> Crate {
    let texts = BTreeMap::from_iter(files.iter().copied());
    Crate::read(&|file| texts.get(file).map(|text| (*text).to_owned()))
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

fn top_module(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap()
}

fn layer(file: &str) -> usize {
    let path = std::path::Path::new(file).with_extension("");
    let modules = LAYERS.iter().enumerate();
    let modules =
        modules.flat_map(|(layer, modules)| modules.iter().map(move |module| (layer, module)));
    let innermost = modules
        .filter(|(_, module)| path.starts_with(module))
        .max_by_key(|(_, module)| module.len());
    innermost
        .unwrap_or_else(|| panic!("`{file}` has no layer"))
        .0
}

/// The game whose folder holds `file`.
fn game(file: &str) -> Option<&str> {
    let (folder, _) = file.strip_prefix("games/")?.split_once('/')?;
    Some(folder)
}

fn imports_out_of_place(code: &Crate) -> Vec<String> {
    let mut faults = Vec::new();
    for (importer, targets) in code.targets() {
        let holds_systems = game(importer).is_some() && importer.ends_with("/ecs.rs");
        let module = top_module(importer);
        let own_layer = layer(if holds_systems { "ecs" } else { importer });
        for target in targets {
            let (is_allowed, used) = match &target {
                Target::Item { file, .. } => {
                    let games = game(importer).zip(game(file));
                    let is_other_game = games.is_some_and(|(own, other)| {
                        own != other && !SHARED_BY_GAMES.contains(&other)
                    });
                    let is_below = layer(file) <= own_layer;
                    (is_below && !is_other_game, file)
                }
                Target::Outside(name) if name.contains("egui") => {
                    (["gui", "platform"].contains(&module), name)
                }
                Target::Outside(name) if name.starts_with("bevy") => {
                    (module != "cli" && own_layer >= layer("ecs"), name)
                }
                Target::Outside(_) | Target::Module(_) => continue,
            };
            if !is_allowed {
                faults.push(format!("{importer} uses {used}"));
            }
        }
    }
    faults.dedup();
    faults
}

/// Every identifier in a piece of syntax.
#[derive(Default)]
struct Names(BTreeSet<String>);

impl Visit<'_> for Names {
    fn visit_ident(&mut self, ident: &syn::Ident) {
        self.0.insert(ident.to_string());
    }

    fn visit_lifetime(&mut self, _: &syn::Lifetime) {}
}

/// The window's structs and functions, each with the names of the types that it holds or takes.
#[derive(Default)]
struct Window {
    structs: BTreeMap<String, BTreeSet<String>>,
    resources: BTreeSet<String>,
    functions: Vec<(String, BTreeSet<String>)>,
    /// The type of `self` in the `impl` being read.
    receiver: BTreeSet<String>,
}

impl Visit<'_> for Window {
    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        let mut held = Names::default();
        for field in &item.fields {
            held.visit_type(&field.ty);
        }
        let name = item.ident.to_string();
        self.structs.entry(name.clone()).or_default().extend(held.0);
        for list in item
            .attrs
            .iter()
            .flat_map(|attribute| attribute.meta.require_list())
        {
            if list.path.is_ident("derive") && list.tokens.to_string().contains("Resource") {
                self.resources.insert(name.clone());
            }
        }
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        let mut receiver = Names::default();
        receiver.visit_type(&item.self_ty);
        self.receiver = receiver.0;
        visit::visit_item_impl(self, item);
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        let mut taken = Names::default();
        for input in &signature.inputs {
            match input {
                syn::FnArg::Receiver(_) => taken.0.extend(self.receiver.clone()),
                syn::FnArg::Typed(input) => taken.visit_type(&input.ty),
            }
        }
        self.functions.push((signature.ident.to_string(), taken.0));
    }
}

/// The most of the window's resources that one panel may take.
const MOST_RESOURCES: usize = 7;

/// A panel is a function that is given egui's `Ui` or `Context`, or a system that asks for one.
/// It takes too much of the app if its arguments hold, at any depth, Bevy's `World` or `App`, over
/// [`MOST_RESOURCES`] resources, or over half of the window's resources or of its structs.
fn panels_that_take_the_app(code: &Crate) -> Vec<String> {
    let mut window = Window::default();
    for (file, items) in &code.items {
        for item in items.iter().filter(|_| top_module(file) == "gui") {
            window.visit_item(item);
        }
    }
    let held_by = |name: &&String| window.structs.get(*name).into_iter().flatten();
    let mut faults = Vec::new();
    for (function, taken) in &window.functions {
        let is_panel = ["Ui", "Context", "RootUi", "EguiContexts"]
            .into_iter()
            .any(|name| taken.contains(name));
        let reached: BTreeSet<&String> = taken
            .iter()
            .flat_map(|name| pathfinding::prelude::bfs_reach(name, held_by))
            .collect();
        let has_world = reached
            .iter()
            .any(|name| *name == "World" || *name == "App");
        let count = |names: &[&String]| names.iter().filter(|name| reached.contains(*name)).count();
        let is_most = |names: &[&String]| 2 * count(names) > names.len();
        let resources = window.resources.iter().collect_vec();
        let has_too_many = count(&resources) > MOST_RESOURCES
            || is_most(&resources)
            || is_most(&window.structs.keys().collect_vec());
        if is_panel && (has_world || has_too_many) {
            faults.push(format!("`{function}` takes {}", taken.iter().join(", ")));
        }
    }
    faults
}

#[test]
fn imports_point_one_way() {
    assert_none(&imports_out_of_place(&mazemind()));
}

#[test]
fn no_files_import_each_other() {
    assert_none(&mazemind().circles());
}

#[test]
fn no_panel_takes_the_whole_app() {
    assert_none(&panels_that_take_the_app(&mazemind()));
}

#[test]
fn a_circle_is_found_through_re_exports_globs_and_macros() {
    let with_third = |third| {
        crate_of(&[
            ("lib.rs", "mod a; mod folder; pub use a::A;"),
            ("a.rs", "use crate::folder::Renamed; pub struct A(Renamed);"),
            (
                "folder/mod.rs",
                "mod b; mod c; pub use {b::B as Renamed, c::*};",
            ),
            (
                "folder/b.rs",
                "pub struct B; fn f() { vec![super::third()]; }",
            ),
            ("folder/c.rs", third),
        ])
    };
    assert_eq!(
        with_third("pub fn third() -> Option<crate::A> { None }").circles(),
        [
            "a.rs takes B from folder/b.rs, folder/b.rs takes third from folder/c.rs, \
          folder/c.rs takes A from a.rs"
        ]
    );
    let only_in_tests = "pub fn third() {} #[cfg(test)] mod tests { use crate::A; }";
    assert_none(&with_third(only_in_tests).circles());
}

#[test]
fn a_parent_that_uses_its_re_export_imports_it() {
    let with_parent = |parent| {
        crate_of(&[
            ("lib.rs", parent),
            ("child.rs", "use super::LIMIT; pub struct Child;"),
        ])
    };
    let parent = "mod child; pub use child::Child; const LIMIT: u8 = 1;";
    assert_none(&with_parent(parent).circles());
    let user = format!("{parent} fn make() -> Child {{ Child }}");
    assert_eq!(with_parent(&user).circles().len(), 1);
}

#[test]
fn an_import_out_of_place_is_found() {
    let code = crate_of(&[
        ("lib.rs", "mod model; mod ecs; mod games { mod a; mod b; }"),
        ("model.rs", "use crate::ecs::Tick;"),
        ("ecs.rs", "use bevy::prelude::*; pub struct Tick(egui::Id);"),
        (
            "games/a/mod.rs",
            "mod ecs; use bevy::prelude::*; use super::b::B;",
        ),
        (
            "games/a/ecs.rs",
            "use bevy::prelude::*; use crate::ecs::Tick;",
        ),
        ("games/b/mod.rs", "pub struct B;"),
    ]);
    assert_eq!(
        imports_out_of_place(&code),
        [
            "ecs.rs uses egui",
            "games/a/mod.rs uses games/b/mod.rs",
            "games/a/mod.rs uses bevy",
            "model.rs uses ecs.rs",
        ]
    );
}

#[test]
fn a_panel_that_takes_the_whole_app_is_found() {
    let window = "
        #[derive(Resource)] struct Camera;
        #[derive(Resource)] struct Playback;
        #[derive(Resource)] struct Notices;
        struct Everything<'a> { camera: &'a Camera, playback: ResMut<'a, Playback> }
        impl Everything<'_> { fn show(&mut self, ui: &mut Ui) {} }
        fn zoom(camera: &Camera, ui: &mut egui::Ui) {}
        fn menu(world: &mut World, ui: &mut Ui) {}
        fn plugin(app: &mut App) {}";
    let faults = |window: &str| {
        panels_that_take_the_app(&crate_of(&[("lib.rs", "mod gui;"), ("gui.rs", window)]))
    };
    assert_eq!(
        faults(window),
        ["`show` takes Everything, Ui", "`menu` takes Ui, World"]
    );

    let nested = "
        struct Camera;
        struct Editor(Camera);
        struct Everything(Option<Editor>);
        fn zoom(camera: &Camera, ui: &mut Ui) {}
        fn menu(app: &mut Everything, ui: &mut Ui) {}";
    assert_eq!(faults(nested), ["`menu` takes Everything, Ui"]);

    // Eight resources are too many even in a window that has far more.
    let resources = ('A'..='T').map(|name| format!("#[derive(Resource)] struct {name};"));
    let large = String::from_iter(resources)
        + "#[derive(Resource)] struct RootUi;
        struct Seven<'a>(&'a A, ResMut<'a, B>, Option<C>, D, E, F, G);
        fn show(root: ResMut<RootUi>, seven: Seven) {}
        fn zoom(seven: &Seven, ui: &mut egui::Ui) {}";
    assert_eq!(faults(&large), ["`show` takes ResMut, RootUi, Seven"]);
}
