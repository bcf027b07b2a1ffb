//! The names that formulas may use.

pub(super) const MAX_FEATURES: usize = 32;
pub(super) const MAX_ARGUMENTS: usize = 4;

/// Declares an enum with a variant for each feature of a [`Language`], written `Variant = name` or
/// `Variant = name(arguments)`. A variant's doc comment is the feature's help. The enum's
/// `FEATURES` is the list for the language, and `ALL` gives the variant for a feature's number.
macro_rules! features {
    (
        $visibility:vis enum $name:ident {$(
            #[doc = $help:literal]
            $variant:ident = $feature:ident $(($($argument:ident),+))?,
        )+}
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($variant,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const FEATURES: &[$crate::params::formula::Feature] = &[$(
                $crate::params::formula::Feature::new(
                    stringify!($feature),
                    &[$($(stringify!($argument)),+)?],
                    $help.trim_ascii(),
                ),
            )+];
        }
    };
}
pub(crate) use features;

/// The features and presets that an agent's formulas may use. Keep it in a `static`.
#[derive(Debug)]
pub struct Language {
    pub(crate) features: &'static [Feature],
    pub(crate) presets: &'static [Preset],
}

impl Language {
    /// A language of `features`. A feature's number is its index there.
    ///
    /// # Panics
    /// If there are more than 32.
    pub const fn new(features: &'static [Feature]) -> Self {
        assert!(
            features.len() <= MAX_FEATURES,
            "a language has at most 32 features"
        );
        Self {
            features,
            presets: &[],
        }
    }

    /// Adds formulas that can be chosen by name.
    #[must_use]
    pub const fn with_presets(self, presets: &'static [Preset]) -> Self {
        Self { presets, ..self }
    }
}

/// A language is equal only to itself, since another agent measures even features of the same name
/// differently.
impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Something that can be measured in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature {
    pub(crate) name: &'static str,
    pub(crate) arguments: &'static [&'static str],
    pub(crate) help: &'static str,
}

impl Feature {
    /// A feature whose `name` has only letters, digits and `_`. `arguments` names the numbers that
    /// it takes, for help and messages.
    ///
    /// # Panics
    /// If there are more than 4 arguments.
    pub const fn new(
        name: &'static str,
        arguments: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        assert!(
            arguments.len() <= MAX_ARGUMENTS,
            "a feature has at most 4 arguments"
        );
        Self {
            name,
            arguments,
            help,
        }
    }

    /// The features in a table of pairs of a game's own identifier and a feature.
    pub(crate) const fn all_of<T, const N: usize>(table: &[(T, Self); N]) -> [Self; N] {
        let mut features = [table[0].1; N];
        let mut index = 0;
        while index < N {
            features[index] = table[index].1;
            index += 1;
        }
        features
    }

    /// A valid use of the feature, with a typical number for each argument.
    pub(crate) fn example(&self) -> String {
        match self.arguments.len() {
            0 => self.name.to_owned(),
            count => format!("{}({})", self.name, vec!["4"; count].join(", ")),
        }
    }

    /// How the feature is written: `dots` or `fear(k)`.
    pub(crate) fn signature(&self) -> String {
        match self.arguments {
            [] => self.name.to_owned(),
            arguments => format!("{}({})", self.name, arguments.join(", ")),
        }
    }
}

/// A formula that is known by a name.
#[derive(Debug)]
pub struct Preset {
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
    pub(crate) help: &'static str,
}

impl Preset {
    /// The formula `text`, which a user may ask for as `name`.
    pub const fn new(name: &'static str, text: &'static str, help: &'static str) -> Self {
        Self { name, text, help }
    }
}
