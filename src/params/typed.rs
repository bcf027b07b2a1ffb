//! Parameters declared once, as the fields of a struct.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::formula::{Formula, Language};
use super::{Param, Settings};

/// Declares a struct whose fields are parameters. It gets the function `params`, which describes
/// them, and `read`, which takes their values from [`Settings`].
///
/// A field's name is its key in `--set` and in files, and its doc comment is its help. After the
/// default come its [`Domain`], its label, and any of [`Param`]'s flags, such as `advanced`.
///
/// ```
/// use mazemind::params::{Settings, parameters};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Ties {
///     First,
///     Random,
/// }
///
/// parameters! {
///     struct Options {
///         group "Search":
///         /// How many ticks it looks ahead.
///         depth: u32 = 4, in 1..=20 => "Depth";
///         /// Which of two equal moves is played.
///         ties: Ties = Ties::First, in [("first", Ties::First), ("random", Ties::Random)] => "Ties";
///         /// Skips the moves that cannot matter.
///         pruning: bool = true => "Pruning", advanced;
///     }
/// }
///
/// let settings = Settings::new(Options::params()).with([("ties", "random")])?;
/// let options = Options::read(&settings);
/// assert_eq!((options.depth, options.ties, options.pruning), (4, Ties::Random, true));
/// # Ok::<(), mazemind::model::Error>(())
/// ```
///
/// Three more forms are optional:
/// - `budget 1_000_000;` after the struct adds [`Param::budget`] with that default.
/// - `struct Options<'a>` lets fields borrow from the settings: `&'a str` and `&'a Formula`.
/// - `struct Options(is_alone: bool)` gives both functions arguments, which defaults may use. A
///   field with `, if is_alone` before its label is offered only then, and otherwise has its default.
#[doc(hidden)]
#[macro_export]
macro_rules! __parameters {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident $(<$lifetime:lifetime>)?
        $(($($argument:ident: $argument_type:ty),*))? {
            $(
                group $group:literal:
                $(
                    $(#[doc = $help:literal])+
                    $field:ident: $type:ty = $default:expr
                    $(, in $domain:expr)? $(, if $is_offered:expr)?
                    => $label:literal $(, $flag:ident)*;
                )+
            )+
        }
        $(budget $budget:expr;)?
    ) => {
        $(#[$attribute])*
        $visibility struct $name $(<$lifetime>)? {
            $($($(#[doc = $help])+ pub $field: $type,)+)+
        }

        impl $(<$lifetime>)? $name $(<$lifetime>)? {
            /// Describes each parameter.
            pub fn params($($($argument: $argument_type),*)?) -> Vec<$crate::params::Param> {
                let params = [$($(
                    (true $(&& $is_offered)?).then(|| {
                        let (name, help) = (stringify!($field), concat!($($help),+).trim());
                        $crate::params::Domain::<$type>::describe(($($domain)?), name, $default, help)
                            .labelled($label)
                            .in_group($group)
                            $(.$flag())*
                    }),
                )+)+];
                params.into_iter().flatten()$(.chain([$crate::params::Param::budget($budget)]))?.collect()
            }

            /// Reads the values in `settings`, which must have been made from `params`.
            pub fn read(
                settings: &$($lifetime)? $crate::params::Settings,
                $($($argument: $argument_type),*)?
            ) -> Self {
                $($(let _ = $argument;)*)?
                Self {$($(
                    $field: match () {
                        $(() if !$is_offered => $default,)?
                        () => $crate::params::Domain::<$type>::read(
                            ($($domain)?),
                            settings,
                            stringify!($field),
                        ),
                    },
                )+)+}
            }
        }
    };
}

/// The values that a field of type `T` may take in [`parameters!`](super::parameters).
///
/// | Field | Domain | Control |
/// |---|---|---|
/// | `bool` | None | A switch |
/// | `&str` | None | A line of text |
/// | An integer or `f64` | `0..=10` | A slider |
/// | Any type, usually an enum | `[("name", value), ..]` | A list of the names |
/// | `&Formula`, whose default is text | `&LANGUAGE` | A formula, with its weights |
pub trait Domain<'a, T> {
    /// The type in which the default is written.
    type Default;

    /// Describes the parameter.
    fn describe(self, name: &str, default: Self::Default, help: &str) -> Param;

    /// The value that `settings` have for it.
    fn read(self, settings: &'a Settings, name: &str) -> T;
}

impl Domain<'_, bool> for () {
    type Default = bool;

    fn describe(self, name: &str, default: bool, help: &str) -> Param {
        Param::switch(name, default, help)
    }

    fn read(self, settings: &Settings, name: &str) -> bool {
        settings.switch(name)
    }
}

impl<'a> Domain<'a, &'a str> for () {
    type Default = &'static str;

    fn describe(self, name: &str, default: &str, help: &str) -> Param {
        Param::text(name, default, help)
    }

    fn read(self, settings: &'a Settings, name: &str) -> &'a str {
        settings.text(name)
    }
}

impl Domain<'_, f64> for RangeInclusive<f64> {
    type Default = f64;

    fn describe(self, name: &str, default: f64, help: &str) -> Param {
        Param::number(name, default, self, help)
    }

    fn read(self, settings: &Settings, name: &str) -> f64 {
        settings.number(name)
    }
}

macro_rules! integer_domains {
    ($($integer:ty),+) => {$(
        impl Domain<'_, $integer> for RangeInclusive<$integer> {
            type Default = $integer;

            fn describe(self, name: &str, default: $integer, help: &str) -> Param {
                let range = *self.start() as i64..=*self.end() as i64;
                Param::integer(name, default as i64, range, help)
            }

            fn read(self, settings: &Settings, name: &str) -> $integer {
                settings.integer(name) as $integer
            }
        }
    )+};
}

integer_domains!(u8, i32, u32, u64, usize);

impl<T: Copy + PartialEq, const N: usize> Domain<'_, T> for [(&str, T); N] {
    type Default = T;

    fn describe(self, name: &str, default: T, help: &str) -> Param {
        let default = self.iter().find(|(_, value)| *value == default);
        let (default, _) = default.expect("a choice's default is one of its options");
        let options = self.iter().map(|(option, _)| *option).collect_vec();
        Param::choice(name, default, &options, help)
    }

    fn read(self, settings: &Settings, name: &str) -> T {
        let chosen = settings.choice(name);
        let found = self.into_iter().find(|(option, _)| *option == chosen);
        found.expect("settings hold only the options described").1
    }
}

impl<'a> Domain<'a, &'a Formula> for &'static Language {
    type Default = &'static str;

    fn describe(self, name: &str, default: &str, help: &str) -> Param {
        Param::formula(name, default, self, help)
    }

    fn read(self, settings: &'a Settings, name: &str) -> &'a Formula {
        settings.formula(name)
    }
}
