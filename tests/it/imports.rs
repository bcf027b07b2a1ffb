//! Which source files import which, read from the syntax of a crate.
//!
//! A name is followed through re-exports to the file that defines it. `mod x;` and `pub use` are
//! not imports, and items under `#[cfg(test)]` are passed over. Method calls need type inference,
//! so they are not seen.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

/// The segments of a path, such as `["crate", "model", "Game"]`.
type Path = Vec<String>;

/// What a path names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Module(Path),
    /// An item, with the file that defines it.
    Item {
        file: String,
        name: String,
    },
    /// Another crate, or a local variable.
    Outside(String),
}

/// The names that one module defines and uses.
#[derive(Default)]
struct Module {
    file: String,
    items: BTreeSet<String>,
    /// The path behind each name that a `use` brings in.
    aliases: BTreeMap<String, Path>,
    globs: Vec<Path>,
    mentions: BTreeSet<Path>,
}

/// A crate's modules, each under its path from `crate`.
#[derive(Default)]
pub struct Crate {
    modules: BTreeMap<Path, Module>,
    /// The items of each file, with those of its inline modules.
    pub items: BTreeMap<String, Vec<syn::Item>>,
}

impl Crate {
    /// Reads `lib.rs` and all the modules under it. `read` takes a path such as `model/mod.rs`.
    pub fn read(read: &dyn Fn(&str) -> Option<String>) -> Self {
        let mut parsed = Self::default();
        let root = syn::parse_file(&read("lib.rs").unwrap()).unwrap();
        parsed.add_module(vec!["crate".to_owned()], "lib.rs", &root.items, read);
        parsed
    }

    fn add_module(
        &mut self,
        path: Path,
        file: &str,
        items: &[syn::Item],
        read: &dyn Fn(&str) -> Option<String>,
    ) {
        let mut module = Module {
            file: file.to_owned(),
            ..Module::default()
        };
        for item in items.iter().filter(|item| !is_for_tests(item)) {
            let syn::Item::Mod(child) = item else {
                module.items.extend(defined_name(item));
                module.visit_item(item);
                let items_of_file = self.items.entry(file.to_owned()).or_default();
                items_of_file.push(item.clone());
                continue;
            };
            let child_path = extended(&path, &child.ident);
            if let Some((_, items)) = &child.content {
                self.add_module(child_path, file, items, read);
                continue;
            }
            let stem = child_path[1..].join("/");
            let (child_file, text) = [format!("{stem}.rs"), format!("{stem}/mod.rs")]
                .into_iter()
                .find_map(|file| Some((file.clone(), read(&file)?)))
                .unwrap_or_else(|| panic!("the module {stem} has no file"));
            let syntax = syn::parse_file(&text).unwrap();
            self.add_module(child_path, &child_file, &syntax.items, read);
        }
        self.modules.insert(path, module);
    }

    /// For each file, all that it names.
    pub fn targets(&self) -> BTreeMap<&str, BTreeSet<Target>> {
        let mut targets: BTreeMap<&str, BTreeSet<Target>> = BTreeMap::new();
        for (path, module) in &self.modules {
            let of_file = targets.entry(&module.file).or_default();
            for mention in &module.mentions {
                match self.resolve(path, mention, &mut Vec::new()) {
                    Target::Outside(_) if mention.len() == 1 => {}
                    target => of_file.extend([target]),
                }
            }
        }
        targets
    }

    /// For each file, the other files that it imports, each with one name that it takes from there.
    pub fn imports(&self) -> BTreeMap<String, BTreeMap<String, String>> {
        let mut imports = BTreeMap::new();
        for (importer, targets) in self.targets() {
            let mut imported = BTreeMap::new();
            for target in targets {
                if let Target::Item { file, name } = target
                    && file != importer
                {
                    imported.entry(file).or_insert(name);
                }
            }
            imports.insert(importer.to_owned(), imported);
        }
        imports
    }

    /// The shortest circle of imports through each file that is on one.
    pub fn circles(&self) -> Vec<String> {
        let imports = self.imports();
        let describe = |circle: Vec<&String>| {
            let steps = circle.into_iter().tuple_windows();
            steps
                .map(|(from, to)| format!("{from} takes {} from {to}", imports[from][to]))
                .join(", ")
        };
        imports
            .keys()
            .filter_map(|file| pathfinding::prelude::bfs_loop(&file, |file| imports[*file].keys()))
            .unique_by(|circle| BTreeSet::from_iter(circle.clone()))
            .map(describe)
            .collect()
    }

    /// What `path` names in `module`. `open` holds the look-ups under way, so that none repeats.
    fn resolve(&self, module: &Path, path: &[String], open: &mut Vec<(Path, String)>) -> Target {
        let mut here = module.clone();
        for (index, segment) in path.iter().enumerate() {
            let child = extended(&here, segment);
            let is_last = index + 1 == path.len();
            let target = match segment.as_str() {
                "crate" => Target::Module(vec![segment.clone()]),
                "self" => Target::Module(here),
                "super" => Target::Module(here[..here.len() - 1].to_vec()),
                // A function may share its name with a module.
                _ if !is_last && self.modules.contains_key(&child) => Target::Module(child),
                _ => self.look_up(&here, segment, open),
            };
            match target {
                Target::Module(next) => here = next,
                other => return other,
            }
        }
        Target::Module(here)
    }

    fn look_up(&self, path: &Path, name: &str, open: &mut Vec<(Path, String)>) -> Target {
        let module = &self.modules[path];
        let mut target = Target::Outside(name.to_owned());
        let look_up = (path.clone(), name.to_owned());
        if open.contains(&look_up) {
            return target;
        }
        open.push(look_up);
        if module.items.contains(name) {
            target = Target::Item {
                file: module.file.clone(),
                name: name.to_owned(),
            };
        } else if let Some(alias) = module.aliases.get(name) {
            target = self.resolve(path, alias, open);
        } else if self.modules.contains_key(&extended(path, name)) {
            target = Target::Module(extended(path, name));
        } else {
            for glob in &module.globs {
                if matches!(target, Target::Outside(_))
                    && let Target::Module(source) = self.resolve(path, glob, open)
                {
                    target = self.look_up(&source, name, open);
                }
            }
        }
        open.pop();
        target
    }
}

impl Module {
    fn add_use(&mut self, prefix: &Path, tree: &syn::UseTree, is_import: bool) {
        let (ident, name) = match tree {
            syn::UseTree::Name(used) => (&used.ident, &used.ident),
            syn::UseTree::Rename(used) => (&used.ident, &used.rename),
            syn::UseTree::Path(step) => {
                return self.add_use(&extended(prefix, &step.ident), &step.tree, is_import);
            }
            syn::UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(prefix, tree, is_import);
                }
                return;
            }
            syn::UseTree::Glob(_) => {
                self.globs.push(prefix.clone());
                if is_import {
                    self.mentions.insert(extended(prefix, "self"));
                }
                return;
            }
        };
        let path = extended(prefix, ident);
        let name = match prefix.last() {
            Some(module) if name == "self" => module.clone(),
            _ => name.to_string(),
        };
        self.aliases.insert(name, path.clone());
        if is_import {
            self.mentions.insert(path);
        }
    }

    /// A macro's arguments have no fixed syntax, so any names joined by `::` count as a path.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut path = Path::new();
        let mut colons = 0;
        for token in tokens {
            if matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':') {
                colons += 1;
                continue;
            }
            if colons != 2 {
                self.mentions.insert(std::mem::take(&mut path));
            }
            colons = 0;
            match token {
                TokenTree::Ident(ident) => path.push(ident.to_string()),
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
        self.mentions.insert(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let is_import = matches!(item.vis, syn::Visibility::Inherited);
        self.add_use(&Path::new(), &item.tree, is_import);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|it| it.ident.to_string());
        self.mentions.insert(segments.collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_tokens(call.tokens.clone());
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_attribute(&mut self, _: &syn::Attribute) {}
}

fn extended(path: &[String], segment: &(impl ToString + ?Sized)) -> Path {
    [path, &[segment.to_string()]].concat()
}

fn defined_name(item: &syn::Item) -> Option<String> {
    let ident = match item {
        syn::Item::Const(item) => &item.ident,
        syn::Item::Enum(item) => &item.ident,
        syn::Item::Fn(item) => &item.sig.ident,
        syn::Item::Macro(item) => item.ident.as_ref()?,
        syn::Item::Static(item) => &item.ident,
        syn::Item::Struct(item) => &item.ident,
        syn::Item::Trait(item) => &item.ident,
        syn::Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(ident.to_string())
}

fn is_for_tests(item: &syn::Item) -> bool {
    let attributes = match item {
        syn::Item::Fn(item) => &item.attrs,
        syn::Item::Impl(item) => &item.attrs,
        syn::Item::Mod(item) => &item.attrs,
        syn::Item::Use(item) => &item.attrs,
        _ => return false,
    };
    attributes.iter().any(|attribute| match &attribute.meta {
        syn::Meta::List(list) if list.path.is_ident("cfg") => {
            let condition = list.tokens.to_string().replace(' ', "");
            condition == "test" || condition.starts_with("all(test,")
        }
        _ => false,
    })
}
